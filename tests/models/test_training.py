import copy
import math

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.neural_network import MLPClassifier, MLPRegressor

from fogwalk.models.answers import mean_loss, predict
from fogwalk.models.examples import Examples, balanced_importance, chosen_classes, class_targets, one_hot
from fogwalk.models.network import Network, layers_of
from fogwalk.models.optimisers import OPTIMISERS, fresh_memory
from fogwalk.models.plane import circle
from fogwalk.models.starts import starting_parameters
from fogwalk.models.training import dropout_masks, train_epoch

XOR_INPUTS = np.array([[-1.0, -1], [-1, 1], [1, -1], [1, 1]])
XOR_LABELS = np.array([0, 1, 1, 0])


def train(network, parameters, examples, epochs, rate, batch_size, optimiser="descent", **options):
    rng, memory = np.random.default_rng(5), fresh_memory(optimiser, parameters)
    for _ in range(epochs):
        parameters, memory = train_epoch(
            network, parameters, memory, examples, rate, batch_size, rng, optimiser=optimiser, **options
        )
    return parameters


def circle_case(network, count=40, seed=0):
    rng = np.random.default_rng(seed)
    x, labels = circle(rng, count)
    return starting_parameters(network, rng, "playground"), Examples(x, class_targets(network, labels))


def parameters_of(mlp):
    return np.concatenate([part.ravel() for layer in zip(mlp.coefs_, mlp.intercepts_, strict=True) for part in layer])


@pytest.mark.parametrize(
    ("optimiser", "theirs"),
    [
        ("descent", {"solver": "sgd", "momentum": 0.0}),
        ("momentum", {"solver": "sgd", "nesterovs_momentum": False}),
        ("nesterov", {"solver": "sgd"}),
        ("adam", {"solver": "adam"}),
    ],
)
@pytest.mark.parametrize(
    ("network", "activation"),
    [
        (Network((3, 5, 4, 1), "tanh", "linear", "squared"), "tanh"),
        (Network((3, 5, 1), "sigmoid", "sigmoid", "cross-entropy"), "logistic"),
        (Network((3, 100, 90, 4), "relu", "softmax", "cross-entropy"), "relu"),
        (Network((3, 30, 4), "linear", "softmax", "cross-entropy"), "identity"),
    ],
)
def test_training_follows_scikit_learn(network, activation, optimiser, theirs):
    rng = np.random.default_rng(0)
    x, regression = rng.normal(size=(23, 3)), network.output == "linear"
    y = rng.normal(size=23) if regression else np.arange(23) % max(network.sizes[-1], 2)
    mlp = (MLPRegressor if regression else MLPClassifier)(
        hidden_layer_sizes=network.sizes[1:-1],
        activation=activation,
        alpha=0,
        batch_size=10,
        learning_rate_init=0.02,
        shuffle=False,
        random_state=0,
        **theirs,
    )
    mlp.partial_fit(x, y, **({} if regression else {"classes": np.unique(y)}))
    del mlp._optimizer  # that call was only to make the weights
    parameters = parameters_of(mlp)
    memory = fresh_memory(optimiser, parameters)
    examples = Examples(x, y[:, None] if regression else class_targets(network, y))

    for _ in range(3):
        order = copy.deepcopy(rng).permutation(23)
        mlp.partial_fit(x[order], y[order])
        parameters, memory = train_epoch(network, parameters, memory, examples, 0.02, 10, rng, optimiser=optimiser)

    np.testing.assert_allclose(parameters, parameters_of(mlp), atol=1e-9)
    answers = mlp.predict(x)[:, None] if regression else mlp.predict_proba(x)[:, -network.sizes[-1] :]
    np.testing.assert_allclose(predict(network, parameters, x), answers, atol=1e-9)
    mlp.set_params(batch_size=23).partial_fit(x, y)  # it reports the loss from before its step
    assert mean_loss(network, parameters, examples) == pytest.approx(mlp.loss_)


@pytest.mark.parametrize("penalty", ["l1", "l2"])
def test_penalties_follow_playgrounds_rule_one_weight_at_a_time(penalty):
    network, rate, strength = Network((2, 1), output="tanh"), 0.1, 0.8
    start, examples = circle_case(network)
    expected, cut = start.tolist(), set()
    for _ in range(30):
        slopes = [0.0, 0.0, 0.0]
        for (x1, x2), [target] in zip(examples.inputs, examples.targets, strict=True):
            a = math.tanh(expected[0] * x1 + expected[1] * x2 + expected[2])
            for i, carried in enumerate((x1, x2, 1)):
                slopes[i] += (a - target) * (1 - a * a) * carried / 40
        expected[2] -= rate * slopes[2]
        for i in {0, 1} - cut:
            stepped = expected[i] - rate * slopes[i]
            expected[i] = stepped - rate * strength * (expected[i] if penalty == "l2" else np.sign(expected[i]))
            if penalty == "l1" and stepped * expected[i] < 0:
                expected[i] = 0
                cut.add(i)
    assert bool(cut) == (penalty == "l1")
    assert train(network, start, examples, 30, rate, 40, penalty=penalty, strength=strength) == pytest.approx(expected)


def test_l1_keeps_a_cut_weight_cut_but_lets_a_zero_start_learn():
    network = Network((2, 1), output="linear")
    examples = Examples(XOR_INPUTS, XOR_INPUTS @ [[1.0], [2.0]])
    options = {"penalty": "l1", "strength": 0.01}
    assert train(network, np.zeros(3), examples, 40, 0.5, 4, **options) == pytest.approx([0.99, 1.99, 0])
    assert train(network, np.array([0, 0.5, 0]), examples, 40, 0.5, 4, **options) == pytest.approx([0, 1.99, 0])


