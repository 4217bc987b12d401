"""WiSARD weightless neural networks. All learning happens in the Java library inside this package."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from wisard4j._fit import Progress
from wisard4j._jvm import JavaNotFoundError

if TYPE_CHECKING:
    from wisard4j._classifier import WisardClassifier
    from wisard4j._clusterer import WisardClusterer
    from wisard4j._detector import WisardDetector
    from wisard4j._regressor import WisardRegressor

__version__ = "0.1.0"
__all__ = ["JavaNotFoundError", "Progress", "WisardClassifier", "WisardClusterer", "WisardDetector", "WisardRegressor"]

_ESTIMATORS = {
    "WisardClassifier": "_classifier",
    "WisardClusterer": "_clusterer",
    "WisardDetector": "_detector",
    "WisardRegressor": "_regressor",
}


def __getattr__(name: str) -> Any:
    # On first use, because scikit-learn takes a second to import and wisard4j.wisardpkg has no need of it.
    if name not in _ESTIMATORS:
        raise AttributeError(f"module 'wisard4j' has no attribute {name!r}")
    return getattr(import_module(f"wisard4j.{_ESTIMATORS[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
