# What the Python package's tests and linters need.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - jpype1
  - numpy
  - pandas
  - polars
  - pyarrow
  - scikit-learn
  - scipy
  - pip
  - setuptools
  - pytest
  - ruff=0.16
  - mypy=2.3
