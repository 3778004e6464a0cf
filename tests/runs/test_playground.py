"""TensorFlow Playground's links open the same experiment."""

import subprocess
import sys

import pytest

from fogwalk.labs import SettingError
from fogwalk.labs.course import FIRST_LAB, lab_class
from fogwalk.labs.network import playground as translation
from fogwalk.publish.places import PACKAGE
from fogwalk.publish.runtime.imports import needs_of
from fogwalk.runs import playground
from fogwalk.runs.link import linked_lab, read_link
from fogwalk.runs.run import Run

# Every key that Playground writes for its default experiment, but for the seed.
DEFAULT = (
    "#activation=tanh&batchSize=10&dataset=circle&regDataset=reg-plane&learningRate=0.03&regularizationRate=0&noise=0"
    "&networkShape=4,2&showTestData=false&discretize=false&percTrainData=50&x=true&y=true&xTimesY=false"
    "&xSquared=false&ySquared=false&cosX=false&sinX=false&cosY=false&sinY=false&collectStats=false"
    "&problem=classification&initZero=false&hideText=false"
)


def changes(fragment):
    link = read_link(fragment)
    assert link.lab == "network"
    defaults = lab_class("network").defaults()
    return {key: value for key, value in link.values.items() if value != defaults[key]}, " ".join(link.problems)


def test_playgrounds_default_is_the_labs_default():
    assert changes(DEFAULT) == ({}, "")


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("dataset=spiral&noise=35&percTrainData=80", {"data": "spiral", "noise": 35, "train": 80}),
        ("activation=relu&batchSize=30&learningRate=0.00001", {"activation": "relu", "batch": 30, "lr": 1e-5}),
        ("problem=regression&dataset=xor", {"data": "reg-plane"}),
        ("problem=regression&regDataset=reg-gauss", {"data": "reg-gauss"}),
        ("regularization=L1&regularizationRate=10", {"penalty": "l1", "strength": 10}),
        ("regularization=L2", {}),
        ("networkShape=", {"layers": ()}),
        ("networkShape=8,8,8,8,8,8&learningRate=", {"layers": (8,) * 6}),
        ("x=false&xSquared=true&xTimesY=true&sinY=true", {"x1": False, "x1sq": True, "x1x2": True, "sin2": True}),
        ("showTestData=true&discretize=true&initZero=true", {"held_out": True, "hard": True, "start": "zero"}),
        ("noise_hide=false", {}),
    ],
)
def test_each_setting_is_carried_over(keys, expected):
    assert changes(f"{DEFAULT}&{keys}") == (expected, "")


def test_whatever_is_not_carried_over_is_named_and_the_rest_applies():
    values, problems = changes("#dataset=xor&seed=0.12345&activation=elu&noise_hide=true&tutorial=intro&cosX=true")
    assert values == {"data": "xor", "data_seed": 12345, "weight_seed": 12345}
    assert all(word in problems for word in ("seed", "elu", "noise", "tutorial", "cosX"))


def test_the_pages_own_keys_still_apply():
    assert read_link("#dataset=xor").page == {"speed": "60", "embed": False}
    link = read_link("#dataset=xor&speed=max&embed=1")
    assert (link.page, link.problems) == ({"speed": "max", "embed": True}, [])


def test_only_a_link_with_no_lab_is_playgrounds():
    assert linked_lab("#lr=0.5") == linked_lab("") == FIRST_LAB
    assert linked_lab("#lab=houses&noise=5") == "houses"
    assert "dataset" in read_link("#lab=network&dataset=xor").problems[0]
    assert playground.KEYS == translation.KEYS


def test_recognising_one_does_not_load_the_lab():
    code = "import sys; from fogwalk.runs.link import linked_lab as f; print(f('#x=true'), *sys.modules)"
    ran = subprocess.run([sys.executable, "-c", code], cwd=PACKAGE.parent, capture_output=True, text=True, check=True)
    assert ran.stdout.startswith("network ")
    assert "fogwalk.labs.network" not in ran.stdout
    assert not [path for path in needs_of(["fogwalk.runs.link"]).ours if path.parent.name == "network"]


def test_a_pasted_address_does_what_the_fragment_does():
    fragment = f"{DEFAULT}&dataset=gauss&networkShape=3&seed=0.5&hideText=true"
    run = Run(lab_class("network"), {"optimiser": "adam", "dropout": 0.5})
    run.turn("playground", f" https://playground.tensorflow.org/{fragment} ")
    link = read_link(fragment)
    assert {key: run.values[key] for key in link.values} == link.values
    assert run.scene().below[0].text == " ".join(link.problems)
    with pytest.raises(SettingError, match="no Playground settings"):
        run.turn("playground", "https://playground.tensorflow.org/")
    run.turn("lr", 0.1)
    assert (run.lab.data, run.scene().below) == ("gauss", [])
