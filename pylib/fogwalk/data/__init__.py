"""Bundled sets, the reader of users' tables, splits and scaling."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]

# A checkout has seeds/ at the top. A wheel has it in the package, as has the browser once a chapter brings it.
SEEDS = (_PACKAGE.parents[1] if _PACKAGE.parent.name == "pylib" else _PACKAGE) / "seeds"
