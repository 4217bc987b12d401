"""WiSARD weightless neural networks. All learning happens in the Java library inside this package."""

from wisard4j._jvm import JavaNotFoundError

__version__ = "0.1.0"
__all__ = ["JavaNotFoundError"]
