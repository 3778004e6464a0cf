"""What every lab is: settings, an epoch, a measure and a picture."""

from collections.abc import Callable, Mapping, Sequence
from types import ModuleType
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from fogwalk.scene import Block, Scene, number

from .challenge import Challenge
from .events import Change, Curve, History, Metrics, Recipe, Sheet, Spotlight, Touch, Verdict
from .settings import Place, Setting, SettingError, Values, quoted

State = TypeVar("State")
Method = Callable[[Any, Any], Change]


class Action(NamedTuple):
    label: str
    help: str
    place: Place
    group: str
    when: Callable[[Any], bool]
    method: Method


def action(
    label: str, help: str, place: Place = "more", group: str = "", when: Callable[[Any], bool] = lambda lab: True
) -> Callable[[Method], Action]:
    """Make a button of a method that takes the state and returns a Change."""
    return lambda method: Action(label, help, place, group, when, method)


class Lab(Generic[State]):
    """One set of settings. It never changes: a new setting makes a new Lab, and an epoch makes a new state.

    A state is a NamedTuple of numbers, strings, arrays and plain tuples, and is never edited in place. So a
    checkpoint is just a reference to one. Random numbers come from a seed setting and a counter in the state.
    """

    id: ClassVar[str]
    name: ClassVar[str]  # on the tab
    title: ClassVar[str]
    prompt: ClassVar[str]  # one line: what to try
    epoch_is: ClassVar[str]  # one sentence: what an epoch and the loss are here
    epoch_word: ClassVar[str] = "epoch"
    substep_label: ClassVar[str] = ""  # names the button for `substep`, where there is one
    challenges: ClassVar[Sequence[Challenge]] = ()
    data_files: ClassVar[Sequence[str]] = ()  # in seeds/data, to load with its chapter
    test_record: ClassVar[str] = ""  # the key of the Rows that list opened test sets, each starting with its data seed

    settings: ClassVar[dict[str, Setting[Any]]]
    actions: ClassVar[dict[str, Action]]
    models: ClassVar[dict[str, ModuleType]]  # those imported in the class body, which a run may replace

    def __init_subclass__(cls) -> None:
        members = {name: member for base in reversed(cls.__mro__) for name, member in vars(base).items()}
        cls.settings = {member.key: member for member in members.values() if isinstance(member, Setting)}
        cls.actions = {name: member for name, member in members.items() if isinstance(member, Action)}
        cls.models = {name: member for name, member in members.items() if isinstance(member, ModuleType)}

    def __init__(self, values: Values, models: Mapping[str, ModuleType]) -> None:
        self.values = values
        vars(self).update(models)

    @classmethod
    def defaults(cls) -> dict[str, Any]:
        return {key: setting.default for key, setting in cls.settings.items()}

    @classmethod
    def parse(cls, key: str, raw: object) -> Any:
        if key not in cls.settings:
            raise SettingError(f"The {cls.id} lab has no setting called {quoted(key)}.")
        return cls.settings[key].parse(raw)

    def start(self) -> State:
        raise NotImplementedError

    def advance(self, state: State) -> State:
        """Train one epoch, or finish the one that `substep` has begun."""
        raise NotImplementedError

    def substep(self, state: State) -> tuple[State, bool]:
        """Show the next small part of an epoch, and say whether that finished it."""
        return self.advance(state), True

    def measure(self, state: State) -> Metrics:
        """The "loss" of this very model (left out if there is none), and whatever else the history should keep."""
        raise NotImplementedError

    def rescored(self, state: State) -> State:
        """A state from a hand-in, with any score that it remembers worked out again from its model."""
        return state

    def verdict(self, state: State, history: History) -> Verdict | None:
        return None

    def draw(self, state: State, history: History) -> Scene:
        raise NotImplementedError

    def details(self, state: State, history: History) -> Sequence[Block]:
        """What "Look closer" holds. It is computed only while that is open."""
        return ()

    def curve(self, state: State, history: History) -> Curve:
        return Curve("loss")

    def show_loss(self, loss: float) -> str:
        return number(loss)

    def touch(self, state: State, touch: Touch) -> Change:
        return Change()

    def enter(self, state: State, key: str, value: Any) -> Change:
        """Take an entry from one of the scene's forms."""
        return Change()

    def suggest(self, key: str, value: Any) -> Values:
        """Other settings that should follow when the learner turns this control."""
        return {}

    def spotlight(self, state: State) -> Spotlight | None:
        """Where in the code `substep` has got to."""
        return None

    def recipe(self, state: State) -> Recipe | None:
        """How a standalone script would train on from this state."""
        return None

    def predictions(self, state: State) -> Sheet | None:
        """Each example with the model's answer, for a CSV file."""
        return None

    def controls(self) -> list[dict[str, Any]]:
        shown = [setting for setting in self.settings.values() if setting.place != "hidden" and setting.when(self)]
        return [setting.describe(self.values[setting.key]) for setting in shown] + [
            {"kind": "action", "key": key, "label": it.label, "help": it.help, "place": it.place, "group": it.group}
            for key, it in self.actions.items()
            if it.when(self)
        ]
