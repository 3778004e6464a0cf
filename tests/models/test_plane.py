import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier

from fogwalk.models import plane


def draw(name, count=4000, noise=0.0, seed=0, **options):
    return plane.PLANE_SETS[name].generate(np.random.default_rng(seed), count, noise, **options)


@pytest.mark.parametrize("name", plane.PLANE_SETS)
def test_every_set_is_seeded_shuffled_and_in_the_picture(name):
    x, y = draw(name, 501)
    assert (x.shape, y.shape) == ((501, 2), (501,))
    assert y.dtype.kind == ("f" if plane.PLANE_SETS[name].regression else "i")
    assert np.mean(np.abs(x) <= plane.EXTENT) > 0.99
    assert abs(y[:250].mean() - y[250:].mean()) < 0.2
    np.testing.assert_equal(draw(name, 501), (x, y))
    assert (draw(name, 501, seed=1).x != x).any()
    assert draw(name, 1).x.shape == (1, 2)


def test_circle_is_a_disc_in_a_ring():
    x, y = draw("circle")
    radius = np.hypot(*x.T)
    assert y.sum() == 2000
    assert np.quantile(radius[y == 1], [0, 0.5, 1]) == pytest.approx([0, 1.25, 2.5], abs=0.06)
    assert np.quantile(radius[y == 0], [0, 0.5, 1]) == pytest.approx([3.5, 4.25, 5], abs=0.06)


def test_xor_has_a_gap_along_the_axes():
    x, y = draw("xor")
    assert (y == (x[:, 0] * x[:, 1] > 0)).all()
    assert [np.abs(x).min(), np.abs(x).max()] == pytest.approx([0.3, 5.3], abs=0.01)


@pytest.mark.parametrize("name", ["circle", "xor", "reg-plane", "reg-gauss"])
def test_noise_changes_the_answers_and_not_the_places(name):
    clean, noisy = draw(name), draw(name, noise=0.5)
    assert (clean.x == noisy.x).all()
    assert np.mean(clean.y != noisy.y) > 0.1


@pytest.mark.parametrize(("noise", "variance"), [(0, 0.5), (0.5, 4)])
def test_gauss_has_playgrounds_centres_and_variance(noise, variance):
    x, y = draw("gauss", noise=noise)
    for label, centre in ((1, 2), (0, -2)):
        assert x[y == label].mean(axis=0) == pytest.approx([centre] * 2, abs=0.15)
        assert x[y == label].var(axis=0) == pytest.approx([variance] * 2, rel=0.1)


def test_spiral_arms_wind_one_and_three_quarter_turns():
    x, y = draw("spiral", 500)
    radius = np.hypot(*x.T)
    assert np.sort(radius[y == 1]) == pytest.approx(np.arange(250) / 50)
    angle = 0.7 * np.pi * radius + np.pi * (y == 0)
    assert x == pytest.approx(np.column_stack([radius * np.sin(angle), radius * np.cos(angle)]))
    assert np.abs(draw("spiral", 500, 0.4).x - x).max() == pytest.approx(0.4, abs=0.01)


def test_the_plane_and_its_noise():
    x, y = draw("reg-plane")
    assert y == pytest.approx((x[:, 0] + x[:, 1]) / 10)
    assert np.std(draw("reg-plane", noise=0.5).y - y) == pytest.approx(np.sqrt(6) / 10, rel=0.05)


def test_the_six_cones():
    x, y = draw("reg-gauss")
    expected = np.zeros(len(y))
    for across, up, sign in [(-4, 2.5, 1), (0, 2.5, -1), (4, 2.5, 1), (-4, -2.5, -1), (0, -2.5, 1), (4, -2.5, -1)]:
        distance = np.linalg.norm(x - (across, up), axis=1)
        expected[distance < 2] = sign * (1 - distance[distance < 2] / 2)
    assert y == pytest.approx(expected)


def test_moons_are_apart_but_no_line_parts_them():
    training, fresh = draw("moons", 500), draw("moons", 500, seed=1)
    assert KNeighborsClassifier().fit(*training).score(*fresh) > 0.99
    assert LogisticRegression().fit(*training).score(*fresh) < 0.93


@pytest.mark.parametrize("name", ["blobs", "spiral"])
@pytest.mark.parametrize("classes", [2, 3, 10])
def test_many_classes_are_even_and_can_be_told_apart(name, classes):
    x, y = draw(name, 600, classes=classes)
    assert np.bincount(y).tolist() == [600 // classes] * classes
    assert KNeighborsClassifier(1).fit(x[:450], y[:450]).score(x[450:], y[450:]) > 0.85
    with pytest.raises(ValueError, match="from 2 to 10"):
        draw(name, classes=11)


def test_the_seven_features():
    assert plane.features(np.array([[2.0, -3.0]]), list(plane.FEATURES)) == pytest.approx(
        np.array([[2, -3, 4, 9, -6, np.sin(2), np.sin(-3)]])
    )
    with pytest.raises(ValueError, match="at least one"):
        plane.features(np.zeros((1, 2)), [])
