"""The manual's commands and links."""

import json
import re
import shlex
from itertools import pairwise, product
from pathlib import Path

import pytest

from grs_rl.cli.arguments import build_parser
from tests.tiny import SENTENCES
from tests.word_files import run, word_file

ROOT = Path(__file__).parents[1]
PAGES = [
    *sorted(ROOT.glob("*.md")),
    *sorted(ROOT.glob("docs/*.md")),
    *sorted(ROOT.glob("grs_rl/**/*.md")),
]
RUNNABLE = ["README.md"]
RUNNABLE += [f"docs/{n}.md" for n in ("simplify", "train", "rewards", "search", "compare", "gpus")]
RUNNABLE += [f"docs/{name}.md" for name in ("judge", "extend", "editing", "documents")]
RUNNABLE += ["tests/stored/manual.md"]
BARTS = ("facebook/bart-base", "facebook/bart-large-cnn")


def commands(page):
    blocks = re.findall(r"```bash\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    return [shlex.split(line) for line in re.findall(r"(?m)^grs-rl (.*)", "".join(blocks))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_commands_parse_and_links_lead_somewhere(page):
    for command in commands(page):
        assert build_parser().parse_args(command).command == command[0]
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.fixture
def tiny_defaults(write, tiny, parrot, monkeypatch):
    """Tiny models in place of every default one."""
    from grs_rl.models import checkpoints

    kinds = {
        f"{parrot}/model": ("paraphraser", "mended", "policy", "plain", "grs-ppo", *BARTS),
        tiny.roberta: ("simplicity", "acceptability", "FacebookAI/roberta-base"),
        tiny.nli: ("facebook/bart-large-mnli", "cross-encoder/nli-MiniLM2-L6-H768"),
        tiny.judge: ("judge", "cross-encoder/nli-deberta-v3-base"),
        tiny.gpt2: ("distilbert/distilgpt2", "HuggingFaceTB/SmolLM2-135M-Instruct"),
        tiny.llama: ("Qwen/Qwen3-4B-Instruct-2507",),
    }
    stand_ins = {name: folder for folder, names in kinds.items() for name in names}
    monkeypatch.setattr(checkpoints, "SHIPPED", write("shipped/empty", "").parent)
    monkeypatch.setattr(checkpoints.hub, "fetch", lambda name: Path(stand_ins.get(name, tiny.bert)))


def small(command, number):
    """The command as written, and what makes it quick or suits it to random weights."""
    if command[0] == "train":
        extra = {
            "distill": ["min_reward=0", "teachers.searches=[cut.yaml]"],
            "ppo": ["batch_size=2"],
            "policy": ["batch_size=2"],
            "ppo-4b": ["batch_size=2", "precision=fp32", "max_tokens=40"],
            "grs-ppo": ["batch_size=2"],
            "paraphraser": ["data.corpus_size=20"],
            **dict.fromkeys(("mends", "mends-own"), ("data.rounds=[round-2]", "batch_size=2")),
        }
        settings = ["lora.skip_layers=0", "max_tokens=128", *extra.get(command[1], [])]
        settings += ["max_tokens=40"] * (command[1] in ("grpo", "rloo", "ppo-decoder-only"))
        return [*command, "--steps", number, *(f"--set={setting}" for setting in settings)]
    if "--seeds" in command:
        return [*command, "--steps", 2, "--set=batch_size=2", "--set=max_tokens=128"]
    extra = {"select": ["--threshold", 0], "selfcheck": ["--size", "tiny", "--sources", 1]}
    return [*command, *extra.get(command[0], [])]


@pytest.mark.parametrize("name", RUNNABLE)
def test_a_pages_commands_and_code_run_at_small_size(name, cli, write, tiny_defaults, monkeypatch):
    page, texts = ROOT / name, [SENTENCES[0], SENTENCES[1], "It is so."]
    for file in ("article.txt", "corpus.txt", "simple.txt", "reference.txt"):
        write(file, "\n".join(texts))
    for split, file in product(("test", "valid"), ("orig", *(f"simp.{n}" for n in range(10)))):
        write(f"data/asset/asset.{split}.{file}", "\n".join(texts[1:]))
    for name in ("muss-unsupervised", "access"):
        write(f"data/published_outputs/{name}.txt", "It was.\nIt is.")
    write("cut.yaml", "extends: grs-dl\nreward: brevity.yaml")
    write("brevity.yaml", "experts: {length: {kind: length, power: -1}}")
    write("guide.md", f"# Guide\n\n{texts[1]}\n")
    write("page.html", f"<p>{texts[1]}</p>")
    write("letter.docx", word_file(run(texts[1])))
    write("pairs.csv", "source,simple\nIt is so.,It is true.\n")
    write("reviews.csv", f'id,text\n1,"{texts[1]}"\n')
    write("labelled.csv", "source,rewrite,label\nIt is so.,It is true.,1\nIt is so.,It is not.,0\n")
    monkeypatch.setenv("GRS_RL_DATA", "data")
    monkeypatch.setattr("grs_rl.datasets.supervision.held_out", frozenset)
    for language, code in re.findall(r"(?s)```(python|yaml)\n(.*?)```", page.read_text("utf-8")):
        if named := re.match(r"# (\w+\.\w+)\n", code):
            write(named[1], code)
        else:
            assert language == "python", "a config in the manual opens with its file's name"
            exec(code, {})

    runnable = [command for command in commands(page) if command[0] != "fetch"]
    assert runnable
    for number, command in enumerate(runnable, start=1):
        result = cli(*small(command, number if "--resume" in command else 1))
        assert result.status == 0, (command, result.err)
        made = [after for flag, after in pairwise(command) if flag in ("-o", "--out")]
        assert Path(made[0]).exists() if made else result.out.strip()


def test_the_newsela_page_at_small_size(cli, write, tiny_defaults):
    for split, sources in {
        "train": SENTENCES[2:12],
        "valid": SENTENCES[12:14],
        "test": SENTENCES[:3],
    }.items():
        write(f"my-data/ACL2020/{split}.src", "\n".join(sources))
        write(f"my-data/ACL2020/{split}.dst", "\n".join(text[:30] + "." for text in sources))

    write(
        "newsela.yaml",
        re.search(r"(?s)```yaml\n(.*?)```", (ROOT / "docs/newsela.md").read_text())[1],
    )
    *trainings, comparison = commands(ROOT / "docs" / "newsela.md")
    for command in trainings:
        result = cli(*command, "--steps", 1, "--set", "lora.skip_layers=0")
        assert result.status == 0, result.err
        assert "dropped 1 training sentences" in result.err
    assert cli(*comparison).status == 0
    results = json.loads(Path("runs/newsela/results.json").read_text())
    assert results["signature"].startswith("set:newsela/newsela-auto|n:3")
    names = [row["name"] for row in results["systems"]]
    assert names[1:4] == ["paraphraser", "grs-pa", "newsela-policy"]
    assert "newsela-policy, which began as paraphraser, took SARI" in results["verdict"]

    released = "compare grs grs-pa grs-dl runs/newsela-policy --data-dir my-data --test-set newsela"
    classifier = "reward.experts.simplicity.model=runs/newsela-simplicity"
    assert cli(*released.split(), "--set", classifier, "--out", "runs/released").status == 0
