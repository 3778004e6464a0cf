"""k-means on penguins whose species is hidden: learning with no labels."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from fogwalk.labs import (
    Change,
    Choice,
    Count,
    Curve,
    History,
    Lab,
    Metrics,
    Recipe,
    Rows,
    Seed,
    Sheet,
    Toggle,
    Touch,
    Verdict,
)  # fmt: skip
from fogwalk.labs.settings import Values
from fogwalk.models.arrays import Array
from fogwalk.scene import Block, Scene, number

from . import picture, working
from .challenges import CHALLENGES
from .colony import SPECIES, STARTS, Best, Colony, best_start, colony, first_centres
from .state import ASSIGNED, LETTERS, MOVED, State

LONGEST_TRAIL = 40
CLEARLY_WORSE = 1.05  # times the best loss found


class Clusters(Lab[State]):
    from fogwalk.models import kmeans

    id = "clusters"
    name = "Clusters"
    title = "Finding groups that nobody labelled"
    prompt = "Train until the centres stop moving, or drag one yourself. Then reveal the species."
    epoch_is = (
        "An epoch assigns each penguin to a centre, then moves the centres. "
        "The loss is the mean squared distance to the nearest centre."
    )
    substep_label = "Step through"
    challenges = CHALLENGES
    data_files = ("penguins.csv",)

    k = Count(
        "Groups (k)", 3, 1, len(LETTERS), "How many centres there are. The model cannot choose this.", place="main"
    )
    pair = Choice(
        "Features",
        {
            "flipper": "Bill length, flipper",
            "bill": "Bill length, bill depth",
            "mass": "Bill length, body mass",
            "depth": "Bill depth, flipper",
        },
        "The two measurements that the model is given.",
        place="main",
    )
    reveal = Toggle(
        "Reveal the species",
        False,
        "Shows you the true species. The model never sees them.",
        effect="view",
        place="main",
    )
    weight_seed = Seed("New start", "Puts the centres on other penguins, picked at random.", 28, place="main")
    standardise = Toggle(
        "Standardise the measurements", True, "Gives both the same spread, so that their units make no difference."
    )
    placed = Rows(
        "Starting centres",
        (),
        ((0, 1), (0, 1)),
        len(LETTERS),
        "Shares of the way across and up the plot.",
        key="centres",
    )

    @cached_property
    def birds(self) -> Colony:
        return colony(self.pair, self.standardise)

    def best(self, k: int) -> Best:
        return best_start(self.kmeans, self.birds, k)

    def nearest(self, state: State) -> Array:
        return self.kmeans.assign(self.birds.points, state.centres)

    def matched(self, state: State) -> float:
        """The share of penguins whose own species is the commonest in their group."""
        return float(self.birds.matches(self.nearest(state), self.k).mean())

    def settled(self, state: State) -> bool:
        return state.groups is not None and np.array_equal(state.groups, self.nearest(state))

    def start(self) -> State:
        centres = first_centres(self.kmeans, self.birds, self.k, self.weight_seed)
        if placed := self.placed[: self.k]:
            centres = np.concatenate([self.birds.at(np.array(placed)), centres[len(placed) :]])
        return State(centres, centres[None])

    def advance(self, state: State) -> State:
        centres = self.kmeans.train_epoch(self.birds.points, state.centres)
        still = np.array_equal(centres, state.centres)
        trail = state.trail if still else np.concatenate([state.trail[-LONGEST_TRAIL:], centres[None]])
        return State(centres, trail, self.nearest(state))

    def substep(self, state: State) -> tuple[State, bool]:
        if state.stage == ASSIGNED:
            return self.advance(state)._replace(stage=MOVED), True
        return state._replace(stage=ASSIGNED), False

    def measure(self, state: State) -> Metrics:
        return {"loss": self.kmeans.mean_loss(self.birds.points, state.centres)}

    def verdict(self, state: State, history: History) -> Verdict | None:
        if not self.settled(state):
            return None
        loss, best = history[-1].metrics["loss"], self.best(self.k)
        sizes = np.bincount(self.nearest(state), minlength=self.k)
        if sizes.all() and loss <= CLEARLY_WORSE * best.loss:
            return Verdict("converged", "Converged: no penguin changes group, so no centre moves.")
        why = (
            "no penguin changes group, so nothing will move again"
            if sizes.all()
            else f"no penguin is nearest to centre {LETTERS[sizes.argmin()]}, so it has nowhere to move"
        )
        message = (
            f"Stuck at a loss of {number(loss)}: {why}. The best of {STARTS} random starts reaches {number(best.loss)}."
        )
        return Verdict(
            "stuck", message, ("Use that start", Change({"weight_seed": best.seed, "centres": ()}, restart=True))
        )

    def draw(self, state: State, history: History) -> Scene:
        return picture.scene(self, state)

    def details(self, state: State, history: History) -> Sequence[Block]:
        return working.details(self, state)

    def curve(self, state: State, history: History) -> Curve:
        return Curve("mean distance²")

    def suggest(self, key: str, value: object) -> Values:
        return {"centres": ()} if key == "weight_seed" else {}

    def touch(self, state: State, touch: Touch) -> Change:
        if touch.handle != "centre" or touch.item >= self.k:
            return Change()
        centres = state.centres.copy()
        centres[touch.item] = self.birds.scaler.apply(np.array([touch.x, touch.y]))
        placed = tuple(Clusters.placed.clamp(*row, decimals=3) for row in self.birds.shares(centres))
        return Change({"centres": placed}, restart=True)

    def recipe(self, state: State) -> Recipe:
        units = ", standardised" if self.standardise else ""
        return Recipe(
            {"points": self.birds.points, "centres": state.centres},
            epoch="centres = train_epoch(points, centres)",
            loss="mean_loss(points, centres)",
            plot=f"""
                plt.scatter(*points.T, c=assign(points, centres))
                plt.scatter(*centres.T, c="red", marker="X", s=150)
                plt.xlabel("{self.birds.x.label}{units}")
                plt.ylabel("{self.birds.y.label}{units}")
            """,
        )

    def predictions(self, state: State) -> Sheet:
        birds = self.birds
        columns = {birds.x.label: birds.measured[:, 0], birds.y.label: birds.measured[:, 1]}
        columns["group"] = np.array(list(LETTERS))[self.nearest(state)]
        if self.reveal:
            columns["species"] = np.array(list(SPECIES.values()))[birds.species]
        return Sheet(list(columns), zip(*columns.values(), strict=True))
