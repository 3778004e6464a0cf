"""Numbers as a learner reads them."""

import math

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float, figures: int = 3, grouped_from: float = 1e4) -> str:
    """Round to significant figures, but never within the whole part: 6042, 0.0111, 2.5×10⁻⁷."""
    if not math.isfinite(value):
        return "too large"
    if value == 0:
        return "0"
    if 1e-4 <= abs(value) < 1e7:
        decimals = _decimals(value, figures)
        text = f"{value:,.{decimals}f}" if abs(value) >= grouped_from else f"{value:.{decimals}f}"
        text = text.rstrip("0").rstrip(".") if decimals else text
    else:
        mantissa, exponent = f"{value:.{min(figures, 3) - 1}e}".split("e")
        text = f"{float(mantissa):g}×10{str(int(exponent)).translate(SUPERSCRIPTS)}"
    return text.replace("-", "−")


def as_shown(value: float, figures: int = 3) -> float:
    """Rounded as `number` rounds it. Subtract these, and the line comes out the same when it is checked by hand."""
    return round(float(value), _decimals(value, figures)) if value and math.isfinite(value) else value


def _decimals(value: float, figures: int) -> int:
    return max(0, figures - 1 - math.floor(math.log10(abs(value))))


def percent(share: float, decimals: int = 0) -> str:
    return f"{share:.{decimals}%}"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
