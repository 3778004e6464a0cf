"""A seeded learner who does anything that the page allows, and checks every reply."""

import json
import re
from random import Random
from time import thread_time

import numpy as np

from fogwalk.browser.session import Session
from fogwalk.labs import Choice, Count, Number, Rows, Text, Toggle
from fogwalk.scene import Form, Panel
from fogwalk.scene.palette import COLORS, RAMPS, SHAPES

ODD_TEXT = ["", " ", "abc", "1e999", "-1e308", "1e-320", "-0", "0", "1,5", "١٢", "<b>&", "🙂" * 9, "\ud83d", "a\0b"]
PROSE = ["a" * 600, "ab " * 300, "The cat sat on the mat. A dog ran by!\r\n" * 30, "雨が降る。猫が寝る。" * 80]
TABLES = [
    "x,y\n" + "".join(f"{row},{row * row % 7}\n" for row in range(30)),
    "size,town,sold\n" + "".join(f"{row or ''},{'ABC'[row % 3]},{['yes', 'no'][row % 2]}\n" for row in range(40)),
    "x,y\n" + "".join(f"{row}e150,{row % 9}e-200\n" for row in range(30)),
    "x,y\n" + "".join(f"{row},{row}.5e200\n" for row in range(30)),
    "x,y\n" + "1,1\n" * 25,
    "x,y\n1,2\n",
    "when,y\n" + "".join(f"0{1 + row % 9}/0{1 + row % 7}/2020,{row}\n" for row in range(30)),
]
HANG = 5  # seconds of the processor's time, which other work on the machine does not add to
NOT_A_NUMBER = re.compile(r"\b(nan|NaN|inf|Infinity|(?<!activation )(?<!penalty )None(?! of))\b|\bnp\.|array\(")


def texts_in(value, key=""):
    if isinstance(value, dict):
        return [text for name, item in value.items() for text in texts_in(item, name)]
    if isinstance(value, list):
        return [text for item in value for text in texts_in(item, key)]
    return [(key, value)] if isinstance(value, str) else []


def check_reply(reply):
    assert "Something went wrong" not in reply.get("notice", "")
    for key, text in texts_in([reply.get(part) for part in ("summary", "frame", "say", "notice")]):
        if reply.get("lab") == "text":  # the model's babble can spell anything
            text = re.sub(r"(?<=[a-z] )(nan|inf)(?= +[a-z])", "", text)
        # A choice may be called None, the Code view shows Python's own values, and a refusal quotes its cause.
        assert key in ("options", "variables") or not NOT_A_NUMBER.search(re.sub("“.*”", "", text)), (key, text)
        assert text in {"color": COLORS, "ramp": RAMPS, "shape": SHAPES}.get(key, [text])


def send(session, content=None, **message):
    started = thread_time()
    reply = json.loads(session.handle(json.dumps(message), content)[0])
    assert thread_time() - started < HANG
    check_reply(reply)
    return reply


class Page:
    """Holds a session's snapshots and kept settings as the shell does."""

    def __init__(self):
        self.parts, self.packs, self.kept = {}, [], {}

    def snapshot(self, session):
        """Returns how many bytes it took."""
        text, data = session.handle(json.dumps({"do": "snapshot"}))
        snapshot = json.loads(text)["snapshot"]
        new = {name: data[part["at"] : part["at"] + part["length"]] for name, part in snapshot["parts"].items()}
        self.parts = {name: (self.parts | new)[name] for name in snapshot["wanted"]}
        self.packs = snapshot["packs"]
        self.kept = {name: text for name, text in (self.kept | snapshot["keep"]).items() if text}
        return len(data)

    def reloaded(self):
        session = Session()
        send(session, do="remember", kept=self.kept)
        return session

    def recovered(self):
        session, sizes = self.reloaded(), [(name, len(part)) for name, part in self.parts.items()]
        send(session, b"".join(self.parts.values()), do="recover", packs=self.packs, sizes=sizes)
        return session


