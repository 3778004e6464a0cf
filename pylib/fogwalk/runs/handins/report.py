"""What the teacher is told about one hand-in, and about a class's. Reports are plain JSON, which the page holds."""

import json
from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from typing import TYPE_CHECKING, Any

from fogwalk.data.csv_export import write_csv
from fogwalk.labs import SettingError
from fogwalk.labs.course import CHAPTER_OF, lab_class
from fogwalk.scene import plural

from .confirm import Finding, confirm
from .reader import Answer, HandIn, lab_of, printable, unknown

if TYPE_CHECKING:
    from ..code.exercises import Exercise

Report = dict[str, Any]
# Many in a class follow the same route to the same bits, and each such run need be scored only once.
_findings: dict[tuple[str, str], Finding] = {}


def report_on(hand_in: HandIn, exercises: Sequence["Exercise"] = ()) -> Report:
    code = _code(hand_in, exercises)
    challenges = [_challenge(challenge, answer) for challenge, answer in hand_in.answers.items()]
    results = Counter(each["result"] for each in challenges)
    flags = [f"{plural(results['altered'], 'run')} altered."] if results["altered"] else []
    if hand_in.score != results["confirmed"]:
        flags.append(f"Claims a score of {hand_in.score:,}, but earns {results['confirmed']}.")
    return {
        "name": hand_in.name,
        "activity": hand_in.activity,
        "title": hand_in.title,
        "score": results["confirmed"],
        "claimed": hand_in.score,
        "right": sum(each["right"] is True for each in challenges),
        "challenges": challenges,
        "flags": flags,
        "code": code,
        "digest": _digest(hand_in),
    }


def _digest(value: Any) -> str:
    try:
        return sha256(json.dumps(value).encode()).hexdigest()
    except RecursionError as error:
        raise SettingError("It is damaged: its JSON is nested too deeply.") from error


def _challenge(challenge_id: str, answer: Answer) -> Report:
    lab = lab_class(lab_of(challenge_id))
    challenge = next((each for each in lab.challenges if each.id == challenge_id), None)
    if challenge is None:
        raise unknown("challenge", challenge_id)
    if (answer.prediction or 0) >= len(challenge.options):
        raise SettingError(f"It is damaged: its prediction for “{challenge.title}” is none of the options.")
    if answer.run is not None:
        key = challenge_id, _digest(answer.run)
        finding = _findings[key] = _findings.get(key) or confirm(lab, challenge, answer.run)
    elif answer.passed:
        finding = Finding("not confirmed", "It is marked as passed, but the learner’s browser had not kept the run.")
    elif answer.prediction is not None:
        finding = Finding("not confirmed", "It was begun, but not passed.")
    else:
        finding = Finding("not tried", "")
    return {
        "id": challenge_id,
        "lab": lab.name,
        "title": challenge.title,
        **finding._asdict(),
        "prediction": None if answer.prediction is None else challenge.options[answer.prediction],
        "right": None if answer.prediction is None else answer.prediction == challenge.answer,
    }


def _code(hand_in: HandIn, exercises: Sequence["Exercise"]) -> list[Report]:
    """Only ever as text."""
    known, code = {exercise.id: exercise for exercise in exercises}, []
    for name, source in hand_in.exercises.items():
        if name not in known:
            raise unknown("exercise", name)
        title = f"{known[name].title} ({known[name].function} in {known[name].model}.py)"
        line = source[: max(source.find(f"def {known[name].function}("), 0)].count("\n")
        code.append({"exercise": name, "lab": known[name].lab, "title": title, "source": source, "line": line})
    for lab, model, source in hand_in.edits:
        if lab not in CHAPTER_OF:
            raise unknown("lab", lab)
        code.append({"lab": lab, "title": f"{model}.py, as edited in {lab}", "source": source})
    return code


def tabulate(reports: Sequence[Report]) -> dict[str, Any]:
    """What only shows when files are side by side, and the CSV. The page has added each report's `file`."""
    sound = [report for report in reports if "problem" not in report]
    copies = Counter(report["digest"] for report in sound)
    versions = Counter(person for person, _ in {(_person(report), report["digest"]) for report in sound})
    lists: dict[str, Counter[tuple[str, ...]]] = {}
    for report in sound:
        lists.setdefault(report["activity"], Counter())[_ids(report)] += 1

    def notes(report: Report) -> list[str]:
        if "problem" in report:
            return [report["problem"]]
        found = list(report["flags"])
        if copies[report["digest"]] > 1:
            found.append(f"Duplicate: this hand-in is here {copies[report['digest']]} times.")
        if versions[_person(report)] > 1:
            found.append(f"Duplicate name: {versions[_person(report)]} different hand-ins have it.")
        if _ids(report) != lists[report["activity"]].most_common(1)[0][0]:
            found.append("It lists other challenges than most hand-ins for this activity.")
        return found

    noted = [notes(report) for report in reports]
    return {"notes": noted, "csv": _csv(reports, noted)}


def _person(report: Report) -> tuple[str, str]:
    return report["name"].casefold(), report["activity"]


def _ids(report: Report) -> tuple[str, ...]:
    return tuple(each["id"] for each in report["challenges"])


def _csv(reports: Sequence[Report], notes: Sequence[Sequence[str]]) -> str:
    titles = {it["id"]: f"{it['lab']}: {it['title']}" for report in reports for it in report.get("challenges", ())}
    totals = ("score", "out of", "claimed score", "predictions right", "exercises passed")
    header = ["name", "activity", "file", *totals, "notes"]
    header += [title + suffix for title in titles.values() for suffix in ("", " (prediction)")]

    def row(report: Report, noted: Sequence[str]) -> list[object]:
        file = printable(report["file"])
        if "problem" in report:
            return ["", "", file, *[None] * len(totals), " ".join(noted), *[None] * (2 * len(titles))]
        cells = [report["name"], report["title"], file, report["score"], len(report["challenges"])]
        cells += [report["claimed"], report["right"], report.get("marked"), " ".join(noted)]
        found = {each["id"]: each for each in report["challenges"]}
        for each in (found.get(challenge, {}) for challenge in titles):
            cells += [each.get("result"), {True: "right", False: "wrong", None: None}[each.get("right")]]
        return cells

    # The mark tells Excel that names are in UTF-8.
    return "\ufeff" + write_csv(header, map(row, reports, notes))
