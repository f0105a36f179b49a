import json
import shutil
from types import SimpleNamespace

import pytest

from grs_rl.comparison import entries


@pytest.fixture
def logged_runs(tiny, monkeypatch):
    """In place of training, each run logs `lines(recipe)`. `trained` lists the folders' names."""
    from grs_rl.training import launch
    from grs_rl.training.run_folder import RunFolder

    def run_recipe(recipe, out, resume, trust_code):
        stub.trained.append(out.name)
        RunFolder(out).describe(recipe, 1, "", [])
        RunFolder(out).checkpoint.touch()
        shutil.copytree(tiny.bart, out / "model", dirs_exist_ok=True)
        lines = [{"step": at, **line} for at, line in enumerate(stub.lines(recipe), start=1)]
        (out / "metrics.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))

    stub = SimpleNamespace(trained=[], lines=lambda recipe: [{"reward": 0.5}] * recipe.steps)
    monkeypatch.setattr(launch, "run_recipe", run_recipe)
    return stub


@pytest.fixture
def rewriting(monkeypatch):
    """Call it with `rewrite(config, source) -> Result`, which then stands for every system."""

    def use(rewrite):
        def build(config):
            return lambda sources: [rewrite(config, source) for source in sources]

        monkeypatch.setattr(entries, "build_system", build)

    return use
