import numpy as np
import pytest

from fogwalk.data.strokes import to_pixels

SEVEN = np.array([(0.2, 0.1, 1), (0.7, 0.1, 0), (0.4, 0.9, 0)])


def test_place_size_slant_and_speed_make_no_difference():
    moved = SEVEN * (0.2, 0.2, 1) + (0.7, 0.05, 0)
    slanted = SEVEN - np.outer(SEVEN[:, 1], (0.2, 0, 0))
    dawdled = np.insert(SEVEN, 1, [(0.21, 0.1, 0), (0.22, 0.1, 0), (0.23, 0.1, 0)], axis=0)
    for other in (moved, slanted, dawdled):
        assert to_pixels(other) == pytest.approx(to_pixels(SEVEN), abs=1)


def test_a_digit_fills_the_height_and_leaves_the_sides_clear():
    pixels = to_pixels(SEVEN).reshape(8, 8)
    assert pixels.any(axis=1).all()
    assert not pixels[:, [0, 7]].any()
    assert pixels[0].sum() > pixels[7].sum()


def test_no_ink_joins_one_stroke_to_the_next():
    bars = to_pixels(np.array([(0, 0, 1), (1, 0, 0), (0, 1, 1), (1, 1, 0)])).reshape(8, 8)
    assert bars.any(axis=1)[[0, 3, 4, 7]].tolist() == [True, False, False, True]


@pytest.mark.parametrize("points", [[], [(0.5, 0.5, 1)], [(0.5, 0.5, 0)] * 3, [(0, 0.5, 1), (1, 0.5, 0)]])
def test_nothing_a_dot_and_a_dash_still_give_pixels(points):
    pixels = to_pixels(np.array(points))
    assert pixels.shape == (64,)
    assert ((pixels >= 0) & (pixels <= 16)).all()
    assert pixels.any() == bool(points)
