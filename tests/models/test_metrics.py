import numpy as np
import pytest
from sklearn import metrics as theirs
from sklearn.dummy import DummyClassifier, DummyRegressor

from fogwalk.models import metrics


@pytest.mark.parametrize("classes", [2, 10])
def test_class_scores_match_scikit_learn(classes):
    training, truth, guesses = np.random.default_rng(0).integers(0, classes, (3, 200))
    confusion = metrics.confusion_matrix(truth, guesses, classes)
    assert (confusion == theirs.confusion_matrix(truth, guesses)).all()
    assert metrics.accuracy(truth, guesses[:, None]) == theirs.accuracy_score(truth, guesses)
    for ours, score in ((metrics.precision, theirs.precision_score), (metrics.recall, theirs.recall_score)):
        assert [ours(confusion, c) for c in range(classes)] == pytest.approx(score(truth, guesses, average=None))
    assert metrics.baseline_accuracy(training, truth) == DummyClassifier().fit(training, training).score(truth, truth)


def test_rmse_matches_scikit_learn():
    training, truth, guesses = np.random.default_rng(0).normal(3, 2, (3, 50))
    assert metrics.rmse(truth, guesses[:, None]) == pytest.approx(theirs.root_mean_squared_error(truth, guesses))
    dumb = DummyRegressor().fit(training, training).predict(truth)
    assert metrics.baseline_rmse(training, truth) == pytest.approx(theirs.root_mean_squared_error(truth, dumb))


def test_a_model_that_raises_no_alarm_has_no_precision():
    truth = np.arange(100) == 0
    confusion = metrics.confusion_matrix(truth, np.zeros(100, bool), 2)
    assert (metrics.precision(confusion), metrics.recall(confusion)) == (None, 0)
    assert metrics.baseline_accuracy(truth, truth) == 0.99


@pytest.mark.parametrize(
    ("truth", "guesses", "message"),
    [([0, 1], [0], "2 right answers but 1"), ([], [], "no examples"), ([0, 0], [0, 2], "from 0 to 1")],
)
def test_bad_input_is_named(truth, guesses, message):
    with pytest.raises(ValueError, match=message):
        metrics.confusion_matrix(np.array(truth), np.array(guesses), 2)
