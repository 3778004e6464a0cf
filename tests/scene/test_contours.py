import numpy as np
import pytest

from fogwalk.scene.contours import contours


def length(lines):
    return np.hypot(lines.x1 - lines.x0, lines.y1 - lines.y0).sum()


def test_a_cones_contours_are_whole_circles():
    x, y = np.linspace(-3, 3, 61), np.linspace(-2.5, 2.5, 40)
    lines = contours(x, y, np.hypot(x, y[:, None]), [1, 2])
    radii = np.hypot([lines.x0, lines.x1], [lines.y0, lines.y1])
    assert radii == pytest.approx(radii.round(), abs=0.005)
    assert length(lines) == pytest.approx(2 * np.pi * (1 + 2), rel=0.002)


def test_a_plane_is_cut_exactly_on_an_uneven_grid():
    x, y = np.array([0, 0.1, 0.7, 2]), np.array([0, 0.6, 1])
    lines = contours(x, y, x + 2 * y[:, None], [2], color="ink")
    assert lines.x0 + 2 * lines.y0 == pytest.approx(2)
    assert length(lines) == pytest.approx(5**0.5)
    assert lines.color == "ink"


@pytest.mark.parametrize("level", [-0.5, 0.5])
@pytest.mark.parametrize("sign", [-1, 1])
def test_the_branches_at_a_saddle_keep_to_their_own_quarters(level, sign):
    x = np.array([-1.0, 1.0])
    lines = contours(x, x, sign * x * x[:, None], [level])
    assert list(np.sign(lines.x0 * lines.x1)) == list(np.sign(lines.y0 * lines.y1)) == [1, 1]


@pytest.mark.parametrize("levels", [[], [0], [5]])
def test_flat_ground_has_no_contours(levels):
    assert len(contours(np.arange(3), np.arange(3), np.zeros((3, 3)), levels).x0) == 0