class Wanderer:
    def __init__(self, lab_id, seed):
        self.lab_id, self.random, self.session = lab_id, Random(f"{lab_id} {seed}"), Session()
        self.sent = []
        self.send(do="open", link=f"#lab={lab_id}")
        self.send(do="closer", open=True)

    @property
    def run(self):
        return self.session.desks[self.lab_id].run

    def send(self, **message):
        self.sent.append(message)
        try:
            return send(self.session, lab=self.lab_id, **message)
        except AssertionError as error:
            error.add_note(f"after {self.sent!a}")
            raise

    def move(self):
        kinds = {self.turn: 6, self.train: 5, self.gesture: 6, self.press: 2, self.other: 3, self.again: 2}
        (kind,) = self.random.choices(list(kinds), list(kinds.values()))
        for message in kind():
            self.send(**message)

    def go_to_extremes(self):
        for key, setting in self.run.lab.settings.items():
            if setting.linked and self.random.random() < 0.5:
                self.send(do="set", key=key, value=self.value_of(setting), unseen=True)

    def between(self, low, high):
        return self.random.choice([low, high, self.random.uniform(low, high)])

    def value_of(self, setting):
        pick = self.random.choice
        match setting:
            case Count():
                return round(self.between(setting.low, setting.high))
            case Number():
                return self.between(setting.low, setting.high)
            case Choice():
                return pick(list(setting.options))
            case Toggle():
                return pick([True, False])
            case Text():
                return pick(pick([ODD_TEXT, PROSE, [setting.default]]))
            case Rows():
                rows = range(min(setting.most, pick([0, 1, 2, 3, 30])))
                return [[self.between(*limits) for limits in setting.ranges] for _ in rows]
        return setting.to_json(setting.default)

    def turn(self):
        lab = self.run.lab
        shown = {control["key"] for control in lab.controls()}
        setting = self.random.choice([each for key, each in lab.settings.items() if each.linked or key in shown])
        if setting.kind == "table":
            yield {"do": "file", "name": "", "content": self.random.choice(TABLES)}
            while upload := self.session.desks[self.lab_id].upload:
                yield {"do": "work", "choice": upload.question and next(iter(upload.question.options))}
        else:
            value = self.random.choice(ODD_TEXT) if self.random.random() < 0.1 else self.value_of(setting)
            yield {"do": "set", "key": setting.key, "value": value}

    def train(self):
        kind, times = self.random.choice(["step", "step", "substep"]), self.random.choice([1, 1, 2, 7])
        return [{"do": kind, "unseen": kind == "step" and left > 1} for left in range(times, 0, -1)]

    def press(self):
        return [{"do": "press", "key": self.random.choice(list(self.run.lab.actions))}] if self.run.lab.actions else []

    def again(self):
        """A gesture or an entry that was aimed at a picture which has since changed."""
        earlier = [message for message in self.sent if message["do"] in ("touch", "enter")]
        return [self.random.choice(earlier)] if earlier else []

    def other(self):
        pick = self.random.choice
        challenge = {"do": "challenge", "id": pick(self.run.lab.challenges).id}
        return pick(
            [
                *([{"do": do}] for do in ("way_back", "reset", "pin", "retry", "line")),
                [{"do": "rewind", "epoch": self.random.randint(0, self.run.epoch + 1)}],
                [{"do": "touch", "panel": "curve", "gesture": "tap", "x": self.between(0, 10), "y": 0}],
                [{"do": "download", "kind": pick(["run", "history", "predictions", "script", "notebook"])}],
                [challenge, {"do": "predict", "option": 0}],
                [challenge, {"do": "step"}, {"do": "challenge", "id": None}],
            ]
        )

    def gesture(self):
        scene, pick = self.run.scene(), self.random.choice
        blocks = [*scene.stage, *scene.below, *self.run.details()]
        choices = [each for block in blocks if isinstance(block, Panel) for each in self.gestures_on(block)]
        forms = [control for block in blocks if isinstance(block, Form) for control in block.controls]
        if forms and (not choices or self.random.random() < 0.5):
            control = pick(forms)
            given = [control[name] for name in ("value", "low", "high") if name in control]
            options = [value for value, _ in control.get("options", ())]
            value = (
                not control["value"]
                if control["kind"] == "toggle"
                else pick(options or pick([given, ODD_TEXT]) or [None])
            )
            yield {"do": "enter", "key": control["key"], "value": value}
        elif choices:
            panel, gesture = pick(choices)
            for count in range(pick([1, 3]) if gesture["gesture"] in ("drag", "draw") else 1):
                x, y = (self.between(axis.low, axis.high) for axis in (panel.x, panel.y))
                yield {"do": "touch", "panel": panel.id, "x": x, "y": y, "first": not count} | gesture

    def gestures_on(self, panel):
        for gesture in {"hover": ["hover", "tap", "leave"], "": []}.get(panel.touch, [panel.touch]):
            yield panel, {"gesture": gesture}
        for mark in panel.marks:
            if hasattr(mark, "kind") and (count := np.broadcast(mark.x, mark.y).size):
                item = self.random.choice([count - 1, self.random.randrange(count)])
                for gesture in ["drag", "remove"][: 1 + mark.removable]:
                    yield panel, {"gesture": gesture, "handle": mark.kind, "item": item}
