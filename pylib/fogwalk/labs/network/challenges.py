from fogwalk.labs import Challenge, History, Train
from fogwalk.scene import number, percent, plural

from .learner import Learner
from .state import State


def _reached(history: History, goal: float) -> str | None:
    accuracy = history[-1].metrics.get("accuracy", 0)
    return percent(accuracy, 1) if history[-1].epoch and accuracy >= goal else None


def _fenced(lab: Learner, state: State, history: History) -> str | None:
    if len(lab.layers) != 1 or lab.layers[0] > 3 or not (score := _reached(history, 0.97)):
        return None
    return (
        f"{plural(lab.layers[0], 'unit')} reached {score}. Look at their small pictures: each draws one soft, straight "
        "edge. Two edges leave a strip or a wedge that is open at one end, and three are the fewest that close a fence."
    )


def _crafted(lab: Learner, state: State, history: History) -> str | None:
    if not (score := _reached(history, 0.97)):
        return None
    return (
        f"{score}, with just {len(state.parameters)} parameters. x₁² + x₂² is the squared distance from the centre, so "
        "with those inputs one weighted sum tells inside from outside. You found the feature by hand. Hidden layers "
        "are a way to have training find such features for you."
    )


def _revived(lab: Learner, state: State, history: History) -> str | None:
    if not (score := _reached(history, 0.9)):
        return None

    def fading(activation: str) -> str:
        fresh = Learner({**lab.values, "activation": activation}, {})
        sizes = fresh.gradient_sizes(fresh.start())
        return number(sizes[-1] / sizes[0], 2)

    return (
        f"{score}. With sigmoid units, the output's gradient starts {fading('sigmoid')} times as large as the first "
        "layer's. A sigmoid's slope is at most ¼, and blame is multiplied by a slope at each layer on its way back, "
        f"so it vanishes. With {Learner.activation.show(lab.activation)} that ratio is {fading(lab.activation)}."
    )


CHALLENGES = (
    Challenge(
        "network-fewest",
        "Build a fence",
        "With one hidden layer, what is the smallest number of units that can fence in the blue points?",
        ("One", "Two", "Three", "Six"),
        answer=2,
        task="Keep to one hidden layer. Reach 97% validation accuracy with as few units as you can.",
        check=_fenced,
        route=({"layers": "3"}, Train(150)),
        settings={"layers": "1", "lr": 0.1},
        free=("layers", "lr", "weight_seed"),
    ),
    Challenge(
        "network-features",
        "No hidden layer",
        "Now there is no hidden layer at all. Could other inputs let a lone unit separate the circle?",
        ("No: one unit always draws a straight line", "Yes, with x₁x₂", "Yes, with the squares", "Yes, with the sines"),
        answer=2,
        task="Tap the inputs on the left to switch them on and off. Reach 97% validation accuracy.",
        check=_crafted,
        route=({"x1sq": True, "x2sq": True}, Train(100)),
        settings={"layers": "none", "loss": "cross-entropy"},
        free=("x1", "x2", "x1sq", "x2sq", "x1x2", "sin1", "sin2", "lr", "weight_seed"),
    ),
    Challenge(
        "network-deep",
        "Too deep to learn",
        "Six layers of sigmoid units learn next to nothing. Which layer gets the faintest gradient?",
        ("The first, next to the inputs", "The last, next to the output", "All get about the same"),
        answer=0,
        task="Train, and see the gradients in Look closer. Then find an Activation (More controls) that reaches 90%.",
        check=_revived,
        route=({"activation": "tanh"}, Train(150)),
        settings={"layers": "6,6,6,6,6,6", "activation": "sigmoid", "start": "xavier"},
        free=("activation", "weight_seed"),
    ),
)
