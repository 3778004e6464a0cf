"""Generated points, with any that the learner has painted."""

from functools import lru_cache
from types import ModuleType

import numpy as np

from fogwalk.labs.settings import RowsValue
from fogwalk.models.arrays import Array

from .knobs import has_many_classes
from .problem import Problem, no_problem

NO_FEATURES = "The network needs at least one input feature."
NO_POINTS = "There are no points yet. Draw on the map, then choose another class under Paint points and draw again."
# Drawn apart, so that Playground's split keeps its meaning. This count puts a spiral's points between the others.
TEST_POINTS = 333
HOLD_OUT_EVERY = 4  # painted points, where there are no others


@lru_cache(maxsize=4)
def plane_problem(
    plane: ModuleType,
    data: str,
    features: tuple[str, ...],
    seed: int,
    noise: int,
    classes: int,
    share: int,
    painted: RowsValue,
) -> Problem:
    if not features:
        return no_problem(NO_FEATURES)
    regression = data != "blank" and plane.PLANE_SETS[data].regression
    classes = classes if has_many_classes(data) else 2
    own = np.array([point for point in painted if round(point[2]) < classes]).reshape(-1, 3)
    own[:, 2] = own[:, 2].round() * 2 - 1 if regression else own[:, 2].round()
    if data == "blank":
        held = np.arange(1, len(own) + 1) % HOLD_OUT_EVERY == 0
        train, validation, test = own[~held], own[held], own[:0]
    else:
        points, test = _generate(plane, data, seed, noise, classes)
        cut = len(points) * share // 100
        train, validation = np.concatenate([own, points[:cut]]), points[cut:]
    rows = np.concatenate([train, validation, test])
    return Problem(
        plane.features(rows[:, :2], features),
        rows[:, 2] if regression else rows[:, 2].astype(int),
        len(train),
        len(validation),
        tuple(plane.FEATURES[name].label for name in features),
        () if regression else tuple(f"class {label}" for label in range(classes)),
        "value" if regression else "class",
        places=rows[:, :2],
        trouble="" if len(train) else NO_POINTS,
    )


@lru_cache(maxsize=4)
def _generate(plane: ModuleType, data: str, seed: int, noise: int, classes: int) -> tuple[Array, Array]:
    """Rows of x₁, x₂ and the answer: those to split, and the test set."""
    rng, chosen = np.random.default_rng(seed), plane.PLANE_SETS[data]
    options = {"noise": noise / 100, **({"classes": classes} if chosen.many_classes else {})}
    return np.column_stack(chosen.generate(rng, **options)), np.column_stack(
        chosen.generate(rng, TEST_POINTS, **options)
    )
