"""Fetching, with the hub's real client and a local server that answers as the hub does."""

import hashlib
import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import huggingface_hub
import platformdirs
import pytest
import sentencepiece
import transformers
from huggingface_hub import constants

import grs_rl
from grs_rl.models import hub
from grs_rl.storage import digests
from tests.tiny import ENCODER, SAMPLE, SENTENCES

COMMIT = "c" * 40
PAIR = ([SENTENCES[0]] * 2, SENTENCES[1:3])


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path, state = urlsplit(self.path).path, self.server.state
        state.asked.append(path)
        _, name, *rest = path.removeprefix("/api/models").strip("/").split("/")
        folder = Path(state.root, name)
        files = [str(f.relative_to(folder)) for f in folder.rglob("*") if f.is_file()]
        if not files:
            self.answer(401, error="RepoNotFound")
        elif rest[:1] == ["tree"]:
            listed = [{"type": "file", "path": file, "size": 1, "oid": "0"} for file in files]
            self.answer(200, json.dumps(listed).encode())
        elif rest[:1] != ["resolve"]:
            self.answer(200, json.dumps({"id": name, "sha": COMMIT}).encode())
        elif name == "gated":
            self.answer(401, error="GatedRepo")
        elif (file := "/".join(rest[2:])) in files:
            self.answer(200, (folder / file).read_bytes())
        else:
            self.answer(404)

    do_HEAD = do_GET  # noqa: N815

    def answer(self, status, body=b"", error=""):
        self.send_response(status)
        headers = {"Content-Length": len(body), "ETag": self.server.state.tag(body).hexdigest()}
        headers |= {"X-Error-Code": error} if error else {"X-Repo-Commit": COMMIT}
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body if self.command == "GET" else b"")

    def log_message(self, *_):
        pass


