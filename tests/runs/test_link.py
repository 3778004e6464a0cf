from hypothesis import given, settings
from hypothesis import strategies as st

from fogwalk.labs.course import lab_class
from fogwalk.runs.link import read_link, write_link
from fogwalk.runs.run import Run


def test_defaults_are_left_out_and_keys_are_readable():
    run = Run(lab_class("houses"), {"lr": 0.5, "w": 150, "sales": [(1, 200), (2.5, 300)]})
    assert write_link(run.lab, {"speed": "max", "embed": False}) == "#lab=houses&lr=0.5&sales=1,200;2.5,300&speed=max"


def test_each_problem_is_named_and_the_rest_applies():
    link = read_link("#lab=houses&lr=0,5&colour=red&w=100&speed=warp&loss=MAE")
    assert (link.values["w"], link.values["lr"], link.values["loss"]) == (100, 0.1, "mae")
    assert [word in problem for word, problem in zip(("“0,5”", "“colour”", "“warp”"), link.problems, strict=True)] == [
        True
    ] * 3


def test_an_unknown_lab_or_a_huge_link_opens_the_first_lab():
    assert "“nope”" in read_link("#lab=nope").problems[0]
    assert read_link("#lab=houses&sales=" + "1,1;" * 100_000).problems == ["It is longer than 100,000 characters."]


@settings(derandomize=True, database=None, deadline=None)
@given(st.dictionaries(st.sampled_from(["lr", "w", "sales", "loss", "frozen", "speed", "%", ""]), st.text()))
def test_any_link_gives_settings_that_run(pairs):
    link = read_link("#lab=houses&" + "&".join(f"{key}={value}" for key, value in pairs.items()))
    assert Run(lab_class(link.lab), link.values).scene().stage
