import ast

import numpy as np
import pytest

from fogwalk.labs.course import CHAPTER_OF, lab_class
from fogwalk.runs.code.exercises import EXERCISES, blank, exercises_of, mark
from fogwalk.runs.code.review import review
from fogwalk.runs.edited import files_of, functions_in, model_source
from fogwalk.runs.run import Run
from tests.runs.code.answers import ANSWERS, written

every_exercise = pytest.mark.parametrize("exercise", EXERCISES.values(), ids=list(EXERCISES))
GRADIENT = EXERCISES["write-mse-gradient"]


def marked(exercise, source, seed=0):
    return mark(exercise, {exercise.model: source}, np.random.default_rng(seed))


def check_answers(exercise, seed):
    answers = ANSWERS[exercise.id]
    for body in answers["right"]:
        result = marked(exercise, written(exercise, body), seed)
        assert result.passed, result.text
    for body, name in zip(answers["wrong"], answers["names"], strict=True):
        result = marked(exercise, written(exercise, body), seed)
        assert not result.passed, body
        assert name in result.text


def test_each_belongs_to_a_lab_that_runs_its_file():
    listed = [exercise for lab_id in CHAPTER_OF for exercise in exercises_of(lab_id)]
    assert len(listed) == len(EXERCISES) == len(ANSWERS) >= 8
    assert all(exercise.model in files_of(lab_class(exercise.lab)) and exercise.hints for exercise in listed)


@every_exercise
def test_right_answers_pass_and_wrong_ones_are_named(exercise):
    assert len(set(ANSWERS[exercise.id]["right"])) >= 2
    check_answers(exercise, 0)


@pytest.mark.full
@every_exercise
def test_marks_do_not_depend_on_luck(exercise):
    for seed in range(1, 60):
        check_answers(exercise, seed)


@every_exercise
def test_a_right_answer_trains_as_the_original_does(exercise):
    original = Run(lab_class(exercise.lab))
    original.step(2)
    for body in ANSWERS[exercise.id]["right"]:
        run, problems = review(lab_class(exercise.lab), {}, {exercise.model: written(exercise, body)})
        assert problems == []
        run.step(2)
        assert run.metrics == pytest.approx(original.metrics)


@every_exercise
def test_the_blank_changes_one_function_and_does_not_pass(exercise):
    source = model_source(exercise.model)
    emptied, line = blank(exercise, source)
    assert "Your turn" in emptied.splitlines()[line - 1]
    before, after = (functions_in(ast.parse(text)) for text in (source, emptied))
    assert [name for name in before if ast.dump(before[name]) != ast.dump(after[name])] == [exercise.function]
    assert blank(exercise, emptied) == (emptied, line)
    result = marked(exercise, emptied)
    assert not result.passed
    assert "Is a return missing?" in result.text
    assert not mark(exercise, {}).passed


@every_exercise
@pytest.mark.parametrize("body", ["return (1 +", "x = '''\n  oops", "pass\nreturn 1 1"])
def test_blanking_repairs_a_function_that_does_not_parse(exercise, body):
    broken = written(exercise, body).replace("\n    return 1 1", "\nreturn 1 1")
    assert blank(exercise, broken) == blank(exercise, model_source(exercise.model))


@every_exercise
def test_blanking_brings_back_a_deleted_function(exercise):
    source = model_source(exercise.model)
    deleted = source.replace(ast.get_source_segment(source, functions_in(ast.parse(source))[exercise.function]), "")
    assert "no longer has a function" in marked(exercise, deleted).text
    assert "Is a return missing?" in marked(exercise, blank(exercise, deleted)[0]).text


def test_blanking_keeps_other_edits_even_broken_ones():
    source = model_source("linear").replace("return w * x", "return w * (x  # mine")
    assert "return w * (x  # mine" in blank(GRADIENT, source)[0]


def test_an_unfinished_exercise_in_the_same_file_does_not_count():
    update = EXERCISES["write-update"]
    assert marked(update, blank(GRADIENT, written(update, ANSWERS[update.id]["right"][0]))[0]).passed


def test_a_wrong_answer_is_shown_numbers_that_check_out_by_hand():
    text = marked(GRADIENT, written(GRADIENT, "return np.mean((prediction - y) * x)")).text
    inputs, _, outcome = text.partition("With ")[2].partition(", yours gave ")
    case = eval(f"dict({inputs})")
    slope = np.mean(2 * (np.array(case["prediction"]) - case["y"]) * case["x"])
    assert outcome == f"{slope / 2:.6g}, but {slope:.6g} was expected."


def test_the_inputs_are_new_each_time():
    source = {"linear": written(GRADIENT, "return 1.0")}
    assert len({mark(GRADIENT, source).text for _ in range(3)}) > 1


def test_an_error_is_given_with_its_line():
    source = written(GRADIENT, "return np.mean(2 * eror * x)")
    line = source.splitlines().index("    return np.mean(2 * eror * x)") + 1
    assert marked(GRADIENT, source).text.startswith(f"Line {line}: Nothing is called eror")
