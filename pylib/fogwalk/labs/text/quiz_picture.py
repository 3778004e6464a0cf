"""A sentence with a window sliding along it, and under it its questions, with the model's chances."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from fogwalk.data.prose import END
from fogwalk.labs import Touch
from fogwalk.models.arrays import Array
from fogwalk.scene import Axis, Handles, Labels, Mark, Panel, Segments, boxes, percent

from .state import State

if TYPE_CHECKING:
    from .lab import NextCharacter

ROWS = 9
MOST_SEGMENTS = 30  # in a bar; the rest are drawn as one
# Across, from 0 to 1.
QUESTION_END, ANSWER, BAR_START, BAR_END = 0.36, 0.415, 0.48, 0.86
# Upward, in rows. The first question is at 0.
STRIP, HEADINGS = 2.15, 0.9
SIGNS = str.maketrans({" ": "␣", END: "¶"})


class Strip(NamedTuple):
    text: str
    cells: int  # how many characters would fill the width
    picked: int  # the place of the answer that is picked out

    @property
    def first_row(self) -> int:
        return max(0, min(self.picked - ROWS // 2, len(self.text) - ROWS))


def strip_of(lab: "NextCharacter", first_line: Sequence[int]) -> Strip:
    """A training sentence or, once there is a prompt, the first line that the model wrote."""
    cells = lab.line_length * 2 // 3
    if lab.lead:
        text, usual = lab.lead + lab.corpus.decode(first_line), len(lab.lead)
    else:
        sentences = sorted(lab.corpus.training, key=lambda sentence: len(sentence) >= cells)
        text, usual = sentences[lab.sentence % len(sentences)] + END, 10
    text = text[:cells]
    return Strip(text, cells, min(lab.at - 1 if lab.at else usual, len(text) - 1))


def question_at(strip: Strip, touch: Touch) -> int:
    on_strip = touch.handle or touch.y > HEADINGS
    place = int(touch.x * strip.cells) if on_strip else strip.first_row + min(max(round(-touch.y), 0), ROWS - 1)
    return min(max(place, 0), len(strip.text) - 1)


def chances_along(lab: "NextCharacter", state: State, strip: Strip) -> tuple[Array, Array]:
    """The model's chances at each place of the strip, and the character that is really there."""
    questions, answers = lab.language.cut_into_quiz([lab.corpus.encode(strip.text)], lab.window)
    return lab.language.next_chances(lab.design, state.parameters, questions), answers


def panel(lab: "NextCharacter", state: State, first_line: Sequence[int]) -> Panel:
    strip = strip_of(lab, first_line)
    chances, answers = chances_along(lab, state, strip)
    places = range(strip.first_row, min(strip.first_row + ROWS, len(strip.text)))
    shown = slice(places.start, places.stop)
    level = strip.first_row - strip.picked
    headings = ["it sees", "next", "its chance"] if lab.lead else ["question", "answer", "the model’s chance"]
    marks = [
        boxes(0, level - 0.5, 1, level + 0.5, color="model", alpha=0.1),
        *_strip_marks(strip, lab.window),
        Labels(QUESTION_END, HEADINGS, headings[0], "muted", 11.5, "right", dx=-18),
        Labels(ANSWER, HEADINGS, headings[1], "muted", 11.5),
        Labels(BAR_START, HEADINGS, headings[2], "muted", 11.5, "left", dx=14),
        *_tiles(strip.text.translate(SIGNS), places, lab.window),
        *_bars(chances[shown], answers[shown], lab.corpus.alphabet.translate(SIGNS), bool(lab.lead)),
    ]
    question = strip.text[: strip.picked][-lab.window :]
    likeliest = ", ".join(
        f"{_spoken(lab.corpus.alphabet[code])} {percent(chances[strip.picked, code])}"
        for code in np.argsort(-chances[strip.picked])[:3]
    )
    description = (
        f"“{strip.text.strip()}”, cut into questions. After “{question}” comes {_spoken(strip.text[strip.picked])}. "
        f"The model’s favourites are {likeliest}."
    )
    title = "Your prompt, and how line 1 goes on" if lab.lead else "The text, cut into questions"
    x, y = Axis("", 0, 1, ticks=()), Axis("", -ROWS - 0.2, STRIP + 0.55, ticks=())
    return Panel("quiz", title, x, y, marks, description, weight=1.3, aspect=0.92, touch="tap")


