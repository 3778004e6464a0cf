"""The leakage lab: three leaks flatter the score and their fixes stop it, while scaling early changes nothing."""

import numpy as np
import pytest
from sklearn.feature_selection import SelectKBest, f_classif

import fogwalk
from fogwalk.data import patients
from fogwalk.labs import Touch
from fogwalk.labs.leakage import leaks, studies
from fogwalk.models import screening


def trained(leak, seed=0, epochs=10, **settings):
    run = fogwalk.lab("leakage", leak=leak, data_seed=seed, weight_seed=seed, order_seed=seed, **settings)
    run.step(epochs)
    return run


def scores(leak, seed, **settings):
    run = trained(leak, seed, **settings)
    return run.lab.reported(run.state), run.lab.in_real_use(run.state)


def copies_flatter(seed):
    (reported, real), (honest, honest_real) = scores("copies", seed), scores("copies", seed, fixed=True)
    return reported > 0.9 and reported - max(real, honest) > 0.25 and abs(honest - honest_real) < 0.12


def the_future_flatters_and_harms(seed):
    (reported, real), (honest, honest_real) = scores("future", seed), scores("future", seed, fixed=True)
    return reported - honest > 0.15 and honest_real - real > 0.12 and abs(honest - honest_real) < 0.06


def choosing_flatters(seed):
    (reported, real), (honest, honest_real) = scores("choosing", seed), scores("choosing", seed, fixed=True)
    # Two standard errors of a score on 36 rows are 17 points.
    return reported - real > 0.2 and reported - honest > 0.15 and abs(honest - honest_real) < 0.17


def scaling_makes_no_difference(seed):
    return scores("scaling", seed) == pytest.approx(scores("scaling", seed, fixed=True), abs=0.01)


every_claim = pytest.mark.parametrize(
    "claim", [copies_flatter, the_future_flatters_and_harms, choosing_flatters, scaling_makes_no_difference]
)


@every_claim
def test_it_holds_at_the_defaults(claim):
    assert claim(0)


@pytest.mark.full
@every_claim
def test_it_holds_on_other_seeds(claim):
    assert sum(map(claim, range(1, 21))) >= 18


@pytest.mark.full
@pytest.mark.parametrize("leak", ["copies", "future", "choosing"])
def test_a_leak_flatters_every_time_and_its_fix_leaves_only_luck(leak):
    leaky, fixed = ([np.subtract(*scores(leak, seed, fixed=fix)) for seed in range(1, 21)] for fix in (False, True))
    assert min(leaky) > 0.1
    assert abs(np.mean(fixed)) < 0.04


def test_splitting_by_patient_leaves_no_row_on_both_sides():
    def share_with_a_copy(plan):
        seen = {row.tobytes() for row in plan.train.inputs}
        return np.mean([row.tobytes() in seen for row in plan.held.inputs])

    assert share_with_a_copy(studies.copies(0, 3, False).plan) == pytest.approx(1 - 0.3**2, abs=0.04)
    assert share_with_a_copy(studies.copies(0, 3, True).plan) == 0
    assert share_with_a_copy(studies.copies(0, 1, False).plan) == 0


def test_only_the_fixed_scaling_is_centred_on_the_training_rows():
    leaky, fixed = (trained("scaling", epochs=0, fixed=fix).lab.plan.train.inputs.mean(axis=0) for fix in (False, True))
    assert np.abs(fixed).max() < 1e-12 < np.abs(leaky).min()


def test_screening_agrees_with_numpy_and_scikit_learn():
    genes, returned = patients.noise(120, 200, np.random.default_rng(0))
    links = screening.links(genes, returned)
    assert links == pytest.approx(np.corrcoef(returned, genes.T)[0, 1:])
    theirs = SelectKBest(f_classif, k=20).fit(genes, returned).get_support(indices=True)
    assert sorted(screening.strongest(links, 20)) == theirs.tolist()


def test_real_use_stays_hidden_until_it_is_asked_for():
    run = trained("copies")
    assert run.scene().readouts[1].value == "?"
    run.apply(run.lab.touch(run.state, Touch("scores", "tap", 1, 50)))
    assert run.scene().readouts[1].value == f"{run.lab.in_real_use(run.state):.0%}"
    run.turn("leak", "future")
    assert run.scene().readouts[1].value == "?"


def test_only_the_column_from_the_future_can_be_tapped_out():
    run = trained("future", epochs=0)
    run.apply(run.lab.touch(run.state, Touch("leak", "tap", -10, 5.4)))
    assert run.lab.network.sizes == (6, 1)
    run.apply(run.lab.touch(run.state, Touch("leak", "tap", 10, 0.4)))
    assert run.lab.network.sizes == (5, 1)


@pytest.mark.parametrize("fixed", [False, True])
def test_dragging_the_cut_inward_keeps_more_genes(fixed):
    run = trained("choosing", epochs=0, fixed=fixed)
    handle = leaks.choosing(run.lab, run.state).marks[-1]
    run.apply(run.lab.touch(run.state, Touch("leak", "drag", handle.x - 1e-9, 0, "cut")))
    assert run.lab.kept == 20
    run.apply(run.lab.touch(run.state, Touch("leak", "drag", handle.x - 0.02, 0, "cut")))
    assert run.lab.kept > 20
