"""Price = w × area: the whole training loop with one parameter."""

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
    SettingError,
    Sheet,
    Spotlight,
    Toggle,
    Touch,
    Verdict,
    action,
)  # fmt: skip
from fogwalk.labs.settings import Values
from fogwalk.models.arrays import Array
from fogwalk.scene import Block, Scene, number

from . import picture, working
from .challenges import CHALLENGES
from .state import STAGES, State

THREE_SALES = ((1.0, 200.0), (1.5, 300.0), (2.0, 400.0))
RISES_TO_DIVERGE = 5
CLOSE_ENOUGH = 0.005  # dollars per square foot: half a cent


class Houses(Lab[State]):
    from fogwalk.models import linear

    id = "houses"
    name = "Houses"
    title = "Learning is making one number fall"
    prompt = (
        "Chatbots learn the way this house pricer does. Press Train one epoch (a round of practice) "
        "and watch the loss (its error) fall."
    )
    epoch_is = "An epoch is one pass over the sales, and one step. The loss is the mean squared, or absolute, error."
    substep_label = "Step through"
    challenges = CHALLENGES

    lr = Number(
        "Learning rate",
        0.1,
        0.001,
        10,
        "How far each step goes for a given slope.",
        log=True,
        effect="live",
        place="main",
    )
    w = Number("Starting w", 150.0, 0, 400, "The first guess, in dollars per square foot.", step=1, place="main")
    kind = Choice(
        "Loss",
        {"mse": "Squared (MSE)", "mae": "Absolute (MAE)"},
        "How the errors become one number.",
        key="loss",
        place="main",
    )
    sales = Rows(
        "Sales", THREE_SALES, ((0.2, 3), (0, 700)), 30, "Area in 1,000 sq ft and price in $1,000.", effect="live"
    )
    frozen = Toggle(
        "Freeze the model and price a new house", False, "Inference: w is used, and no longer changed.", effect="live"
    )
    area = Number(
        "New house (1,000 sq ft)",
        2.5,
        0.2,
        3,
        "The area of the house to price.",
        step=0.05,
        effect="view",
        when=lambda lab: lab.frozen,
    )

    @cached_property
    def x(self) -> Array:
        return np.array([area for area, _ in self.sales])

    @cached_property
    def y(self) -> Array:
        return np.array([price for _, price in self.sales])

    @cached_property
    def best(self) -> float:
        return self.linear.best_w(self.x, self.y, self.kind)

    @cached_property
    def safe_rate(self) -> float:
        return self.linear.largest_safe_rate(self.x)

    def loss_at(self, w: float) -> float:
        return self.linear.mean_loss(self.linear.predict(w, self.x), self.y, self.kind)

    def slope_at(self, w: float) -> float:
        return self.linear.slope(self.linear.predict(w, self.x), self.x, self.y, self.kind)

    def start(self) -> State:
        return State(self.w)

    def advance(self, state: State) -> State:
        step = self.linear.train_step(state.w, self.x, self.y, self.lr, self.kind)
        rose = self.loss_at(step.new_w) > step.loss
        return State(step.new_w, before=state.w, rises=state.rises + 1 if rose else 0)

    def substep(self, state: State) -> tuple[State, bool]:
        stage = state.stage % len(STAGES) + 1
        finished = stage == len(STAGES)
        return (self.advance(state) if finished else state)._replace(stage=stage), finished

    def measure(self, state: State) -> Metrics:
        return {"loss": self.loss_at(state.w), "w": state.w, "gradient": self.slope_at(state.w)} if self.sales else {}

    def verdict(self, state: State, history: History) -> Verdict | None:
        if not self.sales:
            restore = Change({"sales": THREE_SALES}, restart=True)
            message = "There are no sales, so there is nothing to learn from. Tap the plot to add one."
            return Verdict("stuck", message, ("Bring back the three sales", restore), blocks=True)
        if self.frozen:
            message = "Frozen. The model answers questions, but nothing changes w. This is inference."
            return Verdict("ready", message, ("Unfreeze", Change({"frozen": False})), blocks=True)
        if state.rises >= RISES_TO_DIVERGE:
            return self._diverged()
        if state.before is not None and abs(state.w - self.best) < CLOSE_ENOUGH and not self._too_fast:
            return Verdict("converged", f"Converged: w has settled at {number(state.w, 4)}, the bottom of the valley.")
        if self.kind == "mae" and _is_hopping(history):
            message = (
                "w is hopping across the bottom. Absolute error is as steep near the bottom as far from it, "
                "so the steps never shrink by themselves."
            )
            slower = Change({"lr": Houses.lr.clamp(self.lr / 4, 4)})
            return Verdict("stuck", message, ("Take smaller steps", slower))
        return None

    @property
    def _too_fast(self) -> bool:
        return self.kind == "mse" and self.lr > self.safe_rate

    def _diverged(self) -> Verdict:
        message = f"Diverged: the loss has risen {RISES_TO_DIVERGE} times in a row."
        if not self._too_fast:
            return Verdict("diverged", message, ("Start again", Change(restart=True)))
        message += (
            f" Each step jumps the valley and lands {number(2 * self.lr / self.safe_rate - 1)} times as far from the "
            f"bottom. With these sales the learning rate must stay below {number(self.safe_rate, 4)}."
        )
        rate = Houses.lr.clamp(self.safe_rate / 4, 2)
        return Verdict("diverged", message, (f"Start again at {number(rate)}", Change({"lr": rate}, restart=True)))

    def draw(self, state: State, history: History) -> Scene:
        return picture.scene(self, state, history)

    def details(self, state: State, history: History) -> Sequence[Block]:
        return working.details(self, state, history) if self.sales else ()

    def curve(self, state: State, history: History) -> Curve:
        return Curve(self.kind.upper())

    def spotlight(self, state: State) -> Spotlight | None:
        if not (state.stage and self.sales):
            return None
        line = ("prediction = ", "loss = ", "gradient = ", "new_w = ")[state.stage - 1]
        return Spotlight("linear", line, lambda: self.advance(State(state.stepping_from)))

    def recipe(self, state: State) -> Recipe | None:
        if not self.sales:
            return None
        return Recipe(
            {"rate": self.lr, "kind": self.kind, "x": self.x, "y": self.y, "w": state.w},
            epoch="w = train_step(w, x, y, rate, kind).new_w",
            loss="mean_loss(predict(w, x), y, kind)",
            plot="""
                plt.scatter(x, y)
                plt.axline((0, 0), slope=w)
                plt.xlabel("floor area (1,000 sq ft)")
                plt.ylabel("price ($1,000)")
            """,
        )

    def predictions(self, state: State) -> Sheet:
        guesses = self.linear.predict(state.w, self.x)
        return Sheet(("area (1000 sq ft)", "price ($1000)", "predicted"), zip(self.x, self.y, guesses, strict=True))

    def show_loss(self, loss: float) -> str:
        return f"{loss:.2f}" if 1 <= loss < 1e4 else number(loss)

    def suggest(self, key: str, value: object) -> Values:
        # The slope of MAE is over a hundred times gentler here, so it needs a far larger rate.
        return {"lr": 4 if value == "mae" else Houses.lr.default} if key == "loss" else {}

    def touch(self, state: State, touch: Touch) -> Change:
        if touch.handle == "house":
            return Change({"area": Houses.area.clamp(touch.x)})
        if touch.panel == "valley" or touch.handle == "line":
            if self.frozen:
                raise SettingError("The model is frozen, so w cannot be moved.")
            w = touch.x if touch.panel == "valley" else touch.y / max(touch.x, 0.2)
            return Change({"w": Houses.w.clamp(w, 0)}, restart=True)
        sale = Houses.sales.clamp(touch.x, round(touch.y))
        if touch.gesture == "tap":
            return self._with_sale(sale)
        moved = () if touch.gesture == "remove" else (sale,)
        return Change({"sales": self.sales[: touch.item] + moved + self.sales[touch.item + 1 :]})

    @action("Add an odd sale", "A small house that sold for a great deal.", "main")
    def add_outlier(self, state: State) -> Change:
        return self._with_sale((1.2, 620.0))

    @action("Restore the three sales", "Undo your changes to the sales.", when=lambda lab: lab.sales != THREE_SALES)
    def restore_sales(self, state: State) -> Change:
        return Change({"sales": THREE_SALES})

    def _with_sale(self, sale: tuple[float, ...]) -> Change:
        if len(self.sales) == Houses.sales.most:
            raise SettingError(f"This lab holds up to {Houses.sales.most} sales. Remove one first.")
        return Change({"sales": (*self.sales, sale)})


def _is_hopping(history: History) -> bool:
    """Has the slope changed sign at least three times in the last eight steps?"""
    slopes = np.array([moment.metrics.get("gradient", 0) for moment in history[-9:]])
    return bool(np.sum(slopes[1:] * slopes[:-1] < 0) >= 3)
