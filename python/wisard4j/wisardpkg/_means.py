"""The ways in which a regression model joins its RAMs' answers."""

from __future__ import annotations

from typing import Any


class Mean:
    def __init__(self) -> None:
        self._config: dict[str, Any] = {"type": type(self).__name__}


class SimpleMean(Mean):
    """The sum of the cells' sums over the sum of their counts."""


class Median(Mean):
    """The median of the cells' means."""


class HarmonicMean(Mean):
    """The harmonic mean of the cells' means."""


class GeometricMean(Mean):
    """The geometric mean of the cells' means."""


class ExponentialMean(Mean):
    """ln(mean of e^m) over the cells' means m."""


class PowerMean(Mean):
    """(mean of m^power)^(1/power) over the cells' means m."""

    def __init__(self, power: int) -> None:
        self._config = {"type": "PowerMean", "power": power}


class HarmonicPowerMean(Mean):
    """(mean of m^-power)^(-1/power) over the cells' means m."""

    def __init__(self, power: int) -> None:
        self._config = {"type": "HarmonicPowerMean", "power": power}


class LogisticMean(Mean):
    """The logistic function of beta1 * (mean of the cells' means) + beta2 * coverage + gamma."""

    def __init__(self, beta1: float, beta2: float, gamma: float) -> None:
        self._config = {"type": "LogisticMean", "beta1": float(beta1), "beta2": float(beta2), "gamma": float(gamma)}
