import numpy as np
import pytest

from fogwalk.models.activations import ACTIVATIONS
from fogwalk.models.answers import BLOCK, mean_loss, predict
from fogwalk.models.examples import Examples, balanced_importance, chosen_classes, class_targets
from fogwalk.models.insight import backpropagate, dead_units, gradient_sizes, unit_chain
from fogwalk.models.network import Network, count_parameters, forward, layers_of
from fogwalk.models.nudge import check_gradient, nudged_gradient
from fogwalk.models.starts import starting_parameters

ENDINGS = [
    ("linear", "squared", 2),
    ("tanh", "squared", 1),
    ("sigmoid", "squared", 1),
    ("softmax", "squared", 3),
    ("tanh", "cross-entropy", 1),
    ("sigmoid", "cross-entropy", 1),
    ("softmax", "cross-entropy", 10),
]


def random_case(network, count=7):
    rng = np.random.default_rng(0)
    labels = rng.integers(0, max(network.sizes[-1], 2), count)
    examples = Examples(rng.normal(size=(count, network.sizes[0])), class_targets(network, labels))
    return rng.normal(0, 0.7, count_parameters(network)), examples


@pytest.mark.parametrize("hidden", [(), (4, 3)])
@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize(("output", "loss", "outputs"), ENDINGS)
def test_gradient_matches_a_nudge(hidden, activation, output, loss, outputs):
    network = Network((2, *hidden, outputs), activation, output, loss)
    parameters, examples = random_case(network)
    gradient = backpropagate(network, parameters, examples).gradient
    assert np.abs(gradient).max() > 1e-3
    assert check_gradient(lambda p: mean_loss(network, p, examples), parameters, gradient).agrees


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_gradient_matches_a_nudge_with_dropout_and_importance(activation):
    network = Network((2, 4, 3, 3), activation, "softmax", "cross-entropy")
    parameters, examples = random_case(network)
    rng = np.random.default_rng(1)
    examples = examples._replace(importance=rng.uniform(0, 3, 7))
    masks = [2.0 * rng.integers(0, 2, (7, units)) for units in (4, 3)]
    gradient = backpropagate(network, parameters, examples, masks).gradient
    assert check_gradient(lambda p: mean_loss(network, p, examples, masks), parameters, gradient).agrees


def test_the_checker_catches_a_wrong_slope(monkeypatch):
    monkeypatch.setitem(ACTIVATIONS, "tanh", ACTIVATIONS["tanh"]._replace(slope=lambda z, a: 1 - a))
    network = Network((2, 3, 1))
    parameters, examples = random_case(network)
    gradient = backpropagate(network, parameters, examples).gradient
    check = check_gradient(lambda p: mean_loss(network, p, examples), parameters, gradient)
    assert not check.agrees
    assert check.position < 9  # the output layer's gradient does not use that slope


@pytest.mark.parametrize(("output", "loss", "outputs"), ENDINGS)
def test_every_chain_multiplies_out_to_the_nudge(output, loss, outputs):
    network = Network((2, 3, outputs), "tanh", output, loss)
    parameters, example = random_case(network, count=1)
    nudged = nudged_gradient(lambda p: mean_loss(network, p, example), parameters)
    for depth, (weights, biases) in enumerate(layers_of(network, nudged)):
        for unit in range(len(biases)):
            chain = unit_chain(network, parameters, example.inputs[0], example.targets[0], depth, unit)
            assert chain.paths.sum() * chain.slope == pytest.approx(chain.delta)
            assert chain.delta == pytest.approx(biases[unit], abs=1e-8)
            assert chain.delta * chain.inputs == pytest.approx(weights[:, unit], abs=1e-8)


def test_cross_entropy_is_exact_when_the_probability_rounds_to_zero():
    x = np.array([[1000.0]])
    binary = Network((1, 1), output="sigmoid", loss="cross-entropy")
    assert mean_loss(binary, np.array([-1.0, 0]), Examples(x, np.ones((1, 1)))) == 1000
    assert predict(binary, np.array([-1.0, 0]), x) == pytest.approx(0)
    many = Network((1, 2), output="softmax", loss="cross-entropy")
    loss = mean_loss(many, np.array([-1.0, 1, 0, 0]), Examples(x, np.array([[1.0, 0]])))
    assert loss == 2000


