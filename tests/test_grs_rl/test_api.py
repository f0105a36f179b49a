"""What a program may count on, beside what the commands do."""

import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import grs_rl
from rewards.text import stem
from tests.tiny import SENTENCES


@pytest.fixture
def in_threads():
    """Switching at every chance, so that shared state shows."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    with ThreadPoolExecutor(4) as pool:
        yield lambda work, items: list(pool.map(work, items))
    sys.setswitchinterval(usual)


def test_threads_get_the_serial_stems(in_threads):
    roots = [f"{a}{b}{c}" for a in "bcdfghjk" for b in "aeiou" for c in "lmnprstv"]
    words = [f"{root}ationaliz{ending}" for root in roots for ending in ("ed", "ing")]
    assert in_threads(stem, words) == list(map(stem.__wrapped__, words))


def test_threads_get_the_serial_result_from_models(in_threads, tiny, tiny_experts):
    settings = ["safety_net=false", "best_of=3", "max_tokens=60", "precision=fp32", "reward=grs"]
    settings += tiny_experts("reward.")
    systems = [grs_rl.load(tiny.bart, overrides=settings) for _ in range(2)]

    def simplify(at):
        return systems[at % 2]([SENTENCES[at]])[0].text

    assert in_threads(simplify, range(12)) == list(map(simplify, range(12)))


def test_a_system_without_a_model_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(grs_rl.load("identity")))(["We go."])[0].text == "We go."


def test_a_function_reward_takes_no_strings(write):
    write("mine.py", "def one(sources, texts):\n    return [1] * len(texts)\n")
    with pytest.raises(TypeError, match="not strings"):
        grs_rl.load_reward(write("r.yaml", "function: mine.py:one"))("ab", "cd")


@pytest.fixture
def cutting(write):
    """A search that removes phrases, for a reward of `sign` times the length."""

    def config(sign, threshold):
        write(
            "mine.py", f"def size(a, texts):\n    return [{sign}(len(t) + 1000) for t in texts]\n"
        )
        operation = f"{{remove: {{kind: remove, threshold: {threshold}}}}}"
        return write(
            "s.yaml", f"kind: search\nreward: {{function: mine.py:size}}\noperations: {operation}"
        )

    return config


def test_a_text_without_a_full_stop_is_simplified_as_by_the_command(cli, cutting):
    text, system = "The physician examined him in the old hospital", cutting("1 / ", 1)
    [result] = grs_rl.load(system)([text])
    assert text != result.text == cli("simplify", text, "--system", system).out.strip()
    for document in (
        grs_rl.load(system, headings=True)([text]),
        grs_rl.load(system)([f"{text}\nGo."]),
    ):
        assert document[0].text.startswith(text)


def test_below_zero_a_threshold_still_asks_for_a_gain(cutting):
    [result] = grs_rl.load(cutting("-1 / ", 1.1))([SENTENCES[1]])
    assert result.text == SENTENCES[1]
    [result] = grs_rl.load(cutting("-", 1.001))([SENTENCES[1]])
    assert len(result.text) < len(SENTENCES[1])


def test_a_trace_shows_the_users_own_text(cli, cutting):
    text = "Write to ann@mail.org, which is open on most days of the week."
    trace = cli(
        "simplify", text, "--system", cutting("1 / ", 1), "--set", "max_steps=1", "--trace"
    ).err
    assert "Zorbo" not in trace
    assert trace.count("ann@mail.org") == 5
