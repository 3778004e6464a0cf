import numpy as np
import pytest
from sklearn.cluster import KMeans

from fogwalk.labs.clusters.colony import colony
from fogwalk.models import kmeans


@pytest.mark.parametrize("k", [1, 2, 3, 6])
@pytest.mark.parametrize("epochs", [1, 3, 100])
def test_it_agrees_with_scikit_learn_on_the_penguins(k, epochs):
    points = colony("flipper", True).points
    rng = np.random.default_rng(k)
    # The measurements are rounded, so centres exactly on penguins leave ties, which either side may break its own way.
    first = kmeans.pick_centres(points, k, rng) + rng.normal(0, 1e-3, (k, 2))
    theirs = KMeans(k, init=first, n_init=1, max_iter=epochs, tol=0).fit(points)
    centres = kmeans.settle(points, first, epochs)
    assert centres == pytest.approx(theirs.cluster_centers_)
    assert kmeans.assign(points, centres).tolist() == theirs.labels_.tolist()
    assert kmeans.mean_loss(points, centres) == pytest.approx(theirs.inertia_ / len(points))


def test_the_loss_never_rises():
    rng = np.random.default_rng(0)
    points, centres = rng.normal(size=(200, 3)), 3 * rng.normal(size=(5, 3))
    for _ in range(30):
        before, centres = centres, kmeans.train_epoch(points, centres)
        assert kmeans.mean_loss(points, centres) <= kmeans.mean_loss(points, before)


def test_a_centre_with_no_points_stays_put():
    centres = kmeans.train_epoch(np.array([[0.0], [2.0]]), np.array([[0.0], [50.0]]))
    assert centres.tolist() == [[1], [50]]
