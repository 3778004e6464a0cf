"""What the page holds for a session, so that a new Python can take over from one that has died.

A snapshot is a set of named pickles. They never leave the page's memory, so only the build that made them reads them.
"""

import pickle
from io import BytesIO
from typing import TYPE_CHECKING, Any

from fogwalk.labs import Challenge, Lab
from fogwalk.labs.course import CHAPTER_OF, lab_class
from fogwalk.labs.settings import Values
from fogwalk.runs.run import Run

from .kept import to_keep
from .wire import Reply

if TYPE_CHECKING:
    from .session import Session

SESSION = "session"
# These may be large and what is kept of them never changes, so each is a part of its own, which is sent once.
SENT_ONCE = ("State", "Table", "Upload")


class Snapshots:
    """Each `on_` method takes one kind of message, which is about no lab in particular."""

    def __init__(self, session: "Session") -> None:
        self.session = session
        self.packs: set[str] = set()  # those whose code a snapshot may name
        self.touched: dict[str, Values] = {}  # labs used since the last snapshot, and their settings before that
        self.sent: dict[str, dict[str, object]] = {}  # by lab and name; holding an object keeps its id its own

    def touch(self, run: Run) -> None:
        self.touched.setdefault(run.lab.id, run.values)

    def on_snapshot(self) -> Reply:
        """The parts that are new, the names of all that are still wanted, and what to keep for a reload."""
        parts = {SESSION: pickle.dumps((self.session.open, self.session.page))}
        sent, keep = dict(self.sent), dict[str, str | None]()
        for lab, before in self.touched.items():
            desk, writer = self.session.desks[lab], _Writer(lab)
            parts[lab] = writer.dumps(desk)
            new = writer.apart.keys() - sent.get(lab, {}).keys()
            parts |= {name: pickle.dumps(writer.apart[name], pickle.HIGHEST_PROTOCOL) for name in new}
            sent[lab] = writer.apart
            keep |= to_keep(desk.run, before)
        self.touched, self.sent = {}, sent
        wanted = [SESSION, *sent, *(name for names in sent.values() for name in names)]
        return {"snapshot": {"parts": parts, "wanted": wanted, "packs": sorted(self.packs), "keep": keep}}

    def on_recover(self, packs: list[str], sizes: list[tuple[str, int]], content: bytes) -> Reply:
        session = self.session
        for pack in packs:
            session.require(pack)
        stream = BytesIO(content)
        parts = {name: stream.read(size) for name, size in sizes}
        session.desks |= {lab: _Reader(parts, lab).load() for lab in CHAPTER_OF if lab in parts}
        session.open, session.page = pickle.loads(parts[SESSION])
        self.touched = {lab: desk.run.values for lab, desk in session.desks.items()}
        return {}

    def on_remember(self, kept: dict[str, str]) -> Reply:
        self.session.kept = kept
        return {}


def _part(name: str) -> Any:
    """Stands in a pickle for a part of its own. The reader puts the part in its place."""


def _challenge(id: str) -> Challenge:
    lab = next(lab for lab in CHAPTER_OF if id.startswith(f"{lab}-"))
    return next(challenge for challenge in lab_class(lab).challenges if challenge.id == id)


class _Writer(pickle.Pickler):
    def __init__(self, lab: str) -> None:
        self.lab, self.stream = lab, BytesIO()
        self.apart: dict[str, object] = {}
        super().__init__(self.stream, pickle.HIGHEST_PROTOCOL)

    def dumps(self, value: object) -> bytes:
        self.dump(value)
        return self.stream.getvalue()

    def reducer_override(self, value: Any) -> Any:
        if type(value).__name__ in SENT_ONCE:
            name = f"{self.lab} {id(value)}"
            self.apart[name] = value
            return _part, (name,)
        if isinstance(value, Lab):
            return type(value), (value.values, {})  # without what it has cached
        if isinstance(value, Challenge):
            return _challenge, (value.id,)
        return NotImplemented


class _Reader(pickle.Unpickler):
    def __init__(self, parts: dict[str, bytes], name: str) -> None:
        self.parts = parts
        super().__init__(BytesIO(parts[name]))

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) == (__name__, _part.__name__):
            return lambda part: pickle.loads(self.parts[part])
        return super().find_class(module, name)
