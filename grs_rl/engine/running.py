"""Run a converted model's graphs, with a batch for each core."""

import atexit
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import chain
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from grs_rl.cluster import usable_cores
from grs_rl.errors import UsageError, first_line
from grs_rl.storage.stored import read_json

T = TypeVar("T")
R = TypeVar("R")
Array = NDArray[Any]

_ONLY_FATAL = 4
_MOST_WORKERS = 8
"""Each holds a batch in memory."""
_unfinished: set[ThreadPool] = set()

onnxruntime.disable_telemetry_events()  # For Windows, and for a program that imported it first.


class Converted:
    """A folder that `engine.conversions` has made."""

    def __init__(self, folder: Path, *graphs: str) -> None:
        self._folder = folder
        self.facts = self._read("facts.json", read_json)
        self.graphs = [Session(partial(self._read, f"{name}.onnx", _opened)) for name in graphs]
        self.tokenizer = self._read("tokenizer.json", lambda path: Tokenizer.from_file(str(path)))
        self.tokenizer.encode_special_tokens = True  # A literal "</s>" is spelled out.
        self.tokenizer.no_truncation()
        self.tokenizer.no_padding()
        self._words = self.table("words")

    def table(self, name: str) -> Array:
        table: Array = self._read(f"{name}.npy", partial(np.load, mmap_mode="r"))
        return table

    def words(self, ids: Array) -> Array:
        return np.asarray(self._words[ids], np.float32)

    def packed(self, rows: Sequence[Sequence[int]]) -> dict[str, Array]:
        """A batch's tokens end to end, so that only attention is padded.

        `mask` and `places` are [rows, longest], and `places` says where each token lies. `real` is
        the way back: each token's place in the flattened grid.
        """
        lengths = np.array(list(map(len, rows)))
        mask = np.arange(lengths.max()) < lengths[:, None]
        return {
            "words": self.words(np.fromiter(chain(*rows), np.int64)),
            "mask": mask.astype(np.int32),
            "places": mask.cumsum().reshape(mask.shape) - 1,
            "real": np.flatnonzero(mask),
        }

    def placed(self, rows: Sequence[Sequence[int]]) -> dict[str, Array]:
        """`packed`, with each token's position in its row."""
        batch = self.packed(rows)
        return batch | {"positions": batch["real"] % batch["mask"].shape[1]}

    def _read(self, name: str, load: Callable[[Path], T]) -> T:
        try:
            return load(self._folder / name)
        except Exception as error:  # tokenizers and ONNX Runtime raise nothing narrower.
            advice = f"delete {self._folder}, and it will be made again"
            raise UsageError(f"cannot load {name} ({first_line(error)}); {advice}") from None


class Session:
    """A graph that opens on another core, while this one reads tokenizers and dictionaries."""

    def __init__(self, opened: Callable[[], Any]) -> None:
        self._opened = cache(opened)
        self._opening = threading.Thread(target=self._try_opening)
        self._opening.start()

    @property
    def ready(self) -> Any:
        """ONNX Runtime's own. What the thread could not open is tried again, to raise it here."""
        self._opening.join()
        return self._opened()

    def run(self, outputs: list[str] | None, inputs: dict[str, Array]) -> list[Array]:
        return list(self.ready.run(outputs, inputs))

    def _try_opening(self) -> None:
        with suppress(UsageError):
            self._opened()


def _opened(path: Path) -> Any:
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # It would keep a plan for every shape of batch.
    options.log_severity_level = _ONLY_FATAL  # Its errors are raised too.
    return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])


def in_parallel(run: Callable[[T], R], batches: Iterable[T]) -> Iterator[R]:
    """A core to each batch beats all cores on one, whose small operations cannot be shared.

    The last batches are the longest, and start first so that the cores end together.
    """
    # `concurrent.futures` would refuse a caller's thread once the main one has ended.
    with ThreadPool(workers()) as pool:
        _unfinished.add(pool)
        results = pool.map(run, list(batches)[::-1], chunksize=1)
    _unfinished.remove(pool)
    return reversed(results)


@atexit.register
def _wait_for_running_batches() -> None:
    """A thread that comes back from ONNX Runtime while Python shuts down aborts the process."""
    for pool in list(_unfinished):
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        pool.terminate()
        pool.join()


def workers() -> int:
    """Under a launcher, the variable holds this process's share of the cores."""
    given = os.environ.get("OMP_NUM_THREADS", "")
    return min(_MOST_WORKERS, (int(given) if given.isdecimal() else 0) or usable_cores())
