"""What each lever gives: the policy put together step by step, on ASSET validation.

python benchmarks/ablation.py OUT [COMPARE_OPTION ...]

The shipped adapter is three LoRAs side by side, so its first ranks are the model before PPO. That
model is left in OUT as the system `distilled.yaml`.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from safetensors.torch import load_file, save_file

from grs_rl.models.checkpoints import SHIPPED

RANK_BEFORE_PPO = 24  # the paraphraser's 16 and distillation's 8


def write_distilled(folder: Path) -> None:
    weights = load_file(SHIPPED / "policy" / "adapter_model.safetensors")
    config = json.loads((SHIPPED / "policy" / "adapter_config.json").read_text("utf-8"))
    kept = {
        key: value[:RANK_BEFORE_PPO] if "lora_A" in key else value[:, :RANK_BEFORE_PPO]
        for key, value in weights.items()
    }
    folder.mkdir(parents=True, exist_ok=True)
    save_file({k: v.contiguous() for k, v in kept.items()}, folder / "adapter_model.safetensors")
    config |= {"r": RANK_BEFORE_PPO, "lora_alpha": RANK_BEFORE_PPO}
    (folder / "adapter_config.json").write_text(json.dumps(config), "utf-8")


def main(out: Path, options: list[str]) -> None:
    write_distilled(out / "distilled")
    distilled = {"model": str(out.resolve() / "distilled")}
    levers: dict[str, dict[str, Any]] = {
        "paraphraser": {},
        "pushed": {"copy_bonus": -2.0},
        "distilled": distilled,
        "ppo": {"model": "policy"},
        "safety-net": {"safety_net": True},
        "known-swaps": {"known_swaps": True},
        "brackets": {"drop_brackets": True},
        "all-but-ppo": distilled,
    }
    system: dict[str, Any] = {"extends": "paraphraser"}
    for name, lever in levers.items():
        system |= lever
        (out / f"{name}.yaml").write_text(json.dumps(system), "utf-8")
    files = [str(out / f"{name}.yaml") for name in levers]
    arguments = [*files, "--test-set", "asset-valid", "--out", str(out / "comparison"), *options]
    subprocess.run([sys.executable, "-m", "grs_rl", "compare", *arguments], check=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
