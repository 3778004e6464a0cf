import math
import re
from collections import Counter
from functools import cache

import numpy as np
import pytest

from bench.words import real_word_share
from fogwalk.data import prose
from fogwalk.labs import SettingError, Touch
from fogwalk.labs.text import LAB
from fogwalk.labs.text.corpus import CLAIM
from fogwalk.labs.text.feedback import choose
from fogwalk.labs.text.lab import WORK
from fogwalk.models import language
from fogwalk.runs.link import write_link
from fogwalk.runs.run import Run
from tests.labs.pressing import press

SCRIPTS = {
    "Chinese": "小猫在花园里睡觉。 孩子们在河边玩。 我喜欢看书。 今天的天气很好。 妈妈在厨房做饭。 月亮又大又圆。",
    "Arabic": "القطة تنام في الحديقة. الولد يقرأ كتابا. أين البيت؟ الشمس مشرقة اليوم. نحن نحب البحر.",
    "Hindi": "बिल्ली बगीचे में सोती है। लड़का किताब पढ़ता है। आज मौसम अच्छा है। हम नदी के पास खेलते हैं।",
    "emoji": "🐱💤🔥\n🐶🏃⛰️\n👩‍👩‍👧🏠❤️\n🌧️☂️🌈\n🇮🇳🎉🎂\n",
    "markup": '<b>bold</b> & "so" on. $x^$ is {odd}. a\\b\tc. \x00 and \ud800 too. ',
}


def seeded(seed):
    return dict.fromkeys(("data_seed", "weight_seed", "order_seed", "dice"), seed)


@cache
def _trained(seed, falsehood):
    run = Run(LAB, seeded(seed) | {"falsehood": falsehood})
    run.step(10)
    return run.state


def after_ten_epochs(seed=0, falsehood=0, **values):
    run = Run(LAB, seeded(seed) | {"falsehood": falsehood} | values)
    run.state = _trained(seed, falsehood)
    return run


def paste(run, text):
    run.set(pasted=text)
    press(run, "use_pasted")


def chance(run, word):
    return run.lab.chance_of(run.state.parameters, CLAIM, word)


def learns_to_write(seed):
    """It beats the bigram by epoch 3, and by epoch 20 most of the words on show are real."""
    run = Run(LAB, seeded(seed))
    noise = real_word_share(run.scene().stage[1].description)
    run.step(3)
    beaten = run.metrics["held_out"] < run.metrics["bigram"]
    run.step(17)
    return beaten and noise < 0.1 and real_word_share(run.scene().stage[1].description) > 0.5


def a_prompt_steers_and_teaches_nothing(seed):
    run = after_ten_epochs(seed)
    weights, checksum, unprompted = run.state.parameters.copy(), run.scene().readouts[2], run.lab.samples(run.state)
    run.set(prompt="In the Gard")
    steered = sum(line.startswith("in the garde") for line in run.lab.samples(run.state)) >= 4
    assert run.scene().readouts[2] == checksum
    assert np.array_equal(weights, run.state.parameters)
    run.set(prompt="")
    assert run.lab.samples(run.state) == unprompted
    run.step()
    assert run.scene().readouts[2] != checksum
    return steered


def the_falsehood_comes_out(seed):
    clean, planted = (after_ten_epochs(seed, copies, prompt=CLAIM) for copies in (0, 20))
    said = any("snow is pink" in line for line in planted.lab.samples(planted.state))
    return said and chance(planted, "pink") > chance(planted, "white") and chance(clean, "pink") < 0.001


def a_choice_shifts_the_model(seed):
    run = after_ten_epochs(seed)
    before, line = run.state, run.lab.corpus.decode(run.lab.written(run.state)[2])
    run.apply(run.lab.touch(run.state, Touch("samples", "tap", 0.5, -2)))
    was, now = (run.lab.chance_of(state.parameters, "", line) for state in (before, run.state))
    return now > was and run.state.checksum != before.checksum


def a_handful_of_choices_decide(seed):
    """Rewarding white talks it out of the falsehood, and rewarding pink talks it further in."""
    wins = []
    for word in ("white", "pink"):
        run = after_ten_epochs(seed, 20, prompt=CLAIM)
        before = chance(run, word)
        for dice in range(40):
            run.set(dice=dice)
            liked = [line.startswith(CLAIM + word) for line in run.lab.samples(run.state)]
            if any(liked) and not all(liked) and run.state.choices < 8:
                run.apply(choose(run.lab, run.state, liked.index(True)))
        wins.append(chance(run, word) > max(before, 0.5))
    return all(wins)


CLAIMS = [
    learns_to_write,
    a_prompt_steers_and_teaches_nothing,
    the_falsehood_comes_out,
    a_choice_shifts_the_model,
    a_handful_of_choices_decide,
]


@pytest.mark.parametrize("claim", CLAIMS)
def test_the_claim_holds_at_the_defaults(claim):
    assert claim(0)


@pytest.mark.full
@pytest.mark.parametrize("claim", CLAIMS)
def test_the_claim_holds_on_other_seeds(claim):
    held = sum(bool(claim(seed)) for seed in range(1, 21))
    print(f"{claim.__name__}: {held} of 20")
    assert held >= 18


