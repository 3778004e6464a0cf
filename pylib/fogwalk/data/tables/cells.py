"""Tidies one cell's text, and knows the ways to write "nothing"."""

import re
import unicodedata

_INVISIBLE = re.compile(r"\x1b\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1b\x7f\u200b\u200e\u200f\ufeff\ud800-\udfff]")

DASHES = frozenset({"-", "--", "---", "–", "—", "−"})
_SPREADSHEET_ERRORS = {"#n/a", "#na", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
MISSING = frozenset({"", "na", "n/a", "n.a.", "<na>", "nan", "null", "\\n", "?", *_SPREADSHEET_ERRORS, *DASHES})
# Among words these may be real answers ("garage: none"). Among numbers they cannot be.
MISSING_NUMBER = MISSING | {
    *("none", "nil", "missing", "unknown", "no data", "nd", "n.d.", "n/d", "k.a.", "nat", ".", "..", "...", "…"),
    *("inf", "+inf", "-inf", "infinity", "+infinity", "-infinity", "∞", "-∞", "-nan"),
}


def tidy(cell: str) -> str:
    """One kind of space, one way to store an accent, and nothing invisible."""
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", _INVISIBLE.sub("", cell))
    return " ".join(cell.split())


def fold(cell: str) -> str:
    """The same for two spellings of one label: "Paris", "PARIS", "paris." and the full-width form."""
    folded = unicodedata.normalize("NFKC", tidy(cell)).casefold()
    return folded[:-1] if folded.endswith(".") and folded[-2:-1].isalpha() else folded


def is_missing_number(cell: str) -> bool:
    return tidy(cell).lower() in MISSING_NUMBER