@pytest.fixture
def served(tmp_path, monkeypatch):
    """The folder `hub/NAME` is the repository `some/NAME`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.state = SimpleNamespace(root=tmp_path / "hub", asked=[], tag=hashlib.sha256)
        address = f"http://127.0.0.1:{server.server_port}"
        template = address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        monkeypatch.setattr(huggingface_hub.hf_api.api, "endpoint", address)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        as_a_new_process()
        yield server.state
        server.shutdown()
    as_a_new_process()


def as_a_new_process():
    for function in (*vars(hub).values(), *vars(digests).values()):
        getattr(function, "cache_clear", str)()


def scored(kind, model, **more):
    experts = {"own": {"kind": kind, "model": str(model), **more}}
    Path("r.yaml").write_text(json.dumps({"experts": experts}))
    return grs_rl.load_reward("r.yaml")(*PAIR)


def scores(kind, model, **more):
    return [score.total for score in scored(kind, model, **more)]


@pytest.fixture
def cls_encoder(tiny):
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import Pooling, Transformer

    modules = [Transformer(tiny.bert), Pooling(ENCODER["hidden_size"], "cls")]
    SentenceTransformer(modules=modules, device="cpu").save("hub/encoder", create_model_card=False)
    return "./hub/encoder"


def test_only_what_is_needed_is_fetched_and_only_once(served, cls_encoder, write):
    for unwanted in ("pytorch_model.bin", "modeling.py", "onnx/config.json"):
        write(f"hub/encoder/{unwanted}", "never read")
    assert scores("meaning", "some/encoder") == scores("meaning", cls_encoder)
    assert [path for path in served.asked if path.endswith((".py", "onnx/config.json"))] == []
    assert not (hub.fetch("some/encoder") / "pytorch_model.bin").exists()
    served.asked.clear()
    as_a_new_process()
    scores("meaning", "some/encoder")
    assert served.asked == []


def cached_by_another_tool():
    for file in ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"):
        huggingface_hub.hf_hub_download("some/encoder", file)


def test_another_tools_partial_cache_is_completed(served, cls_encoder, tiny):
    cached_by_another_tool()
    assert scores("meaning", "some/encoder") == scores("meaning", cls_encoder)
    assert scores("meaning", cls_encoder) != scores("meaning", tiny.bert)


def test_offline_a_partial_cache_is_used_with_a_warning(served, cls_encoder, monkeypatch, caplog):
    cached_by_another_tool()
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    scores("meaning", "some/encoder")
    assert "some/encoder came without a modules.json" in caplog.text


def signature(model):
    as_a_new_process()
    return scored("meaning", model)[0].signature


@pytest.mark.parametrize("tag", [hashlib.sha256, hashlib.md5, hashlib.sha3_256])
def test_a_signature_does_not_depend_on_the_mirrors_tags(served, cls_encoder, tag):
    served.tag = tag
    assert signature("some/encoder") == signature(cls_encoder)


@pytest.mark.parametrize("is_first", [True, False])
def test_a_second_format_in_the_cache_moves_no_signature(served, cls_encoder, write, is_first):
    expected = signature(cls_encoder)
    write("hub/encoder/pytorch_model.bin", "never read")
    if not is_first:
        assert signature("some/encoder") == expected
    for file in ("config.json", "pytorch_model.bin"):
        huggingface_hub.hf_hub_download("some/encoder", file)
    assert signature("some/encoder") == expected


def test_weights_in_the_shared_store_are_hashed_once(served, cls_encoder, monkeypatch, tmp_path):
    expected, hashed, digest = signature(cls_encoder), [], hashlib.file_digest
    blob = (hub.fetch("some/encoder") / "model.safetensors").resolve()
    stored = tmp_path / "cache/blobs/ab" / ("ab" * 32)
    stored.parent.mkdir(parents=True)
    blob.symlink_to(blob.rename(stored))
    monkeypatch.setattr(digests, "_LARGE", stored.stat().st_size)
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda _: tmp_path / "own")
    monkeypatch.setattr(
        hashlib, "file_digest", lambda file, kind: hashed.append(file.name) or digest(file, kind)
    )
    assert signature("some/encoder") == signature("some/encoder") == expected
    assert hashed.count(str(stored)) == 1


def test_each_folder_gives_its_weights_in_one_format(served, write):
    wanted = {"config.json", "model.safetensors", "2_Dense/pytorch_model.bin"}
    for file in (*wanted, "pytorch_model.bin", "model.fp16.safetensors", "2_Dense/dense.py"):
        write(f"hub/mixed/{file}", file)
    folder = hub.fetch("some/mixed")
    assert {path.relative_to(folder).as_posix() for path in folder.rglob("*.*")} == wanted


def test_a_shared_adapter(served, tiny):
    import peft

    base = transformers.AutoModelForSequenceClassification.from_pretrained(tiny.roberta)
    lora = peft.LoraConfig(task_type="SEQ_CLS", init_lora_weights=False)
    peft.get_peft_model(base, lora).save_pretrained("hub/adapter")
    assert scores("simplicity", "some/adapter") == scores("simplicity", "./hub/adapter")
    assert scores("simplicity", "some/adapter") != scores("simplicity", tiny.roberta)


def test_a_sentencepiece_vocabulary(served, write):
    config = transformers.XLMRobertaConfig(vocab_size=210, **ENCODER)
    transformers.XLMRobertaForSequenceClassification(config).save_pretrained("hub/pieces")
    options = {"model_prefix": "hub/pieces/sentencepiece.bpe", "vocab_size": 200, "minloglevel": 2}
    sentencepiece.SentencePieceTrainer.train(input=SAMPLE, **options)
    first, second = scores("simplicity", "some/pieces")
    assert first != second
    assert [first, second] == scores("simplicity", "./hub/pieces")


def test_a_model_without_a_tokenizer_is_refused_until_one_is_named(served, tiny):
    shutil.copytree(tiny.deberta, "hub/bare", ignore=shutil.ignore_patterns("tokenizer*"))
    shutil.copytree(tiny.deberta, "hub/base")
    with pytest.raises(grs_rl.UsageError, match="some/bare has no tokenizer"):
        scores("acceptability", "some/bare")
    borrowed = scores("acceptability", "some/bare", tokenizer="some/base")
    assert borrowed == scores("acceptability", tiny.deberta)
    assert [path for path in served.asked if "/base/" in path and "safetensors" in path] == []


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("typo", "'some/typo': the hub has no such model; if it is private, run `hf auth login`"),
        ("gated", "'some/gated': it is gated, so accept its terms"),
        ("empty", "'some/empty' has no PyTorch weights"),
    ],
)
def test_a_failure_says_what_to_do(served, write, name, cause):
    for file in ("gated/config.json", "gated/model.safetensors", "empty/config.json"):
        write(f"hub/{file}", "{}")
    with pytest.raises(grs_rl.UsageError, match=cause):
        scores("simplicity", f"some/{name}")
