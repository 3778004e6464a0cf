"""The run as a script's ingredients, and its answers as a sheet."""

from collections.abc import Iterator

from fogwalk.labs import Recipe, Sheet

from .learner import Learner
from .state import State

SETUP = """
    network = Network(sizes, hidden_activation, output_activation, loss_name)
    examples = Examples(inputs, targets)
"""
EPOCH = """
    rng = np.random.default_rng([order_seed, epoch, 2])
    parameters, memory = train_epoch(
        network, parameters, memory, examples, rate, batch_size, rng,
        optimiser=optimiser, penalty=penalty, strength=strength, dropout=dropout,
    )
"""
PLOT_CLASSES = """
    plt.scatter(inputs[:, 0], inputs[:, -1], c=chosen_classes(network, predict(network, parameters, inputs)))
    plt.xlabel(input_names[0], parse_math=False)
    plt.ylabel(input_names[-1], parse_math=False)
    plt.title("predicted class")
"""
PLOT_NUMBERS = """
    plt.scatter(targets, predict(network, parameters, inputs))
    plt.xlabel("actual, as trained on")
    plt.ylabel("predicted")
"""


def recipe(lab: Learner, state: State) -> Recipe | None:
    if lab.problem.trouble:
        return None
    design, examples = lab.design, lab.sets["training"]
    given = {
        "sizes": design.sizes,
        "hidden_activation": design.activation,
        "output_activation": design.output,
        "loss_name": design.loss,
        "rate": lab.lr,
        "batch_size": lab.batch,
        **{key: lab.values[key] for key in ("optimiser", "penalty", "strength", "dropout", "order_seed")},
        "input_names": lab.problem.input_names,
        "target_name": lab.problem.target_name,
        "class_names": lab.problem.classes,
        "inputs": examples.inputs,
        "targets": examples.targets,
        "parameters": state.parameters,
        "memory": lab.memory_of(state),
    }
    plot = PLOT_CLASSES if lab.problem.classes else PLOT_NUMBERS
    return Recipe(given, EPOCH, "mean_loss(network, parameters, examples)", SETUP, plot)


def predictions(lab: Learner, state: State) -> Sheet | None:
    """The test rows are left out until that set has been opened."""
    problem, source = lab.problem, lab.problem.source
    if problem.trouble:
        return None

    def rows() -> Iterator[tuple[object, ...]]:
        for part, span in problem.parts.items():
            if part == "test" and state.test_score is None:
                continue
            guesses = lab.guesses(lab.outputs(state, problem.x[span]))
            if source:
                cells = [
                    source.table.columns[name][source.rows[span]]
                    for name in (*source.plan.features, source.plan.target)
                ]
                cells = [source.rows[span] + 1, *cells, source.encoder.decode(guesses)]
            else:
                assert problem.places is not None
                cells = [*problem.places[span].T, problem.y[span], guesses]
            for row in zip(*(column.tolist() for column in cells), strict=True):
                yield (part, *("" if cell != cell else cell for cell in row))

    names = ("row", *source.plan.features) if source else ("x1", "x2")
    return Sheet(("set", *names, problem.target_name, "predicted"), rows())
