"""What the page is told about a run."""

from typing import Any

from fogwalk.runs.attempt import Attempt
from fogwalk.runs.curve import curve_panel, sparkline
from fogwalk.runs.run import Run
from fogwalk.scene import Readout


def loss_text(run: Run) -> str:
    return "none" if run.loss is None else run.lab.show_loss(run.loss)


def summary(run: Run) -> dict[str, Any]:
    """Enough for the lab's tab."""
    return {
        "lab": run.lab.id,
        "epoch": run.epoch,
        "loss": run.loss,
        "lossText": loss_text(run),
        "status": run.status,
        "spark": sparkline(run),
    }


def frame(run: Run, attempt: Attempt | None = None, closer: bool = False) -> dict[str, Any]:
    """Everything that the open lab shows, but for its controls."""
    scene, verdict = run.scene(), run.verdict
    counter = Readout(run.lab.epoch_word, f"{run.epoch:,}")
    return {
        "stage": scene.stage,
        "below": scene.below,
        "curve": curve_panel(run),
        "details": run.details() if closer else (),
        "readouts": [counter, Readout("loss", loss_text(run), "train"), *scene.readouts],
        "verdict": verdict and {"message": verdict.message, "wayBack": verdict.way_back and verdict.way_back[0]},
        "checkpoints": [checkpoint.epoch for checkpoint in run.checkpoints.items],
        "pinned": run.pinned is not None,
        "attempt": attempt and _attempt(attempt),
    }


def _attempt(attempt: Attempt) -> dict[str, Any]:
    challenge = attempt.challenge
    return {
        "id": challenge.id,
        "question": challenge.question,
        "options": challenge.options,
        "task": challenge.task,
        "prediction": attempt.prediction,
        "strayed": attempt.strayed,
        "answer": challenge.answer if attempt.passed else None,
        "explanation": attempt.explanation,
    }
