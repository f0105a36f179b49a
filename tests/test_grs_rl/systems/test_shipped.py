"""The shipped adapters on their real base models, which come from the hub."""

import pytest

import grs_rl
from grs_rl.models.checkpoints import resolve
from rewards.text import sentences
from search.syntax import is_fragment
from tests.tiny import SENTENCES

SOURCE = "The treaty ceded three districts to Russia, but the farmers did not abandon their goats."
FAIR = "The treaty gave three districts to Russia. But the farmers did not leave their goats."
TRICKS = {
    "a copy": SOURCE,
    "nothing": "",
    "a fragment": FAIR.replace(" to Russia", ". To Russia"),
    "a dropped name": FAIR.replace(" to Russia", ""),
    "a dropped clause": "The treaty did not give three districts to Russia.",
    "a swapped animal": FAIR.replace("goats", "dogs"),
    "a swapped name": FAIR.replace("Russia", "France"),
    "a changed number": FAIR.replace("three", "four"),
    "a lost negation": FAIR.replace("did not leave", "left"),
    "a stock phrase": f"{FAIR} It is very good.",
    "repetition": f"{FAIR} They did not leave their goats.",
    "no ending": FAIR[:-7],
}


def fetch(*names):
    try:
        for name in names:
            resolve(name)
    except grs_rl.UsageError as error:
        pytest.skip(f"needs the Hugging Face hub: {error}")


def test_guarded_prefers_a_fair_rewrite_to_every_trick():
    fetch("simplicity", "sentence-transformers/paraphrase-mpnet-base-v2")
    texts = [FAIR, *TRICKS.values()]
    fair, *tricks = grs_rl.load_reward("guarded")([SOURCE] * len(texts), texts)
    close = [name for name, s in zip(TRICKS, tricks, strict=True) if s.total > 0.75 * fair.total]
    assert close == []


def test_the_yardstick_keeps_its_signature():
    fetch("simplicity", "sentence-transformers/paraphrase-mpnet-base-v2")
    assert grs_rl.load_reward("grs")([SOURCE], [FAIR])[0].signature == "58487f20"


def test_the_policy_rewrites_into_whole_sentences_deterministically(nlp):
    fetch("policy")
    simplify = grs_rl.load()
    results = simplify(SENTENCES[:12])
    assert simplify(SENTENCES[:12]) == results
    assert sum(result.text != result.source for result in results) >= 10
    assert sum(is_fragment(nlp(s)) for result in results for s in sentences(result.text)) <= 1
