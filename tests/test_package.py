"""The project as it is installed."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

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


def test_the_wheel_trains_and_simplifies_outside_the_checkout(tmp_path, ppo_config, tiny):
    built = python("-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT)
    assert built.returncode == 0, built.stderr
    site = tmp_path / "site"
    with zipfile.ZipFile(*tmp_path.glob("*.whl")) as wheel:
        wheel.extractall(site)
    assert {p.name for p in site.iterdir() if "." not in p.name} == {"grs_rl", "rewards", "search"}
    for name in ("policy", "judge"):
        assert (site / f"grs_rl/adapters/{name}/adapter_model.safetensors").is_file()
    assert (site / "grs_rl/examples/labels/round-1.jsonl").is_file()
    code = f"""
import grs_rl, grs_rl.config.loading as loading, rewards
run = grs_rl.train({str(ppo_config)!r}, "run", overrides={{"steps": 1}})
system = grs_rl.load(run, overrides={{"judge.model": {tiny.judge!r}}})
print(loading.PRESETS, rewards.__file__, system(["We go on."])[0].source, sep="\\n")
"""
    done = python("-c", code, env=os.environ | {"PYTHONPATH": str(site)})
    expected = [
        str(site / "grs_rl" / "configs"),
        str(site / "rewards" / "__init__.py"),
        "We go on.",
    ]
    assert done.stdout.splitlines() == expected, done.stderr
