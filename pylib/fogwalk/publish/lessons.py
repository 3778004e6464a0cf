"""Lessons: Markdown with TeX, whose numbers are computed by running the labs."""

import inspect
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

import jinja2
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from fogwalk.data import SEEDS
from fogwalk.labs.course import lab_class
from fogwalk.runs.run import Run
from fogwalk.scene import number, percent

from .glossary import mark_terms
from .places import BuildError

DEEPER = "\n## Going deeper\n"


class Lesson(NamedTuple):
    text: str
    deeper: str


def train(lab_id: str, epochs: int = 0, /, **settings: Any) -> Run:
    run = Run(lab_class(lab_id), settings)
    run.step(epochs)
    return run


def function_source(model: str, name: str) -> str:
    return inspect.getsource(getattr(import_module(f"fogwalk.models.{model}"), name)).strip()


@cache
def _facts() -> jinja2.Environment:
    # TeX is full of "{#", so comments take other marks.
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(SEEDS / "lessons"),
        undefined=jinja2.StrictUndefined,
        comment_start_string="<!--",
        comment_end_string="-->",
    )
    environment.globals |= {"train": train, "source": function_source}
    environment.filters |= {"number": number, "percent": percent}
    return environment


@cache
def _markdown() -> MarkdownIt:
    def mathml(tex: str, display: str) -> str:
        return convert(tex.strip(), display=display).replace(' xmlns="http://www.w3.org/1998/Math/MathML"', "")

    def highlighted(code: str) -> str:
        return f'<pre class="highlight" tabindex="0">{highlight(code, PythonLexer(), HtmlFormatter(nowrap=True))}</pre>'

    markdown = MarkdownIt("commonmark", {"typographer": True, "html": False}).enable(["table", "smartquotes"])
    markdown.use(dollarmath_plugin, allow_digits=False, allow_space=False)
    markdown.add_render_rule("math_inline", lambda _, tokens, at, *rest: mathml(tokens[at].content, "inline"))
    markdown.add_render_rule(
        "math_block",
        lambda _, tokens, at, *rest: f'<div class="formula" tabindex="0">{mathml(tokens[at].content, "block")}</div>',
    )
    markdown.add_render_rule("fence", lambda _, tokens, at, *rest: highlighted(tokens[at].content))
    return markdown


def render_markdown(text: str, demote: int = 1, terms: bool = False) -> str:
    markdown = _markdown()
    tokens = markdown.parse(text)
    if terms:
        mark_terms(tokens)
    # The text sits under the page's own headings.
    for token in tokens:
        if token.type.startswith("heading_"):
            token.tag = f"h{int(token.tag[1]) + demote}"
    return str(markdown.renderer.render(tokens, markdown.options, {}))


def lesson_markdown(name: str) -> str:
    try:
        return _facts().get_template(f"{name}.md").render()
    except jinja2.TemplateError as error:
        raise BuildError(f"seeds/lessons/{name}.md: {type(error).__name__}: {error}") from error


def lesson_of(lab_id: str) -> Lesson:
    text, _, deeper = lesson_markdown(lab_id).partition(DEEPER)
    return Lesson(render_markdown(text, terms=True), render_markdown(deeper))
