"""Each short cut, against running the whole network."""

import numpy as np
import pytest

from fogwalk.models import probes
from fogwalk.models.answers import mean_loss, predict
from fogwalk.models.examples import Examples, class_targets
from fogwalk.models.network import Network, count_parameters

NETWORK = Network((5, 7, 3), "relu", "softmax", "cross-entropy")
RNG = np.random.default_rng(0)
PARAMETERS = RNG.normal(size=count_parameters(NETWORK))
LABELS = RNG.integers(3, size=60)
EXAMPLES = Examples(RNG.normal(size=(60, 5)), class_targets(NETWORK, LABELS))


def test_silencing_matches_masking():
    order = np.array([3, 0, 6, 1, 5, 2, 4])
    masks = [~np.isin(np.arange(7), order[:count]) for count in range(8)]
    expected = [np.mean(predict(NETWORK, PARAMETERS, EXAMPLES.inputs, [mask]).argmax(1) == LABELS) for mask in masks]
    assert probes.accuracy_as_units_go(NETWORK, PARAMETERS, EXAMPLES, order) == pytest.approx(expected)


def test_a_slice_matches_moving_the_parameters():
    rng = np.random.default_rng(1)
    directions, moves = probes.random_directions(2, len(PARAMETERS), rng), rng.normal(0, 5, (6, 2))
    expected = [mean_loss(NETWORK, PARAMETERS + move @ directions, EXAMPLES) for move in moves]
    assert np.linalg.norm(directions, axis=1) == pytest.approx(1)
    assert probes.losses_nearby(NETWORK, PARAMETERS, EXAMPLES, directions, moves) == pytest.approx(expected)
