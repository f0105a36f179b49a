"""The project as it is installed."""

import ast
import os
import re
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

from tests.tiny import SENTENCES, SHORTENED

ROOT = Path(__file__).parents[1]


def python(*arguments, **options):
    return subprocess.run(
        [sys.executable, *map(str, arguments)], capture_output=True, text=True, **options
    )


def test_imports_run_one_way():
    code = "import sys, importlinter.cli as cli; sys.exit(cli.lint_imports(no_cache=True))"
    done = python("-c", code, cwd=ROOT)
    assert done.returncode == 0, done.stdout + done.stderr


def test_help_needs_no_torch():
    done = python("-X", "importtime", "-m", "grs_rl", "train", "--help")
    assert "--resume" in done.stdout
    assert " torch" not in done.stderr


def test_a_users_module_that_was_imported_first_is_named(write):
    path = write("search.py", "")
    done = python("-c", "import search, grs_rl")
    assert f"{path} hides grs-rl's own 'search' package: rename it" in done.stderr


def test_the_wheel_trains_and_simplifies_outside_the_checkout(tmp_path, ppo_config, tiny, parrot):
    built = python("-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT)
    assert built.returncode == 0, built.stderr
    site = tmp_path / "site"
    with zipfile.ZipFile(*tmp_path.glob("*.whl")) as wheel:
        wheel.extractall(site)
    assert {p.name for p in site.iterdir() if "." not in p.name} == {"grs_rl", "rewards", "search"}
    for name in ("policy", "mended", "paraphraser", "judge"):
        assert (site / f"grs_rl/adapters/{name}/adapter_model.safetensors").is_file()
    assert (site / "grs_rl/datasets/files/round-1.jsonl.bz2").is_file()
    code = f"""
import grs_rl, grs_rl.config.loading as loading, rewards
run = grs_rl.train({str(ppo_config)!r}, "run", overrides={{"steps": 1}})
grs_rl.load(run, overrides={{"judge.model": {tiny.judge!r}}})(["We go on."])
system = grs_rl.load({parrot!r}, overrides={{"safety_net": False}})
print(loading.PRESETS, rewards.__file__, system([{SENTENCES[1]!r}])[0].text, sep="\\n")
"""
    done = python("-c", code, env=os.environ | {"PYTHONPATH": str(site)})
    expected = [
        str(site / "grs_rl" / "configs"),
        str(site / "rewards" / "__init__.py"),
        SHORTENED,
    ]
    assert done.stdout.splitlines() == expected, done.stderr
    assert undeclared_imports(site) == set()


def undeclared_imports(site):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = [own for name, own in project["optional-dependencies"].items() if name != "dev"]
    declared = {
        re.match(r"[\w-]+", r)[0] for own in (project["dependencies"], *extras) for r in own
    }
    nodes = [node for path in site.rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))]
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    modules = {name.partition(".")[0] for name in names} - sys.stdlib_module_names
    owners = packages_distributions()
    return {
        module
        for module in modules - {"grs_rl", "rewards", "search"}
        if declared.isdisjoint(owner.lower().replace("_", "-") for owner in owners.get(module, ()))
    }
