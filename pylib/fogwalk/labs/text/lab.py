"""A small language model: pre-training, prompting and feedback."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from fogwalk.data import prose
from fogwalk.labs import (
    Change,
    Count,
    Curve,
    History,
    Lab,
    Metrics,
    Number,
    Recipe,
    Seed,
    Series,
    SettingError,
    Sheet,
    Text,
    Toggle,
    Touch,
    Verdict,
    action,
)  # fmt: skip
from fogwalk.labs.settings import Values
from fogwalk.models.arrays import Array
from fogwalk.models.language import Quiz
from fogwalk.models.network import Network
from fogwalk.scene import Block, Line, Readout, Scene, number

from . import exports, feedback, quiz_picture, samples_picture, working
from .challenges import CHALLENGES
from .corpus import CLAIM, FALSEHOOD, Corpus, corpus_of
from .state import State

HIDDEN = 96
MOST_INPUTS = 400  # a large alphabet gets a shorter window
WORK = 190_000_000  # parameters × questions in one epoch: more would hold up the page
SCORED = 1000  # questions, at the most, behind each loss
LINES = 6
LINE_LENGTH = 42
OWN = "Your own text"


class OwnText(Text):
    def parse(self, raw: object) -> str:
        if isinstance(raw, str) and raw and (problem := prose.problem_with(raw)):
            raise SettingError(problem)
        return super().parse(raw)


class NextCharacter(Lab[State]):
    from fogwalk.models import language, network, starts, training  # isort: skip

    id = "text"
    name = "Text"
    title = "A chatbot begins by guessing what comes next"
    prompt = "Train, and watch noise turn into words. Then type a prompt, or tap the line that you like best."
    epoch_is = (
        "An epoch is one pass over the questions, or a random share if your own text is long. "
        "The loss is the average surprise at the right answer."
    )
    challenges = CHALLENGES
    data_files = (prose.FILE,)
    last_written: tuple[State, list[list[int]]] | None = None

    opening = Text(
        "Prompt (type, then press Enter)", "", 500, "The model carries on from here.",
        key="prompt", effect="view", place="main",
    )  # fmt: skip
    temperature = Number(
        "Temperature", 0.7, 0.1, 2, "Low sticks to the likeliest character. High gives long shots a chance.",
        step=0.05, effect="view", place="main",
    )  # fmt: skip
    dice = Seed("Write again", "New lines from the same model.", effect="view", place="main")
    sentence = Seed(
        "Next sentence", "Cut up another sentence of the text.", effect="view", place="main",
        when=lambda lab: not lab.opening,
    )  # fmt: skip
    at = Count("Question", 0, 0, 99, "Which one is picked out; 0 leaves it to the lab.", effect="view", place="hidden")
    false_copies = Count(
        "Plant a falsehood", 0, 0, 30, f"How many copies of the false sentence “{FALSEHOOD}” to add to the text.",
        key="falsehood", when=lambda lab: not lab.own_text,
    )  # fmt: skip
    most_seen = Count("Window", 8, 1, 10, "How many of the latest characters the model sees.", key="window")
    lr = Number("Learning rate", 0.2, 0.005, 5, "How far each step goes for a given slope.", log=True, effect="live")
    data_seed = Seed("New data", "Hold out different sentences.")
    weight_seed = Seed("New weights", "Start from different random weights.")
    order_seed = Seed("New order", "Ask the questions in a different order.")
    # The box is apart from the text in use, so that a refusal costs neither what was pasted nor what was learned.
    pasted = Text(
        f"Paste {prose.SHORTEST} to {prose.LONGEST:,} characters, in any script", "", 5_000_000,
        "It stays on this device, and out of the link.", lines=6, effect="view", linked=False, group=OWN,
    )  # fmt: skip
    text = OwnText("Text in use", "", prose.LONGEST, "Learned from, if given.", place="hidden", linked=False)
    built_in = Toggle(
        "Use the built-in text instead", False, "Your text is kept.", group=OWN, when=lambda lab: bool(lab.text)
    )

    @property
    def own_text(self) -> str:
        return "" if self.built_in else self.text

    @cached_property
    def corpus(self) -> Corpus:
        return corpus_of(self.own_text, self.data_seed, 0 if self.own_text else self.false_copies)

    @property
    def window(self) -> int:
        return min(self.most_seen, MOST_INPUTS // len(self.corpus.alphabet))

    @cached_property
    def design(self) -> Network:
        return self.language.language_network(self.window, len(self.corpus.alphabet), HIDDEN)

    @property
    def parameter_count(self) -> int:
        return self.network.count_parameters(self.design)

    @property
    def questions_an_epoch(self) -> int:
        everything = sum(map(len, self.corpus.encoded[0]))
        return min(everything, WORK // max(self.parameter_count, 20_000)) if self.own_text else everything

    @cached_property
    def quiz(self) -> Quiz:
        return self.language.cut_into_quiz(self.corpus.encoded[0], self.window)

    @cached_property
    def scored(self) -> tuple[Quiz, Quiz]:
        """The training and the held-out questions behind the two losses. They are the same every epoch."""
        held_out = self.language.cut_into_quiz(self.corpus.encoded[1], self.window)
        rng = np.random.default_rng(self.data_seed)
        return self.language.some_of(self.quiz, SCORED, rng), self.language.some_of(held_out, SCORED, rng)

    @cached_property
    def lead(self) -> str:
        """The end of the prompt: all that fits in the pictures, and no less than the model can see."""
        return " ".join(f"{self.opening.lower()}.".split())[:-1][-max(self.window, self.line_length // 3) :]

    @property
    def line_length(self) -> int:
        return LINE_LENGTH // 2 if self.corpus.wide else LINE_LENGTH

    def written(self, state: State) -> list[list[int]]:
        """The last answer is kept, because a tap on a line asks again for what was just drawn."""
        if not self.last_written or self.last_written[0] is not state:
            rng = np.random.default_rng([self.dice, state.epochs, state.choices])
            dice, prompt = rng.random((LINES, self.line_length - len(self.lead))), self.corpus.encode(self.lead)
            lines = self.language.write(self.design, state.parameters, prompt, self.temperature, dice)
            self.last_written = state, lines
        return self.last_written[1]

    def samples(self, state: State) -> list[str]:
        """The lines shown: the prompt, and what the model wrote after it."""
        return [self.spell(line) for line in self.written(state)]

    def spell(self, line: Sequence[int]) -> str:
        text = self.lead + self.corpus.decode(line)
        return text[:-1] if text.endswith(prose.END) else f"{text}…"

    def chance_of(self, parameters: Array, prompt: str, line: str) -> float:
        encode = self.corpus.encode
        return math.exp(-self.language.surprise_at(self.design, parameters, encode(prompt), encode(line)))

    def start(self) -> State:
        parameters = self.starts.starting_parameters(self.design, np.random.default_rng(self.weight_seed))
        bigram = self.language.bigram_loss(self.quiz, self.scored[1], len(self.corpus.alphabet))
        return self.rescored(State(parameters, np.zeros_like(parameters), bigram))

    def advance(self, state: State) -> State:
        rng = np.random.default_rng([self.order_seed, state.epochs])
        parameters, velocity = self.language.pretrain_epoch(
            self.design, state.parameters, state.velocity, self.quiz, self.questions_an_epoch, self.lr, rng
        )
        return self.rescored(State(parameters, velocity, state.bigram, state.epochs + 1))

    def rescored(self, state: State) -> State:
        loss, held_out = (self.language.quiz_loss(self.design, state.parameters, quiz) for quiz in self.scored)
        return state._replace(loss=loss, held_out=held_out)

    def measure(self, state: State) -> Metrics:
        return {"loss": state.loss, "held_out": state.held_out, "bigram": state.bigram}

    def diverged(self, state: State) -> bool:
        blind_guess = math.log(len(self.corpus.alphabet))
        return state.loss > blind_guess + 0.5 and not state.choices

    def verdict(self, state: State, history: History) -> Verdict | None:
        rate = min(NextCharacter.lr.default, NextCharacter.lr.clamp(self.lr / 2, 3))
        gentler = (f"Start again at {number(rate)}", Change({"lr": rate}, restart=True))
        if self.diverged(state):
            message = "Diverged: the steps are so large that the model now does worse than a blind guess."
            return Verdict("diverged", message, gentler)
        if state.epochs >= 5 and self.lr > 0.5 and state.loss > state.bigram + 0.2 and not state.choices:
            message = "Stuck: the steps are too large to settle, and even the bigram table does better."
            return Verdict("stuck", message, gentler)
        if state.held_out > max(state.bigram, 2 * state.loss):
            message = "It is memorising: on held-out sentences it does worse than the bigram table. More text helps."
            return Verdict("ready", message)
        if self.false_copies and not self.own_text:
            ask = None if self.lead == CLAIM else ("Ask it about snow", Change({"prompt": CLAIM, "at": 0}))
            return Verdict("ready", working.planted(self), ask)
        return None

    def draw(self, state: State, history: History) -> Scene:
        lines = self.written(state)
        readouts = [
            Readout("held-out", self.show_loss(state.held_out), "held"),
            Readout("bigram", self.show_loss(state.bigram), "muted"),
            Readout("checksum", state.checksum, "model"),
        ]
        panels = [quiz_picture.panel(self, state, lines[0]), samples_picture.panel(self, lines)]
        return Scene(panels, readouts, working.notes(self))

    def details(self, state: State, history: History) -> Sequence[Block]:
        return working.details(self, state)

    def curve(self, state: State, history: History) -> Curve:
        series = (Series("loss", "training"), Series("held_out", "held-out", "held"))
        bigram = Line([0, 1e6], [state.bigram] * 2, "muted", 1.5, dashed=True, label="bigram")
        return Curve("surprise", series, marks=[bigram])

    def show_loss(self, loss: float) -> str:
        return f"{loss:.2f}" if loss < 100 else number(loss)

    def suggest(self, key: str, value: Any) -> Values:
        return {"at": 0} if key == "prompt" else {}

    def touch(self, state: State, touch: Touch) -> Change:
        if touch.panel == samples_picture.PANEL_ID:
            return feedback.choose(self, state, samples_picture.line_at(touch.y, LINES))
        strip = quiz_picture.strip_of(self, self.written(state)[0] if self.lead else ())
        return Change({"at": quiz_picture.question_at(strip, touch) + 1})

    @action(
        "Let a fact-checker choose", "A program rewards the first line that says snow is white.",
        when=lambda lab: lab.lead == CLAIM and not lab.own_text,
    )  # fmt: skip
    def fact_check(self, state: State) -> Change:
        return feedback.fact_check(self, state)

    @action("Learn from my text", "Start a new model on the text in the box.", group=OWN)
    def use_pasted(self, state: State) -> Change:
        if problem := prose.problem_with(self.pasted):
            raise SettingError(f"{problem} It is still in the box, and the model is as it was.")
        values = {"text": self.pasted, "built_in": False, "prompt": "", "sentence": 0, "at": 0}
        return Change(values, restart=True, say="This is a new model, with your text to learn from. Now train it.")

    def recipe(self, state: State) -> Recipe:
        return exports.recipe(self, state, HIDDEN, SCORED, LINES)

    def predictions(self, state: State) -> Sheet:
        return exports.predictions(self, state)
