"""Where `static/`, `templates/` and `docs/` are: inside the package once installed, and else beside it."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
