"""The glossary, and the marking of its terms where a lesson first uses them."""

import re
import tomllib
from functools import cache, partial
from html import escape
from itertools import pairwise
from typing import NamedTuple

from markdown_it.token import Token

from fogwalk.data import SEEDS


class Term(NamedTuple):
    name: str
    means: str
    also: tuple[str, ...] = ()
    in_place: bool = True


@cache
def glossary() -> list[Term]:
    entries = tomllib.loads((SEEDS / "glossary.toml").read_text(encoding="utf-8"))
    return [Term(name, **entry) for name, entry in sorted(entries.items(), key=lambda item: item[0].lower())]


def mark_terms(tokens: list[Token]) -> None:
    """Make a button of each term's first use, unless that is in bold, where the lesson is explaining it already."""
    spellings = {spelling.lower(): term for term in glossary() if term.in_place for spelling in (term.name, *term.also)}
    longest_first = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![\w-])({longest_first})(?:e?s)?(?![\w-])", re.IGNORECASE)
    met: set[str] = set()

    def marked(found: re.Match[str], plain: bool) -> str:
        term = spellings[found[1].lower()]
        first = term.name not in met
        met.add(term.name)
        if plain or not first:
            return found[0]
        return f'<button type="button" class="term" data-term="{term.name}" aria-expanded="false">{found[0]}</button>'

    for before, block in pairwise(tokens):
        texts = [token for token in block.children or () if token.type == "text" and before.type == "paragraph_open"]
        for token in texts:
            # Inside bold, italics or a link, the level is above 0.
            token.content = pattern.sub(partial(marked, plain=token.level > 0), escape(token.content))
            token.type = "html_inline"
