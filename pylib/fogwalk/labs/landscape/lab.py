"""Two parameters make the loss a landscape, and two optimisers race down it."""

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
    Seed,
    Series,
    Toggle,
    Touch,
    Verdict,
    action,
)  # fmt: skip
from fogwalk.labs.settings import Values
from fogwalk.models.arrays import Array
from fogwalk.models.surfaces import Surface
from fogwalk.scene import Block, Scene

from . import picture, verdicts, working
from .challenges import CHALLENGES
from .ground import EDGE, Ground, ground_of
from .state import COLORS, PLAIN, RIVAL, RIVALS, State

GROUNDS = {"ravine": "Ravine", "bowl": "Bowl", "saddle": "Saddle", "valleys": "Several valleys", "banana": "Banana"}
STARTS = {
    "ravine": (-2.6, 1.8), "bowl": (-2.4, 1.8), "saddle": (-2.6, 0.02), "valleys": (0.8, 2.7), "banana": (-2.2, 2.4),
}  # fmt: skip
STEPS_AHEAD = 50
LONGEST_TRAIL = 300
NESTEROV_RATE = 0.06  # at the default rate it would fly out of the ravine
STILL = 0.01  # a ball is at rest when the slope under it and its last step are both smaller than this


def _racing(lab: "Landscape") -> bool:
    return not lab.hundred


def _shows_hill(lab: "Landscape") -> bool:
    return not (lab.hundred or lab.fog or lab.sliced)


