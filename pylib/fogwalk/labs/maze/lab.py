"""Q-learning in a maze that the learner edits: learning from a reward."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from fogwalk.labs import (
    Change,
    Count,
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
    Toggle,
    Touch,
    Verdict,
    action,
)  # fmt: skip
from fogwalk.labs.settings import Values
from fogwalk.scene import Block, Scene, number, plural

from . import picture, working
from .challenges import CHALLENGES
from .grid import COLUMNS, FIRST_WALLS, MOVES, ROWS, SQUARES, Grid, X, Y, as_rows, name_of, square_at
from .state import State

HABIT = 10  # epochs without improvement
CURIOUS = 0.8  # exploration that soon breaks a habit
LAYOUT = ("walls", "start_x", "start_y", "goal_x", "goal_y")


class Maze(Lab[State]):
    from fogwalk.models import qlearning

    id = "maze"
    name = "Maze"
    title = "Learning from nothing but a reward"
    prompt = "Train to send the walker out. Tap a square to build or remove a wall, or drag the start or the star."
    epoch_is = (
        "An epoch is one walk from the start. The loss is the mean steps to the goal by following the arrows, "
        "and guessing where there are none. Walks are called off at 4,096."
    )
    challenges = CHALLENGES

    explore = Number(
        "Exploration", 0.1, 0, 1, "The share of moves made at random, whatever the arrows say.",
        step=0.05, effect="live", place="main",
    )  # fmt: skip
    discount = Number(
        "Discount", 0.9, 0.5, 0.99, "How much of its worth a reward keeps for each step that it is delayed.",
        step=0.01, effect="live", place="main",
    )  # fmt: skip
    lr = Number(
        "Learning rate", 1, 0.05, 1, "How far a value moves towards its target. With no luck in the maze, 1 is safe.",
        step=0.05, effect="live",
    )  # fmt: skip
    show_walk = Toggle("Show the last walk", True, "Draws every step of the latest epoch.", effect="view", place="main")
    order_seed = Seed("New luck", "Starts again, with other random moves.")
    walls = Rows("Walls", FIRST_WALLS, ((1, COLUMNS), (1, ROWS)), SQUARES, "The column and row of each.", effect="live")
    start_x = Count("Start column", 1, 1, COLUMNS, "Where each walk begins.", effect="live", place="hidden")
    start_y = Count("Start row", 2, 1, ROWS, "Where each walk begins.", effect="live", place="hidden")
    goal_x = Count("Goal column", 6, 1, COLUMNS, "Where the reward is.", effect="live", place="hidden")
    goal_y = Count("Goal row", 2, 1, ROWS, "Where the reward is.", effect="live", place="hidden")

    @cached_property
    def built(self) -> set[int]:
        """Every wall, including any that the start or the goal is standing on."""
        return {square_at(x, y) for x, y in self.walls}

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.built, square_at(self.start_x, self.start_y), square_at(self.goal_x, self.goal_y))

    @property
    def walkable(self) -> bool:
        return self.grid.shortest > 0

    def start(self) -> State:
        return State(np.zeros((SQUARES, len(MOVES))))

    def advance(self, state: State) -> State:
        grid, rng = self.grid, np.random.default_rng([self.order_seed, state.walks])
        q, path = self.qlearning.train_walk(
            state.q, grid.leads_to, grid.start, grid.goal, self.lr, self.discount, self.explore, rng
        )
        return State(q, state.walks + 1, path, state.q)

    def measure(self, state: State) -> Metrics:
        if not self.walkable:
            return {}
        grid = self.grid
        return {
            "loss": self.qlearning.mean_steps(state.q, grid.leads_to, grid.start, grid.goal),
            "shortest": grid.shortest,
        }

    def verdict(self, state: State, history: History) -> Verdict | None:
        grid = self.grid
        if grid.start == grid.goal:
            message = "The start is on the goal, so there is nowhere to walk. Drag one of them away."
            return Verdict("stuck", message, ("Restore the maze", self._restored(state)), blocks=True)
        if not self.walkable:
            message = "The goal is walled off. No walk can earn the reward, so there is nothing to learn from."
            opened = _edit(state, {"walls": as_rows(self.built - grid.walls_in_the_way())})
            return Verdict("stuck", message, ("Knock a way through", opened), blocks=True)
        loss = history[-1].metrics["loss"]
        if loss < grid.shortest + 1e-9:
            message = (
                f"Converged: the arrows lead to the goal in {plural(grid.shortest, 'step')}, and no way is shorter."
            )
            return Verdict("converged", f"{message} Now change the maze.")
        if self.explore < CURIOUS and self.in_a_rut(state, history):
            way = "never reach the goal" if loss > self.qlearning.MOST_STEPS - 1 else f"take {number(loss)} steps"
            message = (
                f"Stuck in a habit: its arrows {way}, though {plural(grid.shortest, 'step')} would do. "
                "It can only learn about moves that it tries."
            )
            return Verdict("stuck", message, ("Explore more", Change({"explore": CURIOUS})))
        return None

    def in_a_rut(self, state: State, history: History) -> bool:
        """Has it had arrows to follow from the start, and a loss that has not changed for a while?"""
        recent = history[-HABIT - 1 :]
        unchanged = len(recent) > HABIT and all(moment.metrics == recent[-1].metrics for moment in recent)
        return unchanged and bool(state.q[self.grid.start].any())

    def draw(self, state: State, history: History) -> Scene:
        return picture.scene(self, state)

    def details(self, state: State, history: History) -> Sequence[Block]:
        return working.details(self, state)

    def curve(self, state: State, history: History) -> Curve:
        series = (Series("loss", "by the arrows"), Series("shortest", "shortest", "muted", dashed=True))
        return Curve("mean steps", series, log=True)

    def touch(self, state: State, touch: Touch) -> Change:
        square, grid = square_at(touch.x, touch.y), self.grid
        taken = square in (grid.start, grid.goal)
        if touch.handle in ("start", "goal"):
            place = {f"{touch.handle}_x": int(X[square]), f"{touch.handle}_y": int(Y[square])}
            return Change() if taken else _edit(state, place)
        if taken:
            raise SettingError("A wall cannot go on the start or the goal. Drag its ring to move it.")
        walls = self.built ^ {square}
        change = _edit(state, {"walls": as_rows(walls)})
        return change._replace(say=f"{'Built a' if square in walls else 'Removed the'} wall at {name_of(square)}.")

    @action("Open a short cut", "Removes the one wall that saves the most steps.", "main")
    def short_cut(self, state: State) -> Change:
        wall = self.grid.best_short_cut()
        if wall is None:
            raise SettingError("No single wall would shorten the way by going.")
        return _edit(state, {"walls": as_rows(self.built - {wall})})._replace(
            say=f"Removed the wall at {name_of(wall)}."
        )

    @action("Clear the walls", "Leaves an empty room to build in, and starts again.")
    def clear_walls(self, state: State) -> Change:
        return Change({"walls": ()}, restart=True)

    @action(
        "Restore the maze", "Undoes your changes to the walls, the start and the goal.", "main",
        when=lambda lab: any(lab.values[key] != lab.settings[key].default for key in LAYOUT),
    )  # fmt: skip
    def restore(self, state: State) -> Change:
        return self._restored(state)

    def _restored(self, state: State) -> Change:
        return _edit(state, {key: self.settings[key].default for key in LAYOUT})

    def recipe(self, state: State) -> Recipe | None:
        if not self.walkable:
            return None
        settings = {"rate": self.lr, "discount": self.discount, "explore": self.explore, "seed": self.order_seed}
        world = {"leads_to": self.grid.leads_to, "start": self.grid.start, "goal": self.grid.goal}
        return Recipe(
            {**settings, **world, "q": state.q},
            epoch="""
                rng = np.random.default_rng([seed, epoch])
                q, path = train_walk(q, leads_to, start, goal, rate, discount, explore, rng)
            """,
            loss="mean_steps(q, leads_to, start, goal)",
            plot=f"""
                plt.imshow(q.max(axis=1).reshape({ROWS}, {COLUMNS}), origin="lower")
                plt.colorbar(label="value of the best move")
            """,
        )

    def predictions(self, state: State) -> Sheet:
        rows = [(X[square], Y[square], *state.q[square]) for square in np.flatnonzero(~self.grid.solid)]
        return Sheet(("column", "row", *(f"value of {move}" for move in MOVES)), rows)


def _edit(state: State, values: Values) -> Change:
    """The walker keeps what it has learned. Its last walk goes, since that may now cross a wall."""
    return Change(values, State(state.q, state.walks))
