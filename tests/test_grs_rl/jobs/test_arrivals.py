import pytest

from grs_rl.errors import UsageError
from grs_rl.jobs.arrivals import bursts


def test_input_that_never_pauses_is_one_burst(monkeypatch):
    monkeypatch.setattr("grs_rl.jobs.arrivals._PAUSE_SECONDS", 60)
    assert list(map(list, bursts(["a"] * 600))) == [["a"] * 600]


def test_a_fault_in_the_input_comes_after_what_was_sound():
    def lines():
        yield "a"
        raise UsageError("bad")

    pending = map(list, bursts(lines()))
    assert next(pending) == ["a"]
    with pytest.raises(UsageError, match="bad"):
        next(pending)
