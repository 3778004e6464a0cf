"""Reads a column of text, so that the spellings of one label become one label."""

from collections import Counter

from fogwalk.data.tables.cells import DASHES, MISSING, fold, tidy
from fogwalk.data.tables.errors import counted, quote
from fogwalk.data.tables.reading import RawColumn, Reading

CASES = {"merge": "one value", "keep": "different values"}


def read_labels(column: RawColumn, reading: Reading) -> list[str]:
    counts = Counter(column.cells)
    missing = MISSING - DASHES if "+" in counts else MISSING  # beside "+", "-" is a label
    tidied = {cell: tidy(cell) for cell in counts}
    empty = {cell for cell, label in tidied.items() if label.lower() in missing and label not in ("Na", "Nan")}

    spellings: Counter[str] = Counter()
    for cell, label in tidied.items():
        if cell not in empty:
            spellings[label] += counts[cell]
    usual = _usual_spellings(column, spellings, reading)

    if spelled_empty := sum(counts[cell] for cell in empty if cell):
        reading.notes.append(column.note(f"{counted(spelled_empty, 'cell')} such as NA counted as empty."))
    labels = {cell: "" if cell in empty else usual.get(label, label) for cell, label in tidied.items()}
    return [labels[cell] for cell in column.cells]


def _usual_spellings(column: RawColumn, spellings: Counter[str], reading: Reading) -> dict[str, str]:
    """For each label that is to be respelled, the commonest spelling of it."""
    choice = reading.choice(f"case:{column.name}", CASES)
    if choice == "keep":
        return {}
    groups: dict[str, list[str]] = {}
    for label in spellings:
        groups.setdefault(fold(label), []).append(label)
    if len(groups) == 1 and len(spellings) > 1 and max(map(len, spellings)) <= 2 and not choice:
        cell = next(cell for cell in column.cells if tidy(cell) in spellings)  # as in the genotypes AA, Aa and aa
        raise column.question(cell, "and the other values differ only in letter case.", "case", CASES)

    if groups.keys() <= {"true", "false"}:
        return {label: folded for folded, group in groups.items() for label in group}
    usual = {}
    for group in groups.values():
        if len(group) > 1:
            best = max(group, key=lambda label: (spellings[label], label.isascii(), -len(label), label.istitle()))
            usual.update({label: best for label in group if label != best})
    if usual:
        label, best = next(iter(usual.items()))
        changed = counted(sum(spellings[label] for label in usual), "cell")
        reading.notes.append(column.note(f"{changed} respelled, such as {quote(label)} to {quote(best)}."))
    return usual
