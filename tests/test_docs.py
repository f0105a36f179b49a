"""The manual's commands and links."""

import json
import re
import shlex
from pathlib import Path

import pytest

from grs_rl.cli.arguments import build_parser
from tests.tiny import SENTENCES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("grs_rl/**/*.md"))]


def commands(page):
    blocks = re.findall(r"```bash\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    return [shlex.split(line) for line in re.findall(r"(?m)^grs-rl (.*)", "".join(blocks))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_commands_parse_and_links_lead_somewhere(page):
    for command in commands(page):
        assert build_parser().parse_args(command).command == command[0]
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_newsela_page_at_small_size(cli, write, tiny, parrot, monkeypatch):
    """Its commands as written, with tiny models in place of every default one."""
    from grs_rl.models import checkpoints

    shipped = write("shipped/empty", "").parent
    stand_ins = {"paraphraser": f"{parrot}/model", "FacebookAI/roberta-base": tiny.roberta}
    stand_ins |= {"simplicity": tiny.roberta, "acceptability": tiny.roberta}
    monkeypatch.setattr(checkpoints, "SHIPPED", shipped)
    monkeypatch.setattr(checkpoints.hub, "fetch", lambda name: Path(stand_ins.get(name, tiny.bert)))
    for split, sources in {"train": SENTENCES[2:12], "test": SENTENCES[:3]}.items():
        write(f"my-data/ACL2020/{split}.src", "\n".join(sources))
        write(f"my-data/ACL2020/{split}.dst", "\n".join(text[:30] + "." for text in sources))

    *trainings, comparison = commands(ROOT / "docs" / "newsela.md")
    for command in trainings:
        result = cli(*command, "--steps", 1, "--set", "lora.skip_layers=0")
        assert result.status == 0, result.err
        assert "dropped 1 training sentences" in result.err
    assert cli(*comparison).status == 0
    results = json.loads(Path("runs/newsela/results.json").read_text())
    assert results["signature"].startswith("set:newsela/newsela-auto|n:3")
    assert [row["name"] for row in results["systems"]][1:5] == [
        "grs",
        "grs-pa",
        "grs-dl",
        "newsela-policy",
    ]
