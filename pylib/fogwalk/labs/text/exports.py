"""What the lab gives for download: a script that trains on, and its answers to the held-out questions."""

from typing import TYPE_CHECKING

from fogwalk.labs import Recipe, Sheet

from .state import State

if TYPE_CHECKING:
    from .lab import NextCharacter


def recipe(lab: "NextCharacter", state: State, hidden: int, scored: int, lines: int) -> Recipe:
    return Recipe(
        {
            "alphabet": lab.corpus.alphabet, "sentences": lab.corpus.encoded[0], "window": lab.window,
            "most": lab.questions_an_epoch, "rate": lab.lr, "data_seed": lab.data_seed,
            "order_seed": lab.order_seed, "parameters": state.parameters, "velocity": state.velocity,
        },
        setup=f"""
            network = language_network(window, len(alphabet), {hidden})
            quiz = cut_into_quiz(sentences, window)
            scored = some_of(quiz, {scored}, np.random.default_rng(data_seed))
        """,
        epoch="""
            rng = np.random.default_rng([order_seed, epoch])
            parameters, velocity = pretrain_epoch(network, parameters, velocity, quiz, most, rate, rng)
        """,
        loss="quiz_loss(network, parameters, scored)",
        plot=f"""
            dice = np.random.default_rng(0).random(({lines}, {lab.line_length}))
            lines = write(network, parameters, [], {lab.temperature}, dice)
            page = ["".join(alphabet[code] for code in line).strip() for line in lines]
            plt.text(0, 1, "\\n".join(page), va="top", parse_math=False)
            plt.axis("off")
        """,
    )  # fmt: skip


def predictions(lab: "NextCharacter", state: State) -> Sheet:
    questions, answers = lab.scored[1]
    chances, decode = lab.language.next_chances(lab.design, state.parameters, questions), lab.corpus.decode
    rows = (
        (decode(question[question >= 0]), decode([answer]), decode([row.argmax()]), row[answer])
        for question, answer, row in zip(questions, answers, chances, strict=True)
    )
    return Sheet(("held-out question", "answer", "predicted", "probability of the answer"), rows)