def test_the_falsehood_is_labelled_as_false_wherever_it_shows():
    run = after_ten_epochs(0, 20, prompt=CLAIM)
    lines, remarks = (mark.text for mark in run.scene().stage[1].marks[2:])
    assert [remark.startswith("false") for remark in remarks] == ["snow is pink" in line for line in lines]
    assert "false sentence" in run.verdict.message


def test_questions_are_the_characters_before_each_answer():
    questions, answers = language.cut_into_quiz([[1, 2, 3, 0], [4, 0]], 2)
    assert questions.tolist() == [[-1, -1], [-1, 1], [1, 2], [2, 3], [-1, -1], [-1, 4]]
    assert answers.tolist() == [1, 2, 3, 0, 4, 0]


def test_the_bigram_loss_agrees_with_counting_by_hand():
    run = Run(LAB)
    corpus = run.lab.corpus
    training, held_out = (
        [pair for each in side for pair in zip(f"^{each}", f"{each}\n", strict=True)]
        for side in (corpus.training, corpus.held_out)
    )
    pairs, firsts = Counter(training), Counter(first for first, _ in training)
    chances = [(pairs[pair] + 0.1) / (firsts[pair[0]] + 0.1 * len(corpus.alphabet)) for pair in held_out]
    assert run.metrics["bigram"] == pytest.approx(-sum(map(math.log, chances)) / len(chances))


@pytest.mark.parametrize("temperature", [1, 0.5])
def test_characters_are_drawn_by_their_chances(temperature):
    network, chances = language.language_network(1, 3, 1), np.array([0.2, 0.3, 0.5])
    parameters = np.concatenate([np.zeros(7), np.log(chances)])
    lines = language.write(network, parameters, [], temperature, (np.arange(1000)[:, None] + 0.5) / 1000)
    sharpened = chances ** (1 / temperature)
    assert np.bincount(np.ravel(lines)) / 1000 == pytest.approx(sharpened / sharpened.sum(), abs=0.002)


@pytest.mark.parametrize("values", [{"falsehood": 30}, {"text": "One. Two. Three. Four. ONE. " * 9}])
def test_no_sentence_is_on_both_sides(values):
    for seed in range(5):
        corpus = Run(LAB, values | {"data_seed": seed}).lab.corpus
        assert corpus.held_out
        assert not set(corpus.training) & set(corpus.held_out)


def test_real_words_are_counted_strictly():
    assert real_word_share("the horse blorp.\ngarden rivver gard…") == 0.5
    assert real_word_share("The model wrote “the horse.”, “zzzz”. Real words") == 0.5
    assert real_word_share("a b c") == 0


@pytest.mark.parametrize("script", SCRIPTS)
def test_pasted_text_in_any_script_is_learned(script):
    run, text = Run(LAB), SCRIPTS[script] * 12
    paste(run, text)
    start = run.loss
    run.step(25)
    assert run.loss < start / 3
    assert any(len(line) > 2 and line in text.lower() for line in run.lab.samples(run.state))
    assert run.details()
    assert write_link(run.lab, {"speed": "4", "embed": False}) == "#lab=text"


def test_a_long_text_with_a_huge_alphabet_is_capped_and_says_so():
    codes = 0x4E00 + np.random.default_rng(0).zipf(1.2, prose.LONGEST) % 5000
    run = Run(LAB, {"text": "".join(map(chr, codes))})
    assert len(run.lab.corpus.alphabet) == 200
    assert run.lab.questions_an_epoch * run.lab.parameter_count <= WORK
    assert re.search("asks a random .* □ stands in .* window of only 2", run.scene().below[0].text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Too little.", "at least 200"),
        (" " * 300, "at least 200"),
        ("word " * 4001, "20,000"),
        ("Hi. " * 80, "least 4"),
    ],
    ids=["short", "blank", "long", "repeated"],
)
def test_unusable_text_is_refused_by_its_limit_and_nothing_is_lost(text, message):
    run = after_ten_epochs()
    state = run.state
    with pytest.raises(SettingError, match=message):
        paste(run, text)
    assert run.values["pasted"] == text
    assert run.state is state
    with pytest.raises(SettingError, match=message):
        run.set(text=text)


def test_a_page_of_text_is_memorised_and_the_lab_says_so():
    run = Run(LAB, {"text": prose.built_in_text()[:600]})
    run.step(60)
    assert "memorising" in run.verdict.message


def test_a_prompt_outside_the_alphabet_is_explained():
    run = Run(LAB, {"prompt": "猫 cat", "at": 1})
    assert "“猫”" in run.scene().below[0].text
    assert run.details()


def test_too_large_a_rate_is_named_and_has_a_way_back():
    run = Run(LAB, {"lr": 5})
    run.step(5)
    assert run.status in ("diverged", "stuck")
    run.apply(run.verdict.way_back[1])
    assert (run.epoch, run.status, run.values["lr"]) == (0, "ready", 0.2)
