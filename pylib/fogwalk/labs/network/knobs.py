"""Every setting of the lab. The defaults are TensorFlow Playground's default experiment."""

from typing import Any

from fogwalk.labs import Choice, Count, Lab, Number, Rows, Seed, Text, Toggle
from fogwalk.labs.table_setting import OwnTable
from fogwalk.models.plane import EXTENT, FEATURES, MOST_CLASSES, PLANE_SETS

from .kinds import Columns, Layers, TypedRow
from .state import State

DATA = {
    "circle": "Circle (generated)",
    "xor": "XOR (generated)",
    "gauss": "Two clouds (generated)",
    "spiral": "Spiral (generated)",
    "moons": "Moons (generated)",
    "blobs": "Many clouds (generated)",
    "reg-plane": "Slope: predict a number (generated)",
    "reg-gauss": "Hills: predict a number (generated)",
    "blank": "Blank: paint your own points",
    "penguins": "Penguins (real)",
    "houses": "House sales (real)",
    "own": "Your own table",
}
TABLES = ("penguins", "houses", "own")
OPTIMISERS = {
    "descent": "Plain descent",
    "momentum": "Momentum",
    "nesterov": "Nesterov momentum",
    "rmsprop": "RMSProp",
    "adam": "Adam",
}
STARTS = {
    "playground": "Between −0.5 and 0.5",
    "xavier": "Xavier (suits tanh)",
    "he": "He (suits ReLU)",
    "small": "Tiny",
    "large": "Huge",
    "zero": "All zero",
}
PICTURES = {
    "auto": "Whichever suits the data",
    "map": "Map of answers",
    "actual": "Predicted against actual",
    "hidden": "The last hidden layer's view",
}
BRUSHES = {"off": "Off", **{str(label): f"Class {label}" for label in range(MOST_CLASSES)}, "erase": "Rub out"}
NOTHING = -1  # picked or pointed at
ON_PLANE = (-EXTENT, EXTENT)


def on_plane(lab: Any) -> bool:
    return lab.data not in TABLES


def generated(lab: Any) -> bool:
    return lab.data in PLANE_SETS


def has_many_classes(data: str) -> bool:
    return data == "blank" or (data in PLANE_SETS and PLANE_SETS[data].many_classes)


def _feature(name: str, on: bool = False) -> Toggle:
    label = FEATURES[name].label
    return Toggle(label, on, f"Give the network {label} as an input.", group="Input features", when=on_plane)


# fmt: off
class Knobs(Lab[State]):
    data = Choice("Data", DATA, "The examples to learn from.", place="main")
    layers = Layers("Units in each hidden layer", (4, 2), "Such as 8,8,4, or none. Up to 8 layers of 64.", place="main")
    lr = Number("Learning rate", 0.03, 1e-5, 10, "The size of each step.", log=True, effect="live", place="main")
    data_seed = Seed("New data", "Draw other points, or deal a table's rows again.", place="main")
    weight_seed = Seed("New weights", "Start from other random weights.", default=2, place="main")

    activation = Choice(
        "Activation", {"tanh": "tanh", "relu": "ReLU", "sigmoid": "Sigmoid", "linear": "Linear (no bend)"},
        "The bend that each hidden unit puts in its sum.", group="Network",
    )
    first_weights = Choice("Starting weights", STARTS, "How they are drawn.", key="start", group="Network")
    loss_kind = Choice(
        "Loss", {"squared": "Squared", "cross-entropy": "Cross-entropy"}, "How wrong answers become one number.",
        key="loss", group="Network", when=lambda lab: bool(lab.problem.classes),
    )

    optimiser = Choice("Optimiser", OPTIMISERS, "How a gradient becomes a step.", effect="live", group="Training")
    batch = Count("Batch size", 10, 1, 1000, "Examples for each step.", log=True, effect="live", group="Training")
    penalty = Choice(
        "Penalty", {"none": "None", "l1": "L1", "l2": "L2"}, "Regularisation: L2 shrinks weights, and L1 cuts some.",
        effect="live", group="Training",
    )
    strength = Number(
        "Penalty strength", 0.003, 1e-5, 10, "How hard weights are pulled towards zero.",
        log=True, effect="live", group="Training", when=lambda lab: lab.penalty != "none",
    )
    dropout = Number(
        "Dropout", 0, 0, 0.8, "The share of hidden units silenced at random for each training example.",
        step=0.05, effect="live", group="Training",
    )
    stop = Toggle(
        "Stop at convergence", False, "Play stops when the loss no longer falls.", effect="live", group="Training"
    )
    order_seed = Seed("New order", "Shuffle the examples into other batches.", group="Training")

    noise = Count("Noise", 0, 0, 50, "How far the pattern is blurred.", group="Data", when=generated)
    class_count = Count(
        "Classes", 2, 2, MOST_CLASSES, "How many kinds of point there are.",
        key="classes", group="Data", when=lambda lab: has_many_classes(lab.data),
    )
    train = Count(
        "Training share (%)", 50, 10, 90, "The rest is held out.", group="Data", when=lambda lab: lab.data != "blank"
    )
    brush = Choice("Paint points", BRUSHES, "Draw on the map to add them.", effect="view", group="Data", when=on_plane)
    painted = Rows(
        "Painted points", (), (ON_PLANE, ON_PLANE, (0, MOST_CLASSES - 1)), 400, "x₁, x₂ and class.", effect="live"
    )

    x1, x2 = _feature("x1", on=True), _feature("x2", on=True)
    x1sq, x2sq, x1x2, sin1, sin2 = map(_feature, ("x1sq", "x2sq", "x1x2", "sin1", "sin2"))

    picture = Choice("Show", PICTURES, "What is drawn beside the network.", effect="view", group="Picture")
    held_out = Toggle("Show the validation points", False, "They are drawn hollow.", effect="view", group="Picture")
    hard = Toggle("Hard edges", False, "Colour by the answer, not by its strength.", effect="view", group="Picture")

    table = OwnTable(
        "Your own table", "CSV, TSV or xlsx. It never leaves this browser.", {"data": "own"}, group="Bring your own"
    )
    playground = Text(
        "A TensorFlow Playground address", "", 4000, "Paste one to set up the same experiment here.",
        effect="view", linked=False, group="Bring your own",
    )

    predicting = Toggle(
        "Predict a new row", False, "Type a row under the picture, and see the network's answer.",
        key="predict", effect="view", place="main", when=lambda lab: lab.problem.source is not None,
    )
    columns = Columns("Columns", "The target and features of the penguins or the house sales.")
    own_columns = Columns("Your columns", "The target and features of your own table.", linked=False)
    row = TypedRow("New row", {}, "A row to predict.", effect="view", place="hidden", linked=False)
    across, up = (
        Count(label, NOTHING, NOTHING, 10_000, "An input to plot.", effect="view", place="hidden", linked=False)
        for label in ("Across", "Up")
    )
    # A setting and not part of the state, because a network that starts again has not forgotten what was seen.
    looked_at = Text("Test set opened", "", 200, "Which one, if any.", effect="view", place="hidden", linked=False)
    # A weight is known by its place among the parameters, and a unit by its bias's place. Inputs count down from -2.
    picked, pointed = (
        Count(label, NOTHING, -100, 10**6, "A part of the network.", effect="view", place="hidden", linked=False)
        for label in ("Picked", "Pointed at")
    )
    picked_among = Count(
        "Picked among", 0, 0, 10**6, "The number of parameters then.", effect="view", place="hidden", linked=False
    )
# fmt: on