def test_no_hidden_layer_is_linear_or_logistic_regression():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(80, 2))
    y = x @ [1.0, -0.5] + rng.normal(size=80)
    fitted = train(Network((2, 1), output="linear"), np.zeros(3), Examples(x, y[:, None]), 100, 0.5, 80)
    theirs = LinearRegression().fit(x, y)
    assert fitted == pytest.approx([*theirs.coef_, theirs.intercept_])

    network, labels = Network((2, 1), loss="cross-entropy"), (y > 1).astype(int)
    examples = Examples(x, class_targets(network, labels), balanced_importance(labels))
    theirs = LogisticRegression(C=1e12, class_weight="balanced", tol=1e-10).fit(x, labels)
    fitted = train(network, np.zeros(3), examples, 400, 2.0, 80)
    assert fitted == pytest.approx([*theirs.coef_[0], *theirs.intercept_], abs=1e-5)


def test_playgrounds_default_learns_the_circle():
    network = Network((2, 4, 2, 1), output="tanh")
    start, examples = circle_case(network, 250)
    x, labels = circle(np.random.default_rng(1))
    guesses = chosen_classes(network, predict(network, train(network, start, examples, 100, 0.03, 10), x))
    assert np.mean(guesses == labels) > 0.98


def solves_xor(hidden, start, seed):
    network = Network((2, hidden, 1), loss="cross-entropy")
    examples = Examples(XOR_INPUTS, class_targets(network, XOR_LABELS))
    parameters = train(network, starting_parameters(network, np.random.default_rng(seed), start), examples, 600, 1, 4)
    return mean_loss(network, parameters, examples) < 0.1


def test_zero_weights_never_learn_xor():
    assert not solves_xor(4, "zero", 0)
    assert solves_xor(4, "xavier", 0)


@pytest.mark.full
def test_a_wide_network_escapes_the_traps_that_catch_a_narrow_one():
    assert 20 < sum(solves_xor(2, "xavier", seed) for seed in range(100)) < 90
    assert sum(solves_xor(4, "xavier", seed) for seed in range(100)) >= 97


def test_dropout_silences_its_share_and_keeps_the_average():
    masks = dropout_masks(Network((2, 50, 40, 1)), 400, 0.3, np.random.default_rng(0))
    assert [mask.shape for mask in masks] == [(400, 50), (400, 40)]
    assert np.mean(masks[0] == 0) == pytest.approx(0.3, abs=0.01)
    assert masks[0].mean() == pytest.approx(1, abs=0.02)


def test_a_dropped_unit_learns_nothing_from_that_example():
    network = Network((2, 40, 1))
    start, examples = circle_case(network, count=1)
    first, last = layers_of(network, train(network, start, examples, 1, 0.1, 1, dropout=0.5) != start)
    assert 10 < first.biases.sum() < 30
    assert (first.biases == last.weights[:, 0]).all()


def test_one_hot_tables_can_stay_as_bools():
    network = Network((5, 4, 5), "relu", "softmax", "cross-entropy")
    start, table = starting_parameters(network, np.random.default_rng(0)), one_hot(np.arange(12) % 5, 5)
    small, large = (train(network, start, Examples(t, t), 2, 0.1, 5) for t in (table, table.astype(float)))
    assert (small == large).all()


@pytest.mark.parametrize("optimiser", OPTIMISERS)
def test_an_epoch_repeats_exactly_and_writes_to_nothing_it_was_given(optimiser):
    network = Network((2, 4, 1), "linear")
    parameters, examples = circle_case(network)
    memory = fresh_memory(optimiser, parameters)
    for array in (parameters, memory, examples.inputs, examples.targets):
        array.flags.writeable = False
    options = {"optimiser": optimiser, "dropout": 0.2, "penalty": "l1", "strength": 0.01}
    first, again, other = (
        train_epoch(network, parameters, memory, examples, 0.03, 7, np.random.default_rng(seed), **options)
        for seed in (1, 1, 2)
    )
    np.testing.assert_equal(first, again)
    assert (first[0] != other[0]).any()


@pytest.mark.parametrize("penalty", ["none", "l1", "l2"])
@pytest.mark.parametrize("optimiser", OPTIMISERS)
def test_overflow_comes_back_as_a_number_that_is_not_finite(optimiser, penalty):
    network = Network((2, 8, 8, 1), "linear", "linear")
    start, examples = circle_case(network)
    with np.errstate(all="ignore"):
        parameters = train(network, start, examples, 3, 1e200, 10, optimiser, penalty=penalty, strength=1e-210)
        assert not np.isfinite(mean_loss(network, parameters, examples))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"examples": Examples(XOR_INPUTS, XOR_LABELS)}, r"targets should have shape \(4, 1\)"),
        ({"examples": Examples(XOR_INPUTS[:, :1], XOR_INPUTS[:, :1])}, r"inputs should have shape \(4, 2\)"),
        ({"examples": Examples(XOR_INPUTS[:0], XOR_LABELS[:0, None])}, "no examples"),
        ({"parameters": np.zeros(4)}, "needs 3 parameters"),
        ({"batch_size": 0}, "at least one example"),
        ({"dropout": 1.0}, "Dropout"),
        ({"penalty": "L3"}, "none, l1 or l2"),
    ],
)
def test_bad_input_is_named(change, message):
    good = {"parameters": np.zeros(3), "examples": Examples(XOR_INPUTS, XOR_LABELS[:, None]), "batch_size": 2}
    with pytest.raises(ValueError, match=message):
        train(Network((2, 1)), epochs=1, rate=0.1, **good | change)
