"""A run as a standalone script, or as a notebook with the same code."""

import json
from textwrap import dedent, indent
from typing import Any

import numpy as np

from fogwalk.labs import SettingError

from ..edited import name_of
from ..run import Run
from .excerpt import Excerpt

FEWEST_EPOCHS = 10


def script(run: Run) -> str:
    return "\n\n\n".join(f"{indent(about, '# ')}\n\n{code}" for about, code in _parts(run)) + "\n"


def notebook(run: Run) -> str:
    cells: list[dict[str, Any]] = []
    for about, code in _parts(run):
        cells.append({"cell_type": "markdown", "source": about})
        cells.append({"cell_type": "code", "source": code, "execution_count": None, "outputs": []})
    cells = [cell | {"id": f"cell-{index}", "metadata": {}} for index, cell in enumerate(cells)]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return json.dumps(
        {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}, indent=1
    )


def literal(value: Any) -> str:
    """Python source for a value. Text goes through `repr`, so whatever it holds stays text."""
    if isinstance(value, np.ndarray):
        if value.size and value.any():
            return f"np.array({literal(value.tolist())}, {str(value.dtype.name)!r})"
        return f"np.zeros({value.shape}, {str(value.dtype.name)!r})"
    if isinstance(value, np.generic):
        return literal(value.item())
    if isinstance(value, float) and not np.isfinite(value):
        return f"float({str(value)!r})"
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(literal, value))}{',' * (len(value) == 1)})"
    return repr(value)


def _parts(run: Run) -> list[tuple[str, str]]:
    lab, (first, state) = run.lab, run.origin
    recipe = lab.recipe(state)
    if recipe is None:
        raise SettingError("There is no script for this lab as it is set now.")
    word = lab.epoch_word
    last = run.epoch if run.epoch > first else first + FEWEST_EPOCHS
    setup, epoch, plot = (dedent(code).strip() for code in (recipe.setup, recipe.epoch, recipe.plot))
    training = f"""{setup}

losses = [{recipe.loss}]
for epoch in range({first}, {last}):
{indent(epoch, "    ")}
    losses.append({recipe.loss})
    print(f"{word} {{epoch + 1}}: loss {{losses[-1]}}")""".lstrip()
    plotting = f"""plt.figure()
plt.plot(range({first}, {first} + len(losses)), losses)
plt.xlabel({word!r})
plt.ylabel("loss")
{f"plt.figure(){chr(10)}{plot}{chr(10)}" if plot else ""}plt.show()"""
    given = "\n".join(f"{name} = {literal(value)}" for name, value in recipe.given.items())
    imports, definitions = Excerpt(map(name_of, lab.models.values()), run.edits).for_code(
        "\n".join([*(f"{name} = 0" for name in recipe.given), training, plotting])
    )
    since = f" It takes up the run at {word} {first}, where a setting or the model was last changed." if first else ""
    return [
        (
            f"How Machines Learn: the {lab.id} lab. This needs only numpy and matplotlib.{since}",
            "\n".join([*imports, "import matplotlib.pyplot as plt"]),
        ),
        ("The model, as the page runs it.", "\n\n\n".join(definitions)),
        ("The settings, the data and the starting point.", given),
        ("Training.", training),
        ("The result.", plotting),
    ]
