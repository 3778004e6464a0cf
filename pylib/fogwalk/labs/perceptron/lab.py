"""A line that learns from its mistakes, and the bound on how many it can make."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from fogwalk.labs import (
    Change,
    Choice,
    Curve,
    History,
    Lab,
    Metrics,
    Number,
    Recipe,
    Rows,
    Seed,
    Series,
    SettingError,
    Sheet,
    Spotlight,
    Toggle,
    Touch,
    Verdict,
    action,
)
from fogwalk.labs.settings import RowsValue, Values
from fogwalk.models.arrays import Array
from fogwalk.models.margin import Separation
from fogwalk.models.plane import EXTENT
from fogwalk.scene import Block, Scene, percent, plural

from . import picture, working
from .challenges import CHALLENGES
from .points import FAR_PAIR, clouds, xor
from .state import State

WIDE = 2 * EXTENT
UNEDITED: Values = {"points": (), "emptied": False}
EPOCHS_TO_GIVE_UP = 10  # long enough to watch it fail before being told why


class Perceptron(Lab[State]):
    from fogwalk.models import perceptron  # isort: skip
    from fogwalk.models import margin, plane

    id = "perceptron"
    name = "Perceptron"
    title = "A line that learns from its mistakes"
    prompt = "Press Train one epoch until the line parts red from blue. Then drag a point across it, or tap to add one."
    epoch_is = "An epoch shows every point once. The loss is the share of points that the line shown gets wrong."
    substep_label = "Step through"
    challenges = CHALLENGES

    data = Choice(
        "Points", {"clouds": "Clouds", "xor": "XOR", "pair": "Far pair"}, "Which generated points to use.", place="main"
    )
    gap = Number(
        "Gap",
        0.5,
        0.05,
        3,
        "The width of the empty strip between the clouds.",
        step=0.05,
        place="main",
        when=lambda lab: lab.data == "clouds",
    )
    product = Toggle("Add the feature x₁ × x₂", False, "A third input, made from the first two.", place="main")
    data_seed = Seed("New data", "Generate other points.", place="main", when=lambda lab: lab.data != "pair")
    lr = Number("Learning rate", 1, 0.01, 10, "How much of a point each update adds.", log=True, effect="live")
    adds = Choice(
        "A tap adds",
        {"near": "Nearest", "red": "Red", "blue": "Blue"},
        "The colour of a new point: that of the nearest point, or always the same.",
        effect="view",
    )
    every = Toggle(
        "Step through every point",
        False,
        "Stop at the points that it gets right, as well as at mistakes.",
        effect="view",
    )
    order_seed = Seed("New order", "Show the same points in another order.")
    points = Rows(
        "Edited points",
        (),
        ((-WIDE, WIDE), (-WIDE, WIDE), (-1, 1)),
        80,
        "x₁, x₂ and the label (1 blue, −1 red), in place of the generated points.",
        effect="live",
    )
    emptied = Toggle("No points", False, "Every point has been removed.", place="hidden", effect="live")

    @cached_property
    def rows(self) -> Array:
        if self.points or self.emptied:
            return np.array(self.points).reshape(-1, 3)
        if self.data == "pair":
            return np.array(FAR_PAIR)
        return xor(self.plane, self.data_seed) if self.data == "xor" else clouds(self.data_seed, self.gap)

    @cached_property
    def y(self) -> Array:
        return np.where(self.rows[:, 2] > 0, 1.0, -1.0)

    @cached_property
    def inputs(self) -> Array:
        return self._inputs(self.product)

    @cached_property
    def order(self) -> Array:
        count = len(self.rows)
        return np.random.default_rng(self.order_seed).permutation(count) if self.order_seed else np.arange(count)

    @cached_property
    def extent(self) -> float:
        return WIDE if self.data == "pair" or np.abs(self.rows).max(initial=0) > EXTENT else EXTENT

    @cached_property
    def has_both_colours(self) -> bool:
        return len(set(self.y.tolist())) == 2

    @cached_property
    def separation(self) -> Separation:
        return self.margin.separate(self.inputs, self.y)

    @cached_property
    def bound(self) -> int | None:
        return self.margin.most_updates(self.separation) if self.has_both_colours else None

    def is_steady(self, state: State) -> bool:
        """Does the bound's promise cover this run?"""
        return not state.updates or (state.steady and state.rate == self.lr and self._same_rows(state))

    def mistakes(self, weights: Array) -> Array:
        return self.perceptron.is_mistake(weights, self.inputs, self.y)

    def waiting(self, state: State) -> Array:
        """The rows still to be shown in this epoch, in order."""
        return self.order[state.place :]

    def next_mistake(self, state: State) -> int | None:
        queue = np.append(self.waiting(state), self.order)
        wrong = queue[self.mistakes(state.weights)[queue]]
        return int(wrong[0]) if wrong.size else None

    def stepped_to(self, state: State) -> int | None:
        return state.shown if self._same_rows(state) and state.rate == self.lr else None

    def is_stuck(self, history: History) -> bool:
        return self.has_both_colours and self.bound is None and history[-1].epoch >= EPOCHS_TO_GIVE_UP

    def start(self) -> State:
        return State(np.zeros((1, self.inputs.shape[1])), self.rows, self.lr)

    def advance(self, state: State) -> State:
        return self._show(state, self.waiting(state))

    def substep(self, state: State) -> tuple[State, bool]:
        waiting = self.waiting(state)
        wrong = self.mistakes(state.weights)[waiting]
        count = 1 if self.every else int(wrong.argmax()) + 1 if wrong.any() else len(waiting)
        after = self._show(state, waiting[:count])
        if waiting.size:
            after = after._replace(shown=int(waiting[count - 1]), corrected=after.updates > state.updates)
        return after, after.place == 0

    def spotlight(self, state: State) -> Spotlight | None:
        if state.shown is None or state.shown >= len(self.rows):
            return None
        row = [state.shown]
        line = "weights = correct(" if state.corrected else "if is_mistake("
        return Spotlight(
            "perceptron",
            line,
            lambda: self.perceptron.train_epoch(state.before, self.inputs[row], self.y[row], state.rate),
        )

    def _show(self, state: State, rows: Array) -> State:
        path = self.perceptron.train_epoch(state.weights, self.inputs[rows], self.y[rows], self.lr)
        place = state.place + len(rows)
        finished = place >= len(self.rows)
        best = state.best if self._same_rows(state) else self.measure(state).get("loss", 1.0)
        return State(
            path=np.vstack([state.path[:-1], path]) if state.place else path,
            trained_on=self.rows,
            rate=self.lr,
            updates=state.updates + len(path) - 1,
            best=min(best, self.perceptron.share_wrong(path[-1], self.inputs, self.y)) if finished else best,
            steady=self.is_steady(state),
            place=0 if finished else place,
        )

    def measure(self, state: State) -> Metrics:
        if not self.rows.size:
            return {}
        loss = self.perceptron.share_wrong(state.weights, self.inputs, self.y)
        best = min(loss, state.best) if self._same_rows(state) else loss
        return {"loss": loss, "best": best, "updates": state.updates}

    def verdict(self, state: State, history: History) -> Verdict | None:
        restore = ("Bring back the generated points", Change(UNEDITED, restart=True))
        if not self.has_both_colours:
            lack = f"Every point is {working.colour(self.y[0])}" if self.rows.size else "There are no points"
            message = f"{lack}, so there is nothing to tell apart. Tap the plot until it has both colours."
            return Verdict("stuck", message, restore, blocks=True)
        if not self.mistakes(state.weights).any():
            within = (
                f" It was sure to need at most {self.bound:,} (the bound)."
                if self.bound and self.is_steady(state)
                else ""
            )
            message = f"Settled after {plural(state.updates, 'update')}: with no mistakes, nothing changes."
            return Verdict("converged", message + within)
        if not self.is_stuck(history):
            return None
        if self.product:
            message = "Even with x₁ × x₂, no weights separate these points, so the updates will never stop."
            return Verdict("stuck", message, restore)
        message = (
            "No straight line separates these points, so the updates will never stop. The joined points prove it: "
            "a line cannot keep apart a red shape and a blue one that meet."
        )
        if self.margin.separate(self._inputs(product=True), self.y).margin:
            return Verdict("stuck", message, ("Add the feature x₁ × x₂", Change({"product": True})))
        return Verdict("stuck", message, restore)

    def draw(self, state: State, history: History) -> Scene:
        return picture.scene(self, state, history)

    def details(self, state: State, history: History) -> Sequence[Block]:
        return working.details(self, state, history) if self.has_both_colours else ()

    def curve(self, state: State, history: History) -> Curve:
        return Curve("share wrong", (Series("loss", "wrong now"), Series("best", "best so far", "muted", True)), high=1)

    def show_loss(self, loss: float) -> str:
        return percent(loss)

    def recipe(self, state: State) -> Recipe | None:
        if not self.has_both_colours:
            return None
        given = {"rate": self.lr, "inputs": self.inputs[self.order], "y": self.y[self.order], "weights": state.weights}
        return Recipe(
            given | {"first": state.place},
            epoch="""
                weights = train_epoch(weights, inputs[first:], y[first:], rate)[-1]
                first = 0  # only the first epoch can begin part of the way through
            """,
            loss="share_wrong(weights, inputs, y)",
            plot=f"""
                x1, x2 = np.meshgrid(*[np.linspace(-{self.extent}, {self.extent}, 200)] * 2)
                grid = np.stack([x1, x2, {"x1 * x2, " * self.product}np.ones_like(x1)], axis=-1)
                plt.contour(x1, x2, score(weights, grid), [0])
                plt.scatter(inputs[:, 0], inputs[:, 1], c=np.where(y > 0, "tab:blue", "tab:red"))
                plt.xlabel("x1")
                plt.ylabel("x2")
            """,
        )

    def predictions(self, state: State) -> Sheet:
        scores = self.perceptron.score(state.weights, self.inputs)
        columns = (*self.rows.T[:2], map(working.colour, self.y), scores, map(working.colour, scores))
        return Sheet(("x1", "x2", "label", "score", "predicted"), zip(*columns, strict=True))

    def suggest(self, key: str, value: object) -> Values:
        return UNEDITED if key in ("data", "gap", "data_seed") else {}

    def touch(self, state: State, touch: Touch) -> Change:
        rows: RowsValue = tuple(map(tuple, self.rows.tolist()))
        x1, x2 = (round(min(max(value, -self.extent), self.extent), 2) for value in (touch.x, touch.y))
        if touch.handle:
            moved = [] if touch.gesture == "remove" else [(x1, x2, row[2]) for row in rows[touch.item :][:1]]
            rows = (*rows[: touch.item], *moved, *rows[touch.item + 1 :])
        elif len(rows) < Perceptron.points.most:
            rows = (*rows, (x1, x2, self._label_for(x1, x2)))
        else:
            raise SettingError(f"This lab holds up to {Perceptron.points.most} points. Remove one first.")
        return Change({"points": rows, "emptied": not rows})

    @action("Remove every point", "Start from an empty plot, and tap to place your own.")
    def clear(self, state: State) -> Change:
        return Change({"points": (), "emptied": True}, restart=True)

    @action("Undo my edits", "Bring back the generated points.", "main", when=lambda lab: lab.points or lab.emptied)
    def restore(self, state: State) -> Change:
        return Change(UNEDITED)

    def _label_for(self, x1: float, x2: float) -> float:
        if self.adds != "near":
            return 1.0 if self.adds == "blue" else -1.0
        if not self.has_both_colours:
            return -float(self.y[0]) if self.rows.size else 1.0
        return float(self.y[np.hypot(self.rows[:, 0] - x1, self.rows[:, 1] - x2).argmin()])

    def _inputs(self, product: bool) -> Array:
        names = ("x1", "x2", "x1x2") if product else ("x1", "x2")
        return self.perceptron.append_one(self.plane.features(self.rows, names))

    def _same_rows(self, state: State) -> bool:
        return state.trained_on is self.rows or np.array_equal(state.trained_on, self.rows)
