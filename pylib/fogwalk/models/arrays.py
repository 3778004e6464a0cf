"""The name that the models' signatures use for a numpy array."""

from typing import Any

import numpy as np

Array = np.ndarray[Any, np.dtype[Any]]
