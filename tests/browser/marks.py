import pytest


def everyday(cases, *kept):
    """All the cases under --full, and only those `kept` in the everyday run."""
    assert all(case in cases for case in kept)
    return [
        pytest.param(*(case if type(case) is tuple else [case]), marks=() if case in kept else pytest.mark.full)
        for case in cases
    ]
