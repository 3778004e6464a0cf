"""Reads one number as people write it: 1,234.5 or 1.234,5 or ($12) or 25 % or 3 kg."""

import math
import re
import unicodedata
from typing import NamedTuple

from fogwalk.data.tables.cells import tidy

_CURRENCY = r"(?:US|CA|AU|NZ|HK|[ACRS])?\$|[€£¥₹₩₽₺₪₫฿₱₦¢]|USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|CNY|SEK|NOK|DKK|PLN"
# A closed list, because "12A" and "3rd" are labels. NFKC has already turned m² into m2.
_MEASURE = (
    r"%|‰|°[CF]?|kr\.?|zł|Kč|[kmμ]?g|lbs?|oz|[kcmμn]?m[23]?|in|ft2?|sq ?ft|mi|ha|m[lL]|km/h|m/s|mph|"
    r"ms|sec|min|hrs?|days?|weeks?|months?|years?|yrs?|kWh?|[kMG]?Hz|[kKMGT]B|kcal|hp|bpm|mmHg|h?Pa|(?<= )[shlLtKNVW]"
)
UNIT = re.compile(rf"{_CURRENCY}|{_MEASURE}|[shlLtKNVW]")
_NUMBER = re.compile(
    rf"(?P<open>\()?(?P<sign>[-+])? ?(?:(?P<before>{_CURRENCY}|%|kr\.?|Rs\.?) ?)?(?P<open_inside>\()?(?P<inside>[-+])?"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?(?:[eE][-+]?[0-9]+)?\.??)"
    r"(?:[.,]-|(?P<trailing>-))?(?P<close_inside>\))?"  # "5,-" is a price with no cents
    rf" ?(?P<after>{_CURRENCY}|{_MEASURE})?(?P<close>\))?"
)
# Thousands come in threes, or in twos and then a three as in India.
_GROUPED = r"[0-9]*|[1-9][0-9]{{0,2}}(?:[{0}' ][0-9]{{3}})+|[1-9][0-9]?(?:,[0-9]{{2}})+[{0}][0-9]{{3}}"
_VALID = {
    mark: re.compile(rf"(?:{_GROUPED.format(thousands)})(?:[{mark}][0-9]*)?(?:[eE][-+]?[0-9]+)?")
    for mark, thousands in (".,", ",.")
}
_PLAIN_SIGNS = str.maketrans("−–’", "--'")
LONGEST_NUMBER = 100


class Number(NamedTuple):
    digits: str  # as written, without sign or unit
    sign: float
    unit: str
    marks: str  # the decimal marks that it can be read with: "." or "," or both

    @property
    def is_ambiguous(self) -> bool:
        return len(self.marks) == 2 and ("." in self.digits or "," in self.digits)

    def value(self, preferred_mark: str) -> float:
        return self.sign * to_float(self.digits, self.mark(preferred_mark))

    def mark(self, preferred: str) -> str:
        return preferred if preferred in self.marks else self.marks


def parse_number(cell: str) -> Number | None:
    if len(cell) > LONGEST_NUMBER:
        return None
    if not (cell.isascii() and cell.isprintable()):
        if re.search("[0-9][²³¹⁰⁴-⁹]", cell):  # NFKC would make 10² into 102
            return None
        cell = unicodedata.normalize("NFKC", tidy(cell)).translate(_PLAIN_SIGNS)
    found = _NUMBER.fullmatch(cell)
    if not found or (found["before"] and found["after"]):
        return None
    opens = [found[part] for part in ("open", "open_inside") if found[part]]
    closes = [found[part] for part in ("close", "close_inside") if found[part]]
    signs = opens + [found[part] for part in ("sign", "inside", "trailing") if found[part]]
    marks = "".join(mark for mark, valid in _VALID.items() if valid.fullmatch(found["digits"]))
    if not marks or len(signs) > 1 or len(opens) != len(closes):
        return None
    sign = -1.0 if signs and signs != ["+"] else 1.0
    number = Number(found["digits"], sign, found["before"] or found["after"] or "", marks)
    return number if math.isfinite(number.value(".")) else None


def to_float(digits: str, mark: str) -> float:
    digits = digits.replace(",", "") if mark == "." else digits.replace(".", "").replace(",", ".")
    return float(digits.replace(" ", "").replace("'", ""))
