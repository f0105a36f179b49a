"""Import our `rewards` and `search` packages even where a user's file has the same name.

`python -m` and `accelerate launch` put the working directory first on the import path.
"""

import importlib
import sys
from pathlib import Path


def import_siblings() -> None:
    home = Path(__file__).resolve().parents[1]
    sys.path.insert(0, str(home))
    try:
        for name in ("rewards", "search"):
            module = importlib.import_module(name)
            origin = Path(module.__file__ or module.__path__[0]).resolve()
            if origin != home / name / "__init__.py":
                raise ImportError(f"{origin} hides grs-rl's own '{name}' package: rename it")
    finally:
        sys.path.remove(str(home))


import_siblings()
