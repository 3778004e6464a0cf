"""A printable worksheet and answer key for each chapter: one page for each lab."""

import json
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from pathlib import Path
from types import ModuleType
from typing import Any

import jinja2

from fogwalk.data import SEEDS
from fogwalk.labs.course import CHAPTERS, Chapter, lab_class, package_of

from . import worksheets_questions, worksheets_routes
from .places import BuildError, cached, digest
from .runtime.imports import needs_of
from .templates import template

LIBRARIES = ("numpy", "matplotlib", "jinja2", "markdown-it-py", "mdit-py-plugins", "latex2mathml")


def worksheets() -> dict[str, bytes]:
    """Every file, by its path in the site."""
    return {name: data for chapter in CHAPTERS for name, data in chapter_sheets(chapter).items()}


def chapter_sheets(chapter: Chapter) -> dict[str, bytes]:
    sheet = template("worksheet.html")
    pages = [_page(lab_id) for lab_id in chapter.labs]
    return {
        f"worksheets/{chapter.id}{suffix}.html": sheet.render(chapter=chapter, pages=pages, key=key).encode()
        for suffix, key in (("", False), ("-key", True))
    }


def _page(lab_id: str) -> dict[str, Any]:
    lab, path = lab_class(lab_id), SEEDS / "worksheets" / f"{lab_id}.md"
    source = path.read_text(encoding="utf-8") if path.exists() else ""
    sources = digest(
        _code_digest(package_of(lab_id)), *((SEEDS / "data" / name).read_bytes() for name in lab.data_files)
    )
    explanations = _remembered(worksheets_routes, sources, lambda: worksheets_routes.explanations(lab_id))
    try:
        written = _remembered(
            worksheets_questions, digest(sources, source), lambda: worksheets_questions.render(lab_id, source)
        )
    except (jinja2.TemplateError, ValueError) as error:
        raise BuildError(f"seeds/worksheets/{lab_id}.md: {type(error).__name__}: {error}") from error
    return {"lab": lab, **written, "explanations": explanations | written["timed"]}


def _remembered(maker: ModuleType, inputs: str, make: Callable[[], object]) -> Any:
    """What `make` returns, worked out again only when its inputs or the maker's own code have changed."""
    key = digest(inputs, _code_digest(maker.__name__), _versions())
    folder = cached("worksheets", key, lambda folder: (folder / "made.json").write_text(json.dumps(make())))
    return json.loads((folder / "made.json").read_bytes())


@cache
def _code_digest(module: str) -> str:
    return digest(*map(Path.read_bytes, sorted(needs_of([module]).ours)))


@cache
def _versions() -> str:
    return " ".join(map(version, LIBRARIES))
