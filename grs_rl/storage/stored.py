"""The files that we store and read back: valid JSON out, and a damaged file named on the way in."""

import json
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open

from grs_rl.errors import UsageError, first_line
from grs_rl.storage.files import read_lines


def to_json(value: Any, **options: Any) -> str:
    """JSON has no NaN and no infinity, so those become null."""
    return json.dumps(json.loads(json.dumps(value), parse_constant=lambda _: None), **options)


@contextmanager
def blaming(path: Path, advice: str = "") -> Iterator[None]:
    """While `path` is taken apart, whatever goes wrong is its fault."""
    try:
        yield
    except UsageError:
        raise
    except (ValueError, LookupError, TypeError, SafetensorError, zipfile.BadZipFile) as error:
        cause = f"no {error}" if isinstance(error, KeyError) else first_line(error)
        raise UsageError(f"{path} is damaged ({cause}){advice and '; '}{advice}") from None


def read_json(path: Path, *needed: str, advice: str = "") -> dict[str, Any]:
    """An object that has the `needed` keys."""
    with blaming(path, advice):
        found = {**json.loads(path.read_bytes())}
        return found | {key: found[key] for key in needed}


def read_log(path: Path) -> list[dict[str, Any]]:
    """One record for each line with its `step`. A killed job may have left half of the last."""
    *whole, last = [line for line in read_lines(path) if line.strip()] or [""]
    with blaming(path):
        records = list(map(json.loads, whole))
        with suppress(ValueError):
            records.append(json.loads(last))
        return [{**record, "step": int(record["step"])} for record in records]


def check_folder(folder: Path) -> None:
    """Name the file that was cut short, which the libraries that load it seldom do."""
    for path in sorted(folder.iterdir()):
        with blaming(path):
            if path.suffix == ".json":
                json.loads(path.read_bytes())
            elif path.suffix == ".safetensors":
                safe_open(path, "numpy")
            elif path.suffix in (".bin", ".pt", ".pth") and _starts_as_zip(path):
                zipfile.ZipFile(path).close()


def _starts_as_zip(path: Path) -> bool:
    """torch's older files are bare pickles."""
    with path.open("rb") as file:
        return b"PK".startswith(file.read(2))