def test_cross_entropy_refuses_an_output_that_is_no_probability():
    network = Network((2, 1), output="linear", loss="cross-entropy")
    with pytest.raises(ValueError, match="needs a probability"):
        mean_loss(network, *random_case(network))


def test_layers_with_no_activation_are_one_straight_line():
    network = Network((2, 5, 4, 1), "linear", "linear")
    parameters, examples = random_case(network, count=20)
    design = np.column_stack([examples.inputs, np.ones(20)])
    assert np.linalg.lstsq(design, predict(network, parameters, examples.inputs))[1] < 1e-20


def test_predicting_in_blocks_changes_nothing():
    network = Network((2, 3, 2), output="softmax")
    parameters, examples = random_case(network, count=2 * BLOCK + 1)
    whole = forward(network, layers_of(network, parameters), examples.inputs).activations[-1]
    np.testing.assert_allclose(predict(network, parameters, examples.inputs), whole)
    assert predict(network, parameters, examples.inputs[:0]).shape == (0, 2)


def test_silencing_a_unit_is_cutting_its_outgoing_weights():
    network = Network((2, 3, 2), output="softmax")
    parameters, examples = random_case(network)
    silenced = predict(network, parameters, examples.inputs, [np.array([1.0, 0.0, 1.0])])
    layers_of(network, parameters)[1].weights[1] = 0
    np.testing.assert_allclose(silenced, predict(network, parameters, examples.inputs))


def test_importance_is_repeating_examples():
    network = Network((2, 1), loss="cross-entropy")
    parameters, (x, _, _) = random_case(network, count=4)
    labels = np.array([0, 0, 0, 1])
    targets, rows = class_targets(network, labels), [0, 1, 2, 3, 3, 3]
    weighted = mean_loss(network, parameters, Examples(x, targets, balanced_importance(labels)))
    assert weighted == pytest.approx(mean_loss(network, parameters, Examples(x[rows], targets[rows])))


@pytest.mark.parametrize(("output", "outputs"), [("tanh", 1), ("sigmoid", 1), ("softmax", 2), ("softmax", 10)])
def test_classes_survive_the_round_trip(output, outputs):
    network = Network((2, outputs), output=output)
    labels = np.arange(max(outputs, 2))
    assert chosen_classes(network, class_targets(network, labels)).tolist() == labels.tolist()
    with pytest.raises(ValueError, match="numbered from 0"):
        class_targets(network, labels + 1)


@pytest.mark.parametrize(
    ("start", "spread", "bias"),
    [
        ("zero", 0, 0),
        ("small", 0.01, 0),
        ("playground", 12**-0.5, 0.1),
        ("xavier", 0.1, 0),
        ("he", 0.2, 0),
        ("large", 3, 0),
    ],
)
def test_starting_weights_have_the_stated_spread(start, spread, bias):
    network = Network((50, 150))
    [(weights, biases)] = layers_of(network, starting_parameters(network, np.random.default_rng(0), start))
    assert np.sqrt(np.mean(weights**2)) == pytest.approx(spread, rel=0.03)
    assert (biases == bias).all()


def test_gradients_vanish_through_sigmoids_but_not_through_relu():
    def first_over_last(activation, start):
        network = Network((2, *[32] * 8, 1), activation)
        parameters = starting_parameters(network, np.random.default_rng(0), start)
        sizes = gradient_sizes(network, backpropagate(network, parameters, random_case(network)[1]).gradient)
        return sizes[0] / sizes[-1]

    assert first_over_last("sigmoid", "xavier") < 1e-3
    assert first_over_last("relu", "he") > 0.05


def test_a_dead_unit_is_flat_on_every_row():
    network = Network((1, 3, 1), "relu")
    parameters = np.array([1.0, 1, 1, 0, -5, -50, 1, 1, 1, 0])
    x = np.ones((BLOCK + 1, 1))
    x[-1] = 10  # only the last row wakes the middle unit
    assert [layer.tolist() for layer in dead_units(network, parameters, x)] == [[False, False, True]]
