"""Bundled sets, the reader of users' tables, splits and scaling."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]

# An installed wheel and the browser carry seeds/ inside the package; a checkout has it at the top.
SEEDS = _PACKAGE / "seeds" if (_PACKAGE / "seeds").is_dir() else _PACKAGE.parent.parent / "seeds"
