"""What went wrong in the learner's code: their own line, and a sentence that a beginner can act on."""

import builtins
import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from traceback import walk_tb
from types import FrameType
from typing import NamedTuple

from ..edited import functions_in, original_tree
from .guard import ChangedInPlaceError

LONGEST_QUOTE = 200
TOO_BIG = re.compile(
    r"array is too big|Maximum allowed (dimension|size) exceeded|iterator is too large|index-sized integer"
    r"|too large to convert to C|Unable to allocate"
)
NUMPY_NAMES = ("abs", "array", "cos", "dot", "exp", "log", "maximum", "mean", "minimum", "ones", "pi", "sign", "sin",
               "sqrt", "tanh", "where", "zeros")  # fmt: skip

# For the commonest of Python's and numpy's messages: a pattern, and a sentence that may use its groups.
SYNTAX = {
    r"expected an indented block": "The line above ends in a colon, so this one must be indented further than it.",
    r"unexpected indent": "This line is indented too far. Line it up with the one above.",
    r"unindent does not match": "This line's indent matches none of the lines above. Use four spaces for each level.",
    r"inconsistent use of tabs": "This line's indent mixes tabs and spaces. Use four spaces for each level.",
    r"expected ':'": "A colon (:) is missing from the end of this line.",
    r"'(.)' was never closed": "The {0} on this line is never closed.",
    r"unmatched '(.)'": "The {0} on this line closes a bracket that was never opened.",
    r"unterminated .*string": "A quotation mark on this line is never closed.",
    r"'return' outside function": "This return is outside any function. Indent it to line up with the function's body.",
    r"invalid character '(.)'": "Python does not know the character {0}. Type sums with + - * / and **.",
    r"invalid decimal literal": "A number runs into a name here. To multiply, write 2 * x, not 2x.",
    r"^invalid syntax$": "Python cannot read this line. Look for a missing operator, comma or bracket, here or above.",
}
RUNNING = {
    r"broadcast together with shapes (\S+) (\S+)": (
        "Arrays of shapes {0} and {1} do not fit together. Counting from the right, their sizes must be equal or 1."
    ),
    r"could not broadcast input array from shape (\S+) into shape (\S+)": (
        "An array of shape {0} does not fit into a place of shape {1}."
    ),
    r"non-broadcastable output operand with shape (\S+) .* shape (\S+)": (
        "An array of shape {1} does not fit into a place of shape {0}."
    ),
    r"matmul: .*size (\d+) is different from (\d+)|not aligned: (\d+) .*!= (\d+)": (
        "In a matrix product, the left side needs as many columns as the right has rows, but the shapes here give "
        "{0} and {1}. Is a .T missing, or are the two sides swapped?"
    ),
    r"inhomogeneous shape": "The parts of this array have different shapes. Each row must be as long as the others.",
    r"truth value of an array": (
        "This asks whether a whole array is true, but it holds many answers. "
        "To choose for each number, use np.where(test, if_true, if_false) or np.maximum."
    ),
    r"arrays can be converted to Python scalars": (
        "One number is needed here, but this is a whole array. np.mean makes one number of many; "
        "np.exp and the like work on arrays where math.exp does not."
    ),
    r"read-only": "This changes an array that the lab still needs. Make a new one: write a = a - b, not a -= b.",
    r"'(?:bitwise_xor)'|for \^": "In Python, ^ is not a power. Write x**2.",
    r"NoneType": "Something here is None, which means nothing. Is a return missing from a function that it uses?",
    r"'(?:int|float|numpy\.\w+)' object is not callable": (
        "A number or an array is followed by a bracket, as if it were a function. To multiply, write a * (b)."
    ),
    r"index (-?\d+) is out of bounds .* size (\d+)": (
        "There is no place {0} in an array of length {1}. Places are counted from 0."
    ),
    r"(\w+)\(\) (?:missing \d+ required|takes .* (?:was|were) given|got an unexpected keyword)": (
        "{0} was not given the arguments that its def line lists ({message})."
    ),
}


class Problem(NamedTuple):
    model: str  # "" if it lies in no one file
    line: int  # 0 if it lies on no one line
    text: str
    blocking: bool


