from pathlib import Path

import peft
import pytest
from transformers import AutoModelForSeq2SeqLM

from grs_rl.models import checkpoints

UNMEASURED = "Its rate of harm without a net has not been measured."
RATE = "| Harmed without a net | 13 of 100 |"


def card(cli, model):
    assert cli("export", model, "--out", "merged").status == 0
    return Path("merged/README.md").read_text()


def test_a_users_run_has_no_measured_rate_of_harm(cli, parrot):
    assert UNMEASURED in card(cli, parrot)


def test_nor_has_a_decoder_only_model(cli, tiny):
    assert UNMEASURED in card(cli, tiny.gpt2)


@pytest.mark.parametrize("row", [RATE, ""])
def test_a_shipped_adapter_gives_the_rate_on_its_own_card(cli, tiny, write, row):
    base, folder = AutoModelForSeq2SeqLM.from_pretrained(tiny.bart), checkpoints.SHIPPED / "small"
    peft.get_peft_model(base, peft.LoraConfig(target_modules=["fc1"])).save_pretrained(folder)
    (folder / "README.md").write_text(f"# small\n\n{row}\n")
    write("small/config.yaml", "a folder of the user's that has the same name")
    text = card(cli, "small")
    assert "**This model has no safety net**" in text
    assert text.endswith(f"## small\n\n{row}\n")
    assert ("is given below" in text, UNMEASURED in text) == (bool(row), not row)
