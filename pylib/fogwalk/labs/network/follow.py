"""What else changes when the learner turns a control."""

from typing import Any

from fogwalk.labs import SettingError
from fogwalk.labs.settings import Values
from fogwalk.models.plane import FEATURES

from . import playground
from .knobs import NOTHING, TABLES, Knobs
from .learner import Learner
from .plane_problem import NO_FEATURES
from .presets import NOTHING_CHOSEN, TABLE_TRAINING, afresh


def follow(lab: Learner, key: str, value: Any) -> Values:
    if key == "playground":
        return afresh(playground.read_address(value).values) if value.strip() else {}
    following: dict[str, Any] = {"playground": ""}
    if key == "table" and value is not None:
        following |= {**TABLE_TRAINING, **NOTHING_CHOSEN, "data": "own", "own_columns": None}
        following |= {"picture": "auto", "predict": False}
        require_usable(lab, {**following, "table": value})
    elif key == "data":
        following |= _for_data(lab, value)
    elif key in FEATURES and not value and lab.features == (key,):
        raise SettingError(NO_FEATURES)
    elif key in ("layers", "classes", "picture", *FEATURES):
        following |= {"picked": NOTHING, "pointed": NOTHING}
    elif key == "brush" and value != "off":
        following |= {"picture": "auto", "picked": NOTHING}
    return following


def require_usable(lab: Learner, values: Values) -> None:
    """Refuse a change that would leave nothing to train on, before the run is lost."""
    if trouble := Learner({**lab.values, **values}, {}).problem.trouble:
        raise SettingError(trouble)


def _for_data(lab: Learner, data: str) -> Values:
    following = {**NOTHING_CHOSEN, "columns": None, "painted": (), "picture": "auto"}
    following |= {"brush": "0" if data == "blank" else "off", "classes": 4 if data == "blobs" else 2}
    if (data in TABLES) == (lab.data in TABLES):
        return following
    return following | {
        key: value if data in TABLES else Knobs.settings[key].default for key, value in TABLE_TRAINING.items()
    }
