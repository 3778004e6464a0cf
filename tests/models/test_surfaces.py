import numpy as np
import pytest

from fogwalk.models.nudge import check_gradient
from fogwalk.models.optimisers import OPTIMISERS, fresh_memory
from fogwalk.models.rolling import is_lost, roll
from fogwalk.models.surfaces import SURFACES

POINTS = np.random.default_rng(0).uniform(-3, 3, (2, 25))


def agrees(surface, point, gradient):
    return check_gradient(lambda at: surface.height(*at), point, gradient).agrees


@pytest.mark.parametrize("surface", SURFACES.values(), ids=SURFACES)
def test_the_gradient_agrees_with_a_nudge_and_a_planted_error_does_not(surface):
    for point, gradient in zip(POINTS.T, surface.gradient(*POINTS).T, strict=True):
        assert agrees(surface, point, gradient)
        assert not agrees(surface, point, gradient * [1, 1.01])


@pytest.mark.parametrize("optimiser", OPTIMISERS)
def test_balls_rolled_together_go_where_each_would_alone(optimiser):
    def end(ball):
        memory = fresh_memory(optimiser, ball)
        for _ in range(5):
            ball, memory = roll(SURFACES["valleys"], ball, memory, optimiser, 0.1, 0.8)
        return ball

    assert end(POINTS)[:, 7] == pytest.approx(end(POINTS[:, 7]))


def test_a_lost_ball_stays_where_it_fell_while_the_others_roll_on():
    balls = np.array([[3.0, 1.0], [-3.0, 0.0]])
    for _ in range(200):
        balls, _ = roll(SURFACES["saddle"], balls, balls, "descent", 1.5, 0)
    assert list(is_lost(balls)) == [True, False]
    assert np.isfinite(balls).all()
    assert balls[:, 1] == pytest.approx(0)
