"""Function bodies for each exercise. `names` holds what the marking must say about each wrong one, in order.

The last wrong answer of each is hard-coded.
"""

from fogwalk.runs.code.exercises.blanks import with_body
from fogwalk.runs.edited import model_source


def written(exercise, body):
    """The exercise's file, with this body in its function."""
    return with_body(exercise, model_source(exercise.model), body)[0]


def answers(right, wrong):
    return {"right": right, "wrong": list(wrong), "names": list(wrong.values())}


MAE = 'if kind == "mae":\n    return np.mean(np.abs(prediction - y))\n'
MAE_SLOPE = 'if kind == "mae":\n    return np.mean(np.sign(prediction - y) * x)\n'
STEP = (
    "prediction = predict(w, x)\nloss = mean_loss(prediction, y, kind)\ngradient = slope(prediction, x, y, kind)\n"
    "return Step(prediction, loss, gradient, {})"
)
SOFTMAX = 'miss = a - targets\nif output == "softmax":\n    return a * (miss - (miss * a).sum(axis=1, keepdims=True))\n'
BACKWARD = """slope = ACTIVATIONS[network.activation].slope
_, sums, activations = signals
deltas = [delta]
for depth in range(len(layers) - 2, -1, -1):
    blame = deltas[0] @ layers[depth + 1].weights.T
    deltas.insert(0, {})
return {}"""
RECURSIVE = """if len(layers) == 1:
    return [delta]
later = backward(network, layers[1:], Signals(*(each[1:] for each in signals)), delta)
slope = ACTIVATIONS[network.activation].slope(signals.sums[0], signals.activations[0])
return [np.einsum("ek,jk,ej->ej", later[0], layers[1].weights, slope), *later]"""
BENT = "blame * slope(sums[depth], activations[depth])"

ANSWERS = {
    "write-mse": answers(
        [
            MAE + "return np.mean((prediction - y) ** 2)",
            MAE + "total = 0\nfor guess, price in zip(prediction, y):\n    total += (price - guess) ** 2\n"
            "return total / len(y)",
        ],
        {
            "return np.sum((prediction - y) ** 2)": "sum",
            "return np.mean(prediction - y)": "not squared",
            "return np.mean(prediction - y) ** 2": "Square each error first",
            "return (prediction - y) ** 2": "should give one number",
            "return 6041.67": "same answer",
        },
    ),
    "write-mse-gradient": answers(
        [
            MAE_SLOPE + "return np.mean(2 * (prediction - y) * x)",
            MAE_SLOPE + "prediction -= y\nreturn 2 / len(x) * (x @ prediction)",
        ],
        {
            "return np.mean(2 * (y - prediction) * x)": "sign",
            "return np.mean((prediction - y) * x)": "factor of 2",
            "return np.sum(2 * (prediction - y) * x)": "sum",
            "return np.mean(2 * (prediction - y))": "factor x",
            "return -241.67": "same answer",
        },
    ),
    "write-update": answers(
        [STEP.format("w - rate * gradient"), STEP.format("w + 2 * rate * np.mean((y - w * x) * x)")],
        {
            STEP.format("w + rate * gradient"): "sign",
            STEP.format("w - gradient"): "learning rate",
            STEP.format("-rate * gradient"): "step alone",
            STEP.format("174.17"): "was expected",
        },
    ),
    "write-perceptron-update": answers(
        [
            "return weights + rate * label * point",
            "if label > 0:\n    weights += rate * point\nelse:\n    weights -= rate * point\nreturn weights",
        ],
        {
            "return weights - rate * label * point": "sign",
            "return weights + label * point": "learning rate",
            "return weights + rate * point": "label",
            "return np.array([1.0, 2.0, 1.0])": "",
        },
    ),
    "write-ravine-gradient": answers(
        [
            "return np.array([x - 2, 20 * y])",
            "h = 1e-5\nrises = ravine(x + h, y) - ravine(x - h, y), ravine(x, y + h) - ravine(x, y - h)\n"
            "return np.stack(rises) / (2 * h)",
        ],
        {
            "return np.array([2 - x, -20 * y])": "sign",
            "return np.array([x - 2, 10 * y])": "factor of 2",
            "return np.array([20 * y, x - 2])": "swapped",
            "return [x - 2, 20 * y]": "np.array",
            "return np.array([[-4.6], [36.0]])": "",
        },
    ),
    "write-momentum": answers(
        [
            "velocity *= beta\nvelocity -= rate * gradient\nparameters += velocity\nreturn parameters, velocity",
            "velocity = beta * velocity + gradient\nreturn parameters - rate * velocity, velocity",
        ],
        {
            "velocity = beta * velocity + rate * gradient\nreturn parameters + velocity, velocity": "sign",
            "velocity = velocity - rate * gradient\nreturn parameters + velocity, velocity": "beta is missing",
            "return parameters + beta * velocity - rate * gradient, velocity": "No speed is kept",
            "return parameters + velocity, beta * velocity - rate * gradient": "old velocity",
            "return parameters + beta * velocity - rate * gradient": "a tuple of 2 items",
            "return np.full_like(parameters, 2.0), velocity": "was expected",
        },
    ),
    "write-q-update": answers(
        [
            "return value + rate * (reward + discount * best_next - value)",
            "return (1 - rate) * value + rate * (reward + discount * best_next)",
        ],
        {
            "return value - rate * (reward + discount * best_next - value)": "sign",
            "return value + rate * (reward + best_next - value)": "discount",
            "return reward + discount * best_next": "learning rate",
            "return 0.5": "same answer",
        },
    ),
    "write-tanh-slope": answers(
        ["return 1 - a**2", "return 1 / np.cosh(z) ** 2"],
        {
            "return a**2 - 1": "sign",
            "return 1 - z**2": "the sum z",
            "return a * (1 - a)": "sigmoid",
            "return np.full(z.shape, 0.42)": "was expected",
        },
    ),
    "write-output-delta": answers(
        [
            SOFTMAX + "return miss * ACTIVATIONS[output].slope(z, a)",
            SOFTMAX + "slope = ACTIVATIONS[output].slope(z, a)\nreturn slope * a - slope * targets",
        ],
        {
            "return (targets - a) * ACTIVATIONS[output].slope(z, a)": "sign",
            "return 2 * (a - targets) * ACTIVATIONS[output].slope(z, a)": "factor of 2",
            "return a - targets": "slope is missing",
            "return np.full(z.shape, 0.125)": "was expected",
        },
    ),
    "write-backward-pass": answers(
        [BACKWARD.format(BENT, "deltas"), "import numpy as np\n" + RECURSIVE],
        {
            BACKWARD.format("blame", "deltas"): "slope is missing",
            BACKWARD.format(f"-{BENT}", "deltas"): "sign",
            BACKWARD.format(BENT, "deltas[::-1]"): "back to front",
            BACKWARD.format(BENT, "deltas").replace(".T", ""): "",
            "return [z * 0 + 0.1 for z in signals.sums]": "was expected",
        },
    ),
}
