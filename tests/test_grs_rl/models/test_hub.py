from types import SimpleNamespace

import huggingface_hub
import pytest
from huggingface_hub.errors import LocalEntryNotFoundError

from grs_rl import UsageError
from grs_rl.models import hub


@pytest.fixture
def serve(monkeypatch, write, tmp_path):
    """Stand in for the hub's client, and give the list of files that it delivered."""

    def start(files, status=404):
        delivered = []

        def download(name, file, revision):
            assert revision == "abc"
            if file not in files:
                cause = OSError()
                cause.response = SimpleNamespace(status_code=status)
                raise LocalEntryNotFoundError(file) from cause
            delivered.append(file)
            return str(write(f"cache/{file}", files[file]))

        def cached(name, file):
            return str(tmp_path / "cache" / file) if file in delivered else None

        monkeypatch.setattr(huggingface_hub, "resolve_revision", lambda name: "abc")
        monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
        monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", cached)
        return delivered

    return start


def test_only_what_is_needed_is_fetched_and_only_once(serve):
    needed = {
        "config.json": "{}",
        "vocab.txt": "",
        "modules.json": '[{"path": ""}, {"path": "1_Pooling"}]',
        "1_Pooling/config.json": "{}",
        "model.safetensors.index.json": '{"weight_map": {"a": "model-1.safetensors"}}',
        "model-1.safetensors": "",
    }
    delivered = serve(needed | {"pytorch_model.bin": "", "modeling.py": ""})
    assert hub.fetch("some/model") == hub.fetch("some/model")
    assert delivered == list(needed)


def test_failures_name_the_model(serve):
    serve({})
    with pytest.raises(UsageError, match="cannot fetch the model 'some/model'"):
        hub.fetch("some/model")
    serve({"config.json": "{}"}, status=503)
    with pytest.raises(UsageError, match="cannot fetch the model 'some/model'"):
        hub.fetch("some/model")
    serve({"config.json": "{}"})
    with pytest.raises(UsageError, match="'some/model' has no PyTorch weights"):
        hub.fetch("some/model")
