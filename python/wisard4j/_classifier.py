from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import ClassifierMixin, clone

from wisard4j import _arrays, _columns, _rows
from wisard4j._classes import Classes
from wisard4j._dicts import SEPARATOR, FirstRow, Row
from wisard4j._estimator import name_of, one_for_each_row
from wisard4j._fit import Watcher
from wisard4j._jvm import java, java_errors
from wisard4j._labelling import LabellingEstimator
from wisard4j._pipeline import Targets

_BINARY = 2


class WisardClassifier(ClassifierMixin, LabellingEstimator):
    """A WiSARD classifier of raw rows: arrays, images, sparse matrices, and DataFrames with categories and NaN.

    Each setting that is None is chosen from the training rows, as ``wisard train`` chooses it.

    Parameters
    ----------
    encoder : str
        How numbers and pixels become bits, such as "bits", "threshold:128", "thermometer:8" or "quantile:16".
    tuple_size : int
        How many bits each RAM reads, from 1 to 1024.
    rams : int
        How many RAMs there are.
    mapping : {"random", "ordered", "informative", "local"}
        How tuples are drawn; "local" is for images.
    decision : str
        "bleaching[:CONFIDENCE]", "none", "fixed[:LEVEL]", "best" or "share".
    balanced : bool
        Score every class as if it were as small as the smallest.
    class_weight : dict or "balanced"
        Multiplies each class's probability, and so moves the answers. A class that is not named weighs 1.
    decision_threshold : dict
        One class and a probability, as in {"yes": 0.2}: ``predict`` gives that class exactly when it is so likely.
    ignore_zero : bool
        An address of all zeros never adds to a score.
    mapping_per_class : bool
        Draw a mapping for each class. Slower to predict with.
    memory : str
        "exact", or "bloom[:ENTRIES[:HASHES]]" for a model of fixed size that cannot unlearn.
    model : {"wisard", "cluswisard"}
        ClusWiSARD grows several discriminators for each class.
    min_score, threshold, limit, similarity : float, int, int, {"published", "wisardpkg"}
        ClusWiSARD's rule for that. Any of them implies the model.
    window : int or "auto"
        Know only this many of the latest rows, for data that drifts. "auto" is the model that follows its stream.
    max_memory : int or str
        The most memory that that model may take, as in "8MB".
    best : bool
        Search multi-pass models too, for the most accurate. Those cannot learn more or unlearn.
    time, trials : float, int
        How many seconds that search may take, or how many models it tries. By default it tries 8, and so repeats.
    max_size : int or str
        Search for the best model whose file fits, as in "100KB".
    max_luts : int
        Search for the best model whose circuit takes at most this many look-up tables of an FPGA.
    metric : {"accuracy", "balanced-accuracy", "macro-f1", "roc-auc", "average-precision"}
        What the search goes by.
    method : str
        Search only "one-pass", "boost", "votes" or "luts".
    random_state : int or RandomState
        Decides every random choice. None is the fixed default seed, so results always repeat.
    n_jobs : int
        How many threads to use, which never changes a result. -1 is one for each core.

    Attributes
    ----------
    classes_ : ndarray
        The labels, sorted, in the dtype of ``y``.
    settings_ : str
        What ``fit`` chose.
    estimates_ : dict
        The accuracy to expect on new rows, measured by ``fit`` on the training rows.
    """

    _task = "CLASSIFY"

    def __init__(
        self,
        *,
        encoder: str | None = None,
        tuple_size: int | None = None,
        rams: int | None = None,
        mapping: str | None = None,
        decision: str | None = None,
        balanced: bool = False,
        class_weight: Mapping[Any, float] | str | None = None,
        decision_threshold: Mapping[Any, float] | None = None,
        ignore_zero: bool = False,
        mapping_per_class: bool = False,
        memory: str | None = None,
        model: str | None = None,
        min_score: float | None = None,
        threshold: int | None = None,
        limit: int | None = None,
        similarity: str | None = None,
        window: int | str | None = None,
        max_memory: int | str | None = None,
        best: bool = False,
        time: float | None = None,
        trials: int | None = None,
        max_size: int | str | None = None,
        max_luts: int | None = None,
        metric: str | None = None,
        method: str | None = None,
        random_state: int | np.random.RandomState | None = None,
        n_jobs: int | None = -1,
    ) -> None:
        self.encoder = encoder
        self.tuple_size = tuple_size
        self.rams = rams
        self.mapping = mapping
        self.decision = decision
        self.balanced = balanced
        self.class_weight = class_weight
        self.decision_threshold = decision_threshold
        self.ignore_zero = ignore_zero
        self.mapping_per_class = mapping_per_class
        self.memory = memory
        self.model = model
        self.min_score = min_score
        self.threshold = threshold
        self.limit = limit
        self.similarity = similarity
        self.window = window
        self.max_memory = max_memory
        self.best = best
        self.time = time
        self.trials = trials
        self.max_size = max_size
        self.max_luts = max_luts
        self.metric = metric
        self.method = method
        self.random_state = random_state
        self.n_jobs = n_jobs

    @java_errors
    def fit(
        self, X: Any, y: ArrayLike, *, like: WisardClassifier | None = None, progress: Watcher = False
    ) -> WisardClassifier:
        """Chooses the settings and learns the rows, in place of anything learned before.

        With ``like``, it takes that fitted model's recipe in place of its own parameters, so that the two can merge.
        ``progress=True`` prints a line each second; a function given there is called with a ``Progress`` instead.
        """
        rows = self._read_for(like, X)
        classes, targets = _targets(y, rows)
        self._train(rows, targets, progress, like)
        self._know(classes)
        return self

    @java_errors
    def partial_fit(self, X: Any, y: ArrayLike, classes: ArrayLike | None = None) -> WisardClassifier:
        """Learns more rows. The first call chooses the settings.

        If it has fewer than 1,000 rows, all rows are kept in memory, and the settings are chosen again each time that
        they double, until there are that many. They are never saved or pickled.

        New labels may come at any time, so ``classes`` is never needed. Any given there join ``classes_`` at once.
        """
        fitted = self.__sklearn_is_fitted__()
        rows = self._read(X) if fitted else self._first_rows(X)
        known, targets = _targets(y, rows)
        if fitted:
            known = self._classes.union(known)
        if classes is not None:
            known = known.union(Classes.of(np.asarray(classes))[0])
        try:
            (self._learn if fitted else self._train)(rows, targets)
        except KeyboardInterrupt:
            # Java may have learned the rows before Python heard of it.
            if fitted:
                self._know(known)
            raise
        self._know(known)
        return self

    @java_errors
    def unlearn(self, X: Any, y: ArrayLike) -> WisardClassifier:
        """Takes learned rows out, exactly. If the model does not hold them all, nothing changes."""
        rows = self._read(X)
        self._unlearn(rows, _targets(y, rows)[1])
        return self

    def merge(self, other: WisardClassifier) -> WisardClassifier:
        """Adds all that another model has learned, exactly. One must have been fitted ``like`` the other."""
        both = all(isinstance(each, WisardClassifier) and each.__sklearn_is_fitted__() for each in (self, other))
        known = self._classes.union(other._classes) if both else None
        super().merge(other)
        self._know(known or self._classes)
        return self

    @java_errors
    def freeze(
        self, X: Any = None, y: ArrayLike | None = None, *, level: int | None = None, max_size: int | str | None = None
    ) -> WisardClassifier:
        """A small copy with one bit a cell, which learns no more, as ``wisard freeze`` makes it.

        The rows, which may be the training rows, choose the bits and calibrate the copy.
        """
        pipeline = self._fitted()
        freezer = java("org.wisard4j.train.Freezer")(pipeline.java)
        if level is not None:
            freezer.level(level)
        if max_size is not None:
            freezer.maxSize(java("org.wisard4j.internal.util.Sizes").parse(str(max_size)))
        if X is None:
            frozen = freezer.freeze()
        else:
            rows = self._read(X)
            frozen = freezer.freeze(*pipeline.labelled(rows, _targets(y, rows)[1]))
        copy: WisardClassifier = clone(self)
        copy._adopt(pipeline.around(frozen.pipeline()))
        copy._know(self._classes)
        copy.settings_ = "frozen"
        copy.estimates_ = {str(each.metric()): float(each.value()) for each in list(frozen.estimates())[:1]}
        return copy

    @java_errors
    def learn_one(self, x: Row, y: Any) -> None:
        """Learns one row, as River's models do. With no ``fit`` before, the model is that of ``window="auto"``.

        The first row's keys are then the columns: strings are categories, and None is a missing number.
        """
        if not self.__sklearn_is_fitted__():
            rows = FirstRow(x)
            classes, targets = _targets([y], rows)
            self._train(rows, targets)
            self._know(classes)
            return
        known, dicts = self._classes, self._pipeline.dicts
        name = known.by_label.get(y)
        if name is None:
            new = Classes.of(np.array([y]))[0]
            known, name = known.union(new), new.names[0]
        if self._pipeline.kept:
            self._learn_and_keep(x, _columns.text_column(_arrays.strings([name])))
        else:
            dicts.java.learn(*dicts.values(x), name)
        self._know(known)

    @java_errors
    def predict_one(self, x: Row) -> Any:
        """One row's label, or None if nothing has been learned yet."""
        if not self.__sklearn_is_fitted__():
            return None
        dicts = self._pipeline.dicts
        return self._classes.by_name[str(dicts.java.classify(*dicts.values(x)))]

    @java_errors
    def predict_proba_one(self, x: Row) -> dict[Any, float]:
        """One row's probability of each class, or no class if nothing has been learned yet."""
        if not self.__sklearn_is_fitted__():
            return {}
        dicts = self._pipeline.dicts
        probabilities = memoryview(dicts.java.probabilities(*dicts.values(x))).tolist()
        labels = (self._classes.by_name[name] for name in str(dicts.java.labels()).split(SEPARATOR))
        return dict.fromkeys(self._classes.by_label, 0.0) | dict(zip(labels, probabilities, strict=True))

    def decision_function(self, X: Any) -> NDArray[np.float64]:
        """With two classes, the log odds of the second. With more, the logarithm of each class's probability."""
        logarithms: NDArray[np.float64] = np.log(np.maximum(self.predict_proba(X), np.finfo(np.float64).tiny))
        return logarithms[:, 1] - logarithms[:, 0] if logarithms.shape[1] == _BINARY else logarithms

    def _loaded(self) -> None:
        self._know(Classes.named(self._labels()))

    def _know(self, classes: Classes) -> None:
        self._classes = classes
        self.classes_ = classes.values


def _targets(y: ArrayLike | None, rows: _rows.Rows) -> tuple[Classes, Targets]:
    classes, column = Classes.of(one_for_each_row(y, rows))
    return classes, Targets(column, "CATEGORY", name_of(y))
