"""Whole fits of cyclic trees, beside scikit-learn's tree and one sort."""

from collections.abc import Iterator
from hashlib import sha256

import numpy as np
from sklearn.model_selection import GridSearchCV
from sklearn.tree import DecisionTreeClassifier

from srm_book import DyadicTreeClassifier

from .measure import Result, ball, peak_bytes, timed


def _beside_one_tree(d: int) -> Iterator[Result]:
    (X, y), fresh = ball(10**6, d, flips=0.1), ball(10**6, d, flips=0.1, seed=1)
    keys = np.random.default_rng(0).integers(0, 2**63, len(y), dtype=np.uint64)
    ours, model = timed(lambda: DyadicTreeClassifier().fit(X, y), repeats=7)
    sort, _ = timed(lambda: np.sort(keys), repeats=7)
    digest, _ = timed(lambda: [sha256(a.data).digest() for a in (X, y)], repeats=7)
    rival = DecisionTreeClassifier(max_leaf_nodes=model.n_leaves_)
    peer, tree = timed(lambda: rival.fit(X, y), repeats=1)
    memory = peak_bytes(lambda: DyadicTreeClassifier().fit(X, y))
    name = f"n = 10^6, d = {d}"
    yield Result(f"{name}: seconds, for {model.n_leaves_} leaves", ours)
    yield Result(
        f"{name}: time of a tree with as many leaves / ours", peer / ours, (">=", 20)
    )
    yield Result(f"{name}: time / time of one sort of n 64-bit keys", ours / sort)
    yield Result(f"{name}: SHA-256 of the rows / that sort", digest / sort)
    yield Result(f"{name}: extra memory / size of X", memory / X.nbytes, ("<", 2))
    yield Result(f"{name}: proved optimal", model.optimal_, (">=", 1))
    yield Result(f"{name}: certificate", model.certificate_.bound)
    yield Result(f"{name}: test error", 1 - model.score(*fresh))
    yield Result(f"{name}: the tree's test error", 1 - tree.score(*fresh))


def _beside_cross_validation(d: int) -> Iterator[Result]:
    (X, y), fresh = ball(10**5, d, flips=0.1), ball(10**6, d, flips=0.1, seed=1)
    ours, model = timed(lambda: DyadicTreeClassifier().fit(X, y), repeats=7)
    grid = {"ccp_alpha": np.geomspace(1e-5, 1e-3, 5)}
    rival = GridSearchCV(DecisionTreeClassifier(), grid, cv=5)
    peer, tree = timed(lambda: rival.fit(X, y), repeats=1)
    name = f"n = 10^5, d = {d}"
    yield Result(
        f"{name}: time of a cross-validated tree / ours", peer / ours, (">=", 300)
    )
    yield Result(f"{name}: test error", 1 - model.score(*fresh))
    yield Result(
        f"{name}: the cross-validated tree's test error", 1 - tree.score(*fresh)
    )


def _seconds(n: int, d: int) -> float:
    X, y = ball(n, d, flips=0.1)
    return timed(lambda: DyadicTreeClassifier().fit(X, y), repeats=5)[0]


def run() -> Iterator[Result]:
    """Measure in two and in four dimensions."""
    for d in (2, 4):
        yield from _beside_one_tree(d)
        yield from _beside_cross_validation(d)
        times = {k: _seconds(10**k, d) for k in range(4, 8)}
        for k in range(5, 8):
            what = f"d = {d}: time for 10^{k} rows / time for 10^{k - 1}"
            yield Result(what, times[k] / times[k - 1], ("<=", 15))
