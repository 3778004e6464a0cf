import numpy as np
import pytest
from matplotlib.path import Path
from sklearn.metrics.cluster import contingency_matrix

from fogwalk.labs import Touch
from fogwalk.labs.clusters import LAB
from fogwalk.labs.clusters.colony import AXES, PAIRS, SPECIES, colony
from fogwalk.labs.clusters.picture import FRAME
from fogwalk.labs.clusters.territory import territory
from fogwalk.runs.run import Run

DEFAULT_SEED = LAB.weight_seed.default


def settled(**values):
    run = Run(LAB, values)
    while run.status == "ready":
        run.step()
        assert run.epoch < 100
    return run


def purity(run):
    table = contingency_matrix(run.lab.birds.species, run.lab.nearest(run.state))
    return table.max(axis=0).sum() / table.sum()


def finds_the_species(seed):
    run = settled(weight_seed=seed)
    return run.status == "converged" and purity(run) > 0.95


def two_centres_in_the_top_cloud_get_stuck(seed):
    rng, run = np.random.default_rng(seed), Run(LAB, {"pair": "depth"})
    places = [*rng.uniform((13.5, 208), (16.5, 228), (2, 2)), rng.uniform((17.5, 185), (19.5, 198))]
    for item, (x, y) in enumerate(places):
        run.apply(run.lab.touch(run.state, Touch("map", "drag", x, y, "centre", item)))
    run.step(30)
    return run.status == "stuck" and np.sum(run.lab.birds.scaler.undo(run.state.centres)[:, 1] > 205) == 2


def raw_grams_drown_the_bill(seed):
    raw, fair = (settled(pair="mass", standardise=on, weight_seed=seed) for on in (False, True))
    mass, centres = raw.lab.birds.points[:, 1], raw.state.centres[:, 1]
    by_mass_alone = np.abs(mass[:, None] - centres).argmin(axis=1)
    return np.mean(by_mass_alone == raw.lab.nearest(raw.state)) > 0.98 and purity(fair) > purity(raw) + 0.15


def more_groups_lower_the_loss(seed):
    return settled(k=5, weight_seed=seed).loss < settled(weight_seed=seed).loss


every_claim = pytest.mark.parametrize(
    "claim",
    [finds_the_species, two_centres_in_the_top_cloud_get_stuck, raw_grams_drown_the_bill, more_groups_lower_the_loss],
)


@every_claim
def test_a_claim_holds_at_the_defaults(claim):
    assert claim(DEFAULT_SEED)


@pytest.mark.full
@every_claim
def test_a_claim_holds_on_other_seeds(claim):
    assert sum(claim(seed) for seed in range(100, 120)) >= 18


def test_each_of_ten_presses_moves_a_centre_visibly():
    run = Run(LAB)
    for _ in range(10):
        before = run.state.centres
        run.step()
        assert np.abs(run.state.centres - before).max() > 0.1


def test_the_lessons_bad_start_splits_the_gentoos_and_has_a_way_back():
    run = settled(weight_seed=0)
    assert run.status == "stuck"
    commonest = run.lab.birds.census(run.lab.nearest(run.state), 3).argmax(axis=1)
    assert commonest.tolist().count(list(SPECIES).index("Gentoo")) == 2
    run.apply(run.verdict.way_back[1])
    run.step(40)
    assert run.status == "converged"


def test_the_elbow_bends_most_at_two_groups():
    lab = Run(LAB).lab
    losses = [lab.best(k).loss for k in range(1, 7)]
    assert np.all(np.diff(losses) < 0)
    assert np.diff(losses, 2).argmax() == 0


def test_only_the_learner_reveals_the_species_and_training_ignores_it():
    run = settled()

    def shown():
        return repr((run.scene(), run.details(), run.verdict, list(run.lab.predictions(run.state).rows)))

    assert not any(name in shown() for name in SPECIES.values())
    run.set(reveal=True)
    assert all(name in shown() for name in SPECIES.values())
    assert run.lab.matched(run.state) == pytest.approx(purity(run))
    assert np.array_equal(settled(reveal=True).state.centres, run.state.centres)


def test_assigning_leaves_the_centres_and_moving_ends_the_epoch():
    run = Run(LAB)
    first = run.state.centres
    run.substep()
    assert run.epoch == 0
    assert np.array_equal(run.state.centres, first)
    run.substep()
    assert run.epoch == 1
    assert not np.array_equal(run.state.centres, first)


def test_a_drag_moves_one_centre_and_a_new_start_forgets_it():
    run = settled()
    expected = run.lab.birds.scaler.undo(run.state.centres)
    expected[1] = 35, 220
    run.apply(run.lab.touch(run.state, Touch("map", "drag", 35, 220, "centre", 1)))
    assert run.lab.birds.scaler.undo(run.state.centres) == pytest.approx(expected, abs=0.05)
    run.turn("weight_seed", 5)
    assert np.array_equal(run.state.centres, Run(LAB, {"weight_seed": 5}).state.centres)


def test_a_centre_with_no_penguins_is_named():
    run = settled(centres="0.3,0.3;0.6,0.7;0,1")
    assert "centre C" in run.verdict.message


@pytest.mark.parametrize("standardise", [True, False])
def test_each_penguin_stands_on_its_own_centres_territory(standardise):
    run = Run(LAB, {"k": 6, "standardise": standardise})
    run.step(2)
    birds = run.lab.birds
    for group in range(6):
        inside = Path(territory(run.state.centres, group, birds.at(FRAME))).contains_points(birds.points)
        assert np.array_equal(inside, run.lab.nearest(run.state) == group)


@pytest.mark.parametrize("pair", PAIRS)
def test_every_measured_penguin_is_on_the_plot(pair):
    measured = colony(pair, True).measured
    assert len(measured) == 342
    for column, name in zip(measured.T, PAIRS[pair], strict=True):
        assert AXES[name].low < column.min() < column.max() < AXES[name].high