def _spoken(character: str) -> str:
    return {" ": "a space", END: "the end"}.get(character, f"“{character}”")


def _strip_marks(strip: Strip, window: int) -> list[Mark]:
    text, cells, picked = strip
    middles = (np.arange(len(text)) + 0.5) / cells
    return [
        boxes(max(picked - window, 0) / cells, STRIP - 0.42, picked / cells, STRIP + 0.42, alpha=0.18),
        Labels(middles, STRIP, list(text.replace(END, "¶")), size=15),
        Handles("question", middles[picked], STRIP, "the question", step=(1 / cells, 0)),
    ]


def _tiles(text: str, places: range, window: int) -> list[Mark]:
    width = (QUESTION_END - 0.005) / max(window, 8)
    back, row = (grid.ravel() for grid in np.meshgrid(np.arange(window, 0, -1), np.arange(len(places))))
    x, y, half = QUESTION_END - (back - 0.5) * width, -row, 0.46 * width
    characters = [text[place] if place >= 0 else "" for place in places.start + row - back]
    levels = -np.arange(len(places))
    return [
        boxes(x - half, y - 0.36, x + half, y + 0.36, alpha=np.where(places.start + row >= back, 0.18, 0.05)),
        Labels(x, y, characters, size=14),
        boxes(ANSWER - 0.025, levels - 0.36, ANSWER + 0.025, levels + 0.36, color="ink", alpha=0, outline=True),
        Labels(ANSWER, levels, [text[place] for place in places], size=14, bold=True),
    ]


def _bars(chances: Array, answers: Array, alphabet: str, prompted: bool) -> list[Mark]:
    """One whole bar for each question: the answer's share first, then the others from likeliest down."""
    levels, span = -np.arange(len(chances)), BAR_END - BAR_START
    is_answer = answers[:, None] == np.arange(chances.shape[1])  # nowhere, for a character outside the alphabet
    right = (chances * is_answer).sum(axis=1)
    order = np.argsort(-chances * ~is_answer, axis=1)[:, :MOST_SEGMENTS]
    shares = np.take_along_axis(chances * ~is_answer, order, axis=1)
    ends = BAR_START + span * (right[:, None] + shares.cumsum(axis=1))
    heights = np.broadcast_to(levels[:, None], shares.shape)
    divided, named, filled = shares > 0.008, shares > 0.075, right > 0.075
    cuts = (ends - span * shares)[divided]
    scale = np.array([0, 0.5, 1])
    foot = -len(chances) + 0.5
    return [
        boxes(
            BAR_START, levels - 0.36, BAR_START + span * right, levels + 0.36,
            color="model", alpha=1, label="what came next" if prompted else "the right answer",
        ),
        boxes(BAR_START + span * right, levels - 0.36, BAR_END, levels + 0.36, alpha=0.28, label="other characters"),
        Segments(cuts, heights[divided] - 0.34, cuts, heights[divided] + 0.34, "paper", 1),
        Labels((ends - span * shares / 2)[named], heights[named], [alphabet[code] for code in order[named]]),
        Labels(
            BAR_START + span * right[filled] / 2, levels[filled], [alphabet[code] for code in answers[filled]],
            "paper", 13, bold=True,
        ),
        Labels(1, levels, [percent(share) for share in right], "model", 12, "right", dx=-2, bold=True),
        Segments(BAR_START + span * scale, foot, BAR_START + span * scale, foot - 0.12, width=1),
        Labels(BAR_START + span * scale, foot - 0.42, [percent(share) for share in scale], "muted", 11),
        Labels(0, foot - 0.42, "␣ space   ¶ end", "muted", 11, "left"),
    ]  # fmt: skip
