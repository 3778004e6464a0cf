import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fogwalk.scene import Axis, as_shown, number
from fogwalk.scene.axes import ticks_of
from fogwalk.scene.palette import theme_colors


@pytest.mark.parametrize(
    ("value", "figures", "text"),
    [
        (6041.666, 6, "6041.67"),
        (6041.666, 3, "6042"),
        (-0.011104, 3, "−0.0111"),
        (2.5e-7, 3, "2.5×10⁻⁷"),
        (200.0, 6, "200"),
        (123456, 1, "123,456"),
    ],
)
def test_numbers_read_naturally(value, figures, text):
    assert number(value, figures) == text


@settings(derandomize=True, database=None)
@given(st.floats(-1e6, 1e6), st.floats(1e-3, 1e9))
def test_ticks_are_few_and_within_the_axis(low, span):
    values = [value for value, _ in ticks_of(Axis("", low, low + span))]
    assert 2 <= len(values) <= 9
    assert low - span * 1e-6 <= values[0] < values[-1] <= low + span * (1 + 1e-6)


def test_log_ticks_are_powers_of_ten():
    assert [text for _, text in ticks_of(Axis("", 1e-6, 10, log=True))] == ["10⁻⁶", "0.0001", "0.01", "1"]
    assert [text for _, text in ticks_of(Axis("", 100, 1e4, log=True))] == ["100", "1,000", "10,000"]


def luminance(color):
    channels = [int(color[at : at + 2], 16) / 255 for at in (1, 3, 5)]
    linear = [each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_colours_meet_wcag_contrast(theme):
    colors = theme_colors(theme)
    for name in colors.keys() - {"paper", "faint", "low", "high"}:
        darker, lighter = sorted((luminance(colors[name]), luminance(colors["paper"])))
        assert (lighter + 0.05) / (darker + 0.05) >= (3 if name.startswith("class") else 4.5), name


def test_a_difference_of_numbers_as_shown_is_the_one_found_by_hand():
    assert number(as_shown(0.15827) - as_shown(0.086127)) == "0.0719"  # 0.158 − 0.0861
    assert [as_shown(value) for value in (0, 6041.67, float("inf"))] == [0, 6042, float("inf")]
