"""Where the templates, static files and migrations are: in the wheel, or in a checkout."""

from pathlib import Path
from typing import Final

_PACKAGE: Final = Path(__file__).resolve().parent
_ROOT: Final = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parents[1]

MIGRATIONS: Final = _ROOT / "migrations"
STATIC: Final = _ROOT / "static"
TEMPLATES: Final = _ROOT / "templates"
