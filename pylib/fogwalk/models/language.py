"""A language model: the ordinary network, asked which character comes next.

Each character is a number, its place in the alphabet. A question is a row of the latest few, and its answer is the
one that followed them in the text.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .answers import mean_loss, predict
from .arrays import Array
from .examples import Examples, one_hot
from .network import Network
from .optimisers import fresh_memory
from .training import train_epoch

END = 0  # the character that closes every sentence
BLANK = -1  # no character: it switches on none of the inputs
BATCH_SIZE = 64
WEIGHT_DECAY = 0.001  # without it the network grows far too sure of the sentences that it has seen
SETTLING_SHARE, SETTLING_RATE = 0.5, 0.25  # the last half of an epoch takes steps a quarter as long
FEEDBACK_RATE = 1.0
SMOOTHING = 0.1  # added to every count, so that no pair of characters is thought impossible


class Quiz(NamedTuple):
    questions: Array  # (count, window)
    answers: Array  # (count,)


def language_network(window: int, alphabet: int, hidden: int) -> Network:
    """An input for each character at each place in the window, and an output for each that might come next."""
    return Network((window * alphabet, hidden, alphabet), "relu", "softmax", "cross-entropy")


def window_of(network: Network) -> int:
    return network.sizes[0] // network.sizes[-1]


def cut_into_quiz(sentences: Sequence[Sequence[int]], window: int, skip: int = 0) -> Quiz:
    """Every character, after the first `skip` of its sentence, is the answer to a question. Nobody labels anything."""
    text: list[int] = []
    places: list[int] = []
    for sentence in sentences:
        text += [BLANK] * window
        places += range(len(text) + skip, len(text) + len(sentence))
        text += sentence
    codes, at = np.array(text, np.int16), np.array(places, int)
    return Quiz(codes[at[:, None] + np.arange(-window, 0)], codes[at])


def some_of(quiz: Quiz, most: int, rng: np.random.Generator) -> Quiz:
    """The whole quiz, or a random part of it if it has more than `most` questions."""
    rows = rng.permutation(len(quiz.answers))[:most]
    return Quiz(quiz.questions[rows], quiz.answers[rows])


def as_inputs(network: Network, questions: Array) -> Array:
    return one_hot(questions, network.sizes[-1]).reshape(-1, network.sizes[0])


def as_examples(network: Network, quiz: Quiz, importance: Array | None = None) -> Examples:
    return Examples(as_inputs(network, quiz.questions), one_hot(quiz.answers, network.sizes[-1]), importance)


def next_chances(network: Network, parameters: Array, questions: Array) -> Array:
    """For each question, the probability of every character."""
    return predict(network, parameters, as_inputs(network, questions))


def quiz_loss(network: Network, parameters: Array, quiz: Quiz) -> float:
    """The average surprise: minus the log of the probability given to the right answer."""
    return mean_loss(network, parameters, as_examples(network, quiz))


def pretrain_epoch(
    network: Network, parameters: Array, velocity: Array, quiz: Quiz, most: int, rate: float, rng: np.random.Generator
) -> tuple[Array, Array]:
    """The usual loop: predict, loss, gradient, update. Only the questions are new.

    It ends with smaller steps, or the model would be left leaning towards whichever questions happened to come last.
    """
    questions, answers = some_of(quiz, most, rng)
    turn = round(len(answers) * (1 - SETTLING_SHARE))
    for rows, step in ((slice(turn), rate), (slice(turn, None), rate * SETTLING_RATE)):
        examples = as_examples(network, Quiz(questions[rows], answers[rows]))
        parameters, velocity = train_epoch(
            network, parameters, velocity, examples, step, BATCH_SIZE, rng,
            optimiser="momentum", penalty="l2", strength=WEIGHT_DECAY,
        )  # fmt: skip
    return parameters, velocity


def write(
    network: Network, parameters: Array, prompt: Sequence[int], temperature: float, dice: Array
) -> list[list[int]]:
    """Inference: draw a character, add it to the text, and ask again. The parameters are only read.

    `dice` holds random numbers from 0 to 1, a row for each line to write and a column for each character.
    """
    window = window_of(network)
    text = np.tile([BLANK] * window + list(prompt), (len(dice), 1))
    for roll in dice.T:
        chances = next_chances(network, parameters, text[:, -window:]) ** (1 / temperature)
        running_total = chances.cumsum(axis=1)
        drawn = (running_total < roll[:, None] * running_total[:, -1:]).sum(axis=1)
        text = np.column_stack([text, drawn])
    lines = text[:, window + len(prompt) :].tolist()
    return [line[: line.index(END) + 1] if END in line else line for line in lines]


def surprise_at(network: Network, parameters: Array, prompt: Sequence[int], line: Sequence[int]) -> float:
    """Minus the log of the probability that the prompt goes on with exactly this line."""
    quiz = cut_into_quiz([[*prompt, *line]], window_of(network), skip=len(prompt))
    return quiz_loss(network, parameters, quiz) * len(line)


def learn_from_choice(
    network: Network, parameters: Array, prompt: Sequence[int], lines: Sequence[Sequence[int]], chosen: int
) -> Array:
    """Feedback: one step that makes the chosen line more likely, and the others less."""
    rewards = np.full(len(lines), -1 / (len(lines) - 1))
    rewards[chosen] = 1.0
    quiz = cut_into_quiz([[*prompt, *line] for line in lines], window_of(network), skip=len(prompt))
    examples = as_examples(network, quiz, importance=rewards.repeat([len(line) for line in lines]))
    memory, all_at_once = fresh_memory("descent", parameters), len(quiz.answers)
    return train_epoch(network, parameters, memory, examples, FEEDBACK_RATE, all_at_once, np.random.default_rng(0))[0]


def bigram_loss(training: Quiz, held_out: Quiz, alphabet: int) -> float:
    """The score to beat: a table that only counts how often each character follows each other one."""
    counts = np.full((alphabet + 1, alphabet), SMOOTHING)  # the last row is for BLANK
    np.add.at(counts, (training.questions[:, -1], training.answers), 1)
    chances = counts / counts.sum(axis=1, keepdims=True)
    return float(-np.log(chances[held_out.questions[:, -1], held_out.answers]).mean())
