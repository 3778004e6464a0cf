"""The one page of the site, and the assets that it names."""

import re
from collections.abc import Mapping
from typing import Any

from fogwalk.browser import frames
from fogwalk.data import SEEDS
from fogwalk.data.tables.limits import MAX_BYTES
from fogwalk.labs import Lab
from fogwalk.labs.course import CHAPTER_OF, CHAPTERS, lab_class
from fogwalk.pack import SCORM_FILE, SINGLE_FILE
from fogwalk.runs import saved
from fogwalk.runs.activity import LONGEST_INSTRUCTIONS, LONGEST_TITLE
from fogwalk.runs.handins import reader as hand_in
from fogwalk.runs.link import SPEED
from fogwalk.runs.run import Run
from fogwalk.scene import Panel
from fogwalk.scene.palette import RAMPS, SHAPES, theme_colors

from . import stills
from .glossary import glossary
from .lessons import lesson_markdown, lesson_of, render_markdown
from .places import SITE, digest
from .runtime.scripts import Scripts
from .templates import template


class Assets(dict[str, bytes]):
    def add(self, name: str, suffix: str, data: bytes) -> str:
        """Hosts cache files, and some find them by base name alone, so each name is unique to its content."""
        path = f"assets/{name}-{digest(data)}.{suffix}"
        self[path] = data
        return path


def render_page(scripts: Scripts, packs: Mapping[str, bytes]) -> dict[str, bytes]:
    assets = Assets()
    runtime = {name: {"file": assets.add(name, "bin", data), "size": len(data)} for name, data in packs.items()}
    for name, script in (("worker", scripts.worker), ("editor", scripts.editor)):
        runtime[name] = {"file": assets.add(name, "js", script), "size": len(script)}
    labs = [_lab(lab_id, assets) for lab_id in CHAPTER_OF]
    page = template("page.html").render(
        chapters=CHAPTERS,
        labs=labs,
        speed=SPEED,
        longest={"title": LONGEST_TITLE, "instructions": LONGEST_INSTRUCTIONS},
        summary=render_markdown(lesson_markdown("summary")),
        glossary=glossary(),
        credits=render_markdown((SEEDS / "data/CREDITS.md").read_text(encoding="utf-8"), demote=2),
        styles=_styles(),
        logo=(SITE / "templates/logo.svg").read_text(encoding="utf-8").strip(),
        course={
            "labs": {lab["id"]: lab["declared"] for lab in labs},
            "runtime": runtime,
            "ramps": RAMPS,
            "shapes": SHAPES,
            "limits": {"run": saved.MOST_BYTES, "table": MAX_BYTES},
            "handIn": hand_in.FOR_THE_PAGE,
        },
        shell=assets.add("shell", "js", scripts.shell),
        licences=assets.add("licences", "txt", scripts.licences),
        single_file=SINGLE_FILE,
        scorm_file=SCORM_FILE,
    )
    return {"index.html": page.lstrip().encode(), **assets}


def _lab(lab_id: str, assets: Assets) -> dict[str, Any]:
    run = Run(lab_class(lab_id))
    frame = frames.frame(run)

    def still(panel: Panel, width: float, height: float) -> dict[str, Any]:
        return {"panel": panel, "file": assets.add(f"{lab_id}-{panel.id}", "svg", stills.still(panel, width, height))}

    width, height = stills.STAGE
    weights = sum(panel.weight for panel in frame["stage"])
    return {
        "id": lab_id,
        "about": run.lab,
        "summary": frames.summary(run),
        "stage": [still(panel, width * panel.weight / weights, height) for panel in frame["stage"]],
        "curve": still(frame["curve"], *stills.CURVE),
        "exports": {name: getattr(type(run.lab), name) is not getattr(Lab, name) for name in ("recipe", "predictions")},
        "lesson": lesson_of(lab_id),
        "declared": {
            "chapter": CHAPTER_OF[lab_id].id,
            "controls": run.lab.controls(),
            "readouts": [readout._asdict() for readout in frame["readouts"]],
            "challenges": [challenge.id for challenge in run.lab.challenges],
        },
    }


def _styles() -> str:
    light, dark = (
        ";".join(f"--{name}:{value}" for name, value in theme_colors(theme).items()) for theme in ("light", "dark")
    )
    sheets = "".join(path.read_text(encoding="utf-8") for path in sorted((SITE / "styles").glob("*.css")))
    sheets = re.sub(r"\s+", " ", re.sub(r"/\*.*?\*/", "", sheets, flags=re.DOTALL))
    return f":root{{{light}}}@media screen and (prefers-color-scheme:dark){{:root{{{dark}}}}}{sheets}"
