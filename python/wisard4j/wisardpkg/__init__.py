"""Runs scripts that were written for wisardpkg 1.6.3 or 2.0.0a7: ``import wisard4j.wisardpkg as wp``."""

from wisard4j.wisardpkg._classifier import ClassificationModel
from wisard4j.wisardpkg._cluswisard import ClusWisard
from wisard4j.wisardpkg._data import DataSet, dataset_sufix
from wisard4j.wisardpkg._discriminator import Discriminator, Synthesizer
from wisard4j.wisardpkg._encoders import (
    BinBase,
    DynamicThermometer,
    KernelCanvas,
    MeanThresholding,
    SimpleThermometer,
    Thresholding,
)
from wisard4j.wisardpkg._handles import RAMDataHandle, RegressionRAMDataHandle
from wisard4j.wisardpkg._mappings import MappingGenerator, RandomMapping
from wisard4j.wisardpkg._means import (
    ExponentialMean,
    GeometricMean,
    HarmonicMean,
    HarmonicPowerMean,
    LogisticMean,
    Mean,
    Median,
    PowerMean,
    SimpleMean,
)
from wisard4j.wisardpkg._methods import BestBleaching, Bleaching, ClassificationBase, Weighted
from wisard4j.wisardpkg._model import Model, config_sufix, ramdata_sufix
from wisard4j.wisardpkg._regression import ClusRegressionWisard, RegressionModel, RegressionWisard
from wisard4j.wisardpkg._row import BinInput
from wisard4j.wisardpkg._support import WisardError
from wisard4j.wisardpkg._wisard import Wisard

__version__ = "2.0.0a7"
__all__ = [
    "BestBleaching",
    "BinBase",
    "BinInput",
    "Bleaching",
    "ClassificationBase",
    "ClassificationModel",
    "ClusRegressionWisard",
    "ClusWisard",
    "DataSet",
    "Discriminator",
    "DynamicThermometer",
    "ExponentialMean",
    "GeometricMean",
    "HarmonicMean",
    "HarmonicPowerMean",
    "KernelCanvas",
    "LogisticMean",
    "MappingGenerator",
    "Mean",
    "MeanThresholding",
    "Median",
    "Model",
    "PowerMean",
    "RAMDataHandle",
    "RandomMapping",
    "RegressionModel",
    "RegressionRAMDataHandle",
    "RegressionWisard",
    "SimpleMean",
    "SimpleThermometer",
    "Synthesizer",
    "Thresholding",
    "Weighted",
    "Wisard",
    "WisardError",
    "config_sufix",
    "dataset_sufix",
    "ramdata_sufix",
]