class Landscape(Lab[State]):
    from fogwalk.models import rolling  # noqa: I001 (the Code view opens on the first)
    from fogwalk.models import optimisers, surfaces

    id = "landscape"
    name = "Landscape"
    title = "Training is a walk downhill in fog"
    prompt = "Tap the map to drop two balls, then train to race them. Move a slider and the path ahead bends."
    epoch_is = (
        "A formula stands in for the data here, so an epoch is just one step. "
        "The loss is the height of the plain-descent ball."
    )
    challenges = CHALLENGES

    ground_name = Choice("Landscape", GROUNDS, "The shape of the loss.", key="surface", place="main")
    lr = Number(
        "Learning rate", 0.09, 0.001, 2, "How far each step goes for a given slope.",
        log=True, effect="live", place="main",
    )  # fmt: skip
    beta = Number(
        "Momentum β", 0.5, 0, 0.99, "The share of its speed that the orange ball keeps from step to step.",
        step=0.01, effect="live", place="main", when=lambda lab: lab.rival != "rmsprop",
    )  # fmt: skip
    rival = Choice(
        "Race against", RIVALS | {"momentum": "Momentum"}, "The optimiser that moves the orange ball.", group="Race"
    )
    x = Number("Starting x", -2.6, -EDGE, EDGE, "Where the balls are dropped.", step=0.05, group="Race", when=_racing)
    y = Number("Starting y", 1.8, -EDGE, EDGE, "Where the balls are dropped.", step=0.05, group="Race", when=_racing)
    ahead = Toggle(
        "Look ahead", True, f"Show where the next {STEPS_AHEAD} steps would lead.", effect="view", group="View"
    )
    turn = Number(
        "Turn", -60, -180, 180, "Walk round the hill, in degrees.",
        step=5, effect="view", group="View", when=_shows_hill,
    )  # fmt: skip
    tilt = Number(
        "Tilt", 45, 10, 55, "How steeply you look down on the hill, in degrees.",
        step=1, effect="view", group="View", when=_shows_hill,
    )  # fmt: skip
    fog = Toggle("Fog", False, "Show only the ground underfoot.", effect="view", place="hidden")
    sliced = Toggle("Slice", False, "Cut the ground along the gradient.", key="slice", effect="view", place="hidden")
    hundred = Toggle("A hundred starts", False, "Drop balls all over the map.", place="hidden")
    start_seed = Seed("New starts", "Scatter the hundred balls afresh.", place="main", when=lambda lab: lab.hundred)

    @cached_property
    def surface(self) -> Surface:
        return self.surfaces.SURFACES[self.ground_name]

    @cached_property
    def ground(self) -> Ground:
        return ground_of(self.surface)

    @cached_property
    def names(self) -> tuple[str, str]:
        return "plain descent", RIVALS[self.rival]

    @cached_property
    def starts(self) -> Array:
        if not self.hundred:
            return np.array([[self.x], [self.y]], float)
        # One ball in each square of a ten by ten grid, so that every part of the map gets its share.
        within = np.random.default_rng(self.start_seed).uniform(0.3, 0.7, (2, 100))
        return (np.indices((10, 10)).reshape(2, 100) + within) * (EDGE / 5) - EDGE

    def loss_of(self, balls: Array) -> float:
        return float(np.mean(self.surface.height(*balls)))

    def lost(self, state: State) -> list[bool]:
        """For each racer: has its ball, or have most of its hundred, flown off?"""
        return [bool(self.rolling.is_lost(balls).mean() > 0.5) for balls in state.now]

    def start(self) -> State:
        return State(np.array([[self.starts, self.starts]]), self.optimisers.fresh_memory(self.rival, self.starts))

    def _roll(self, balls: Sequence[Array] | Array, memory: Array) -> tuple[tuple[Array, Array], Array]:
        plain, _ = self.rolling.roll(self.surface, balls[PLAIN], memory, "descent", self.lr, self.beta)
        rival, memory = self.rolling.roll(self.surface, balls[RIVAL], memory, self.rival, self.lr, self.beta)
        return (plain, rival), memory

    def path_ahead(self, state: State) -> Array:
        """The trail that training would lay from here, if no setting changed."""
        path, memory = [tuple(state.now)], state.memory
        for _ in range(STEPS_AHEAD):
            balls, memory = self._roll(path[-1], memory)
            path.append(balls)
        return np.array(path)

    def advance(self, state: State) -> State:
        balls, memory = self._roll(state.now, state.memory)
        trail = np.concatenate([state.trail[-(2 if self.hundred else LONGEST_TRAIL) :], [balls]])
        steps, settled, hops = state.steps + 1, [], []
        for racer, now in enumerate(balls):
            move, last_move = now - state.now[racer], state.now[racer] - trail[-3:][0, racer]
            still = np.maximum(np.hypot(*move), np.hypot(*self.surface.gradient(*now))) < STILL
            at_rest = (still | self.rolling.is_lost(now)).all()
            undone = np.sum(move * last_move) < -0.995 * np.sum(last_move**2)
            settled.append((state.settled[racer] or steps) if at_rest else 0)
            hops.append(state.hops[racer] + 1 if undone else 0)
        return State(trail, memory, steps, tuple(settled), tuple(hops))

    def measure(self, state: State) -> Metrics:
        return {"loss": self.loss_of(state.now[PLAIN]), "rival": self.loss_of(state.now[RIVAL])}

    def verdict(self, state: State, history: History) -> Verdict | None:
        return verdicts.verdict(self, state)

    def draw(self, state: State, history: History) -> Scene:
        return picture.scene(self, state)

    def details(self, state: State, history: History) -> Sequence[Block]:
        return working.details(self, state)

    def curve(self, state: State, history: History) -> Curve:
        series = Series("loss", self.names[PLAIN], COLORS[PLAIN]), Series("rival", self.names[RIVAL], COLORS[RIVAL])
        return Curve("average loss" if self.hundred else "loss", series, log=self.ground_name != "valleys")

    def recipe(self, state: State) -> Recipe:
        settings = {"ground": self.ground_name, "optimiser": self.rival, "rate": self.lr, "beta": self.beta}
        return Recipe(
            settings | {"plain": state.now[PLAIN], "rival": state.now[RIVAL], "memory": state.memory},
            setup="surface = SURFACES[ground]\ntrail = [(plain, rival)]",
            epoch="""
                plain, _ = roll(surface, plain, memory, "descent", rate, beta)
                rival, memory = roll(surface, rival, memory, optimiser, rate, beta)
                trail.append((plain, rival))
            """,
            loss="surface.height(*plain).mean()",
            plot="""
                grid = np.meshgrid(np.linspace(-3, 3, 100), np.linspace(-3, 3, 100))
                plt.contour(*grid, surface.height(*grid), 20, colors="lightgrey")
                for racer, name in enumerate(["descent", optimiser]):
                    path = np.array(trail)[:, racer]
                    plt.plot(path[:, 0], path[:, 1], f"C{racer}.-")[0].set_label(name)
                plt.xlabel("parameter x")
                plt.ylabel("parameter y")
                plt.legend()
            """,
        )

    def suggest(self, key: str, value: object) -> Values:
        if key == "rival" and value == "nesterov":
            return {"lr": min(self.lr, NESTEROV_RATE)}
        return dict(zip("xy", STARTS[str(value)], strict=True)) if key == "surface" else {}

    def touch(self, state: State, touch: Touch) -> Change:
        if touch.handle == "turn":
            return Change({"turn": Landscape.turn.clamp(touch.x * picture.DEGREES_PER_UNIT, 0)})
        return Change({"x": Landscape.x.clamp(touch.x), "y": Landscape.y.clamp(touch.y)}, restart=True)

    @action("Slice it", "Cut the ground along the gradient.", "main", when=_shows_hill)
    def show_slice(self, state: State) -> Change:
        return Change({"slice": True})

    @action("Show the hill", "Go back to the 3-D view.", "main", when=lambda lab: lab.sliced and lab.clear)
    def show_hill(self, state: State) -> Change:
        return Change({"slice": False})

    @action("Bring in the fog", "See only what the balls can feel.", "main", when=lambda lab: lab.clear)
    def add_fog(self, state: State) -> Change:
        return Change({"fog": True})

    @action("Lift the fog", "See the whole landscape again.", "main", when=lambda lab: lab.fog and not lab.hundred)
    def lift_fog(self, state: State) -> Change:
        return Change({"fog": False})

    @action("A hundred starts", "Drop balls all over a landscape with more than one valley.", "main", when=_racing)
    def drop_hundred(self, state: State) -> Change:
        valleys = {"surface": "valleys", **self.suggest("surface", "valleys")}
        return Change({"hundred": True, **(valleys if len(self.surface.hollows) == 1 else {})})

    @action("Back to two balls", "Race from a single start.", "main", when=lambda lab: lab.hundred)
    def drop_two(self, state: State) -> Change:
        return Change({"hundred": False})

    @property
    def clear(self) -> bool:
        return not (self.fog or self.hundred)