class ProblemError(Exception):
    """A problem that has already been put into words."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.text)
        self.problem = problem


def explain(error: BaseException, sources: Mapping[str, str]) -> Problem:
    if isinstance(error, ProblemError):
        return error.problem
    if isinstance(error, ChangedInPlaceError):
        return Problem(error.model, error.line, str(error), True)
    files = {f"{name}.py": name for name in sources}
    if isinstance(error, SyntaxError) and error.filename in files:
        text = _matched(SYNTAX, error.msg) or f"Python cannot read this line: {_quoted(error.msg).rstrip('.')}."
        return Problem(files[error.filename], error.lineno or 0, text, True)
    own = [(frame, line) for frame, line in walk_tb(error.__traceback__) if frame.f_code.co_filename in files]
    frame, line = own[-1] if own else (None, 0)
    model = files[frame.f_code.co_filename] if frame else ""
    if gone := _missing_function(error, sources):
        return gone._replace(line=line) if gone.model == model else gone
    text = _sentence(error, frame)
    if frame:
        return Problem(model, line, text or f"This line failed with {_named(error)}.", True)
    # A function that is called with the wrong arguments fails before it has a line of its own.
    if called := re.match(r"(\w+)\(\) ", _quoted(error)):
        for name, source in sources.items():
            if line := line_of(called[1], source):
                return Problem(name, line, f"{text or _named(error)} The lab needs that line as it was.", True)
    return Problem("", 0, f"The lab could not use what your code gave it. {text or f'It met {_named(error)}.'}", True)


def line_of(function: str, source: str) -> int:
    found = re.search(rf"^def +{function}\b", source, re.MULTILINE)
    return source.count("\n", 0, found.start()) + 1 if found else 0


def missing(model: str, function: str) -> Problem:
    text = f"{model}.py no longer has a function called {function}, and the lab needs it. Was it renamed or deleted?"
    return Problem(model, 0, text, True)


def _missing_function(error: BaseException, sources: Mapping[str, str]) -> Problem | None:
    found = re.match(r"(?:module '\w+' has no attribute|cannot import name|name) '(\w+)'", _quoted(error))
    if found and isinstance(error, AttributeError | ImportError | NameError):
        for model, source in sources.items():
            if found[1] in functions_in(original_tree(model)) and not line_of(found[1], source):
                return missing(model, found[1])
    return None


def _sentence(error: BaseException, frame: FrameType | None) -> str:
    message = _quoted(error)
    if isinstance(error, MemoryError) or TOO_BIG.search(message):
        return "This asks for more memory than there is, or for a number too big to use as a size. Try a smaller one."
    match error:
        case UnboundLocalError():
            name = re.findall(r"'(\w+)'", message) or ["A variable"]
            return f"{name[0]} is used here before this function has given it a value."
        case NameError(name=str(unknown)):
            known = [*frame.f_locals, *frame.f_globals] if frame else []
            guess = f" Did you mean np.{unknown}?" if unknown in NUMPY_NAMES else ""
            guess = guess or _suggestion(unknown, known) or _suggestion(unknown, vars(builtins))
            return f"Nothing is called {unknown} here.{guess or ' Give it a value first, or check its spelling.'}"
        case AttributeError(name=str(unknown), obj=owner) if owner is not None:
            kind = getattr(owner, "__name__", f"This {type(owner).__name__}")
            return f"{kind} has nothing called {unknown}.{_suggestion(unknown, dir(owner))}"
        case ModuleNotFoundError():
            return f"There is no module called {error.name or message} here. There is numpy, and the standard library."
        case ImportError():
            return f"This import failed: {message.partition(' (')[0]}."
        case ZeroDivisionError():
            return "This divides by zero. Check what the divisor holds, or add a tiny number such as 1e-8 to it."
        case RecursionError():
            return "A function keeps calling itself, and never stops. It needs a case that returns without doing so."
        case SystemExit():
            return "This tells Python to exit, but the lab has to keep running. Use return to leave a function."
        case OverflowError():
            return "A number here grew too large to hold."
        case KeyError():
            return f"There is no entry called {message} in this dictionary."
    return _matched(RUNNING, str(error)[:1000])


def _matched(sentences: Mapping[str, str], message: str) -> str:
    for pattern, sentence in sentences.items():
        if found := re.search(pattern, message):
            return sentence.format(*filter(None, found.groups()), message=_quoted(message))
    return ""


def _suggestion(unknown: str, known: Iterable[str]) -> str:
    close = get_close_matches(unknown, [name for name in known if not name.startswith("__")], 1, 0.7)
    return f" Did you mean {close[0]}?" if close else ""


def _quoted(message: object) -> str:
    text = " ".join(str(message)[: 2 * LONGEST_QUOTE].split())
    return text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}…"


def _named(error: BaseException) -> str:
    return f"{type(error).__name__}: {_quoted(error)}".rstrip(":. ")
