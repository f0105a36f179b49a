import pytest

from grs_rl.errors import UsageError
from grs_rl.jobs.arrivals import chunks_on_arrival


def test_input_that_never_pauses_comes_in_full_chunks(monkeypatch):
    monkeypatch.setattr("grs_rl.jobs.arrivals._PAUSE_SECONDS", 60)
    assert list(map(len, chunks_on_arrival(["a"] * 600, len))) == [256, 256, 88]


def test_a_fault_in_the_input_comes_after_what_was_sound():
    def lines():
        yield "a"
        raise UsageError("bad")

    pending = chunks_on_arrival(lines(), len)
    assert next(pending) == ["a"]
    with pytest.raises(UsageError, match="bad"):
        next(pending)
