import math
import os
import pickle
import shutil
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import peft
import platformdirs
import pytest
import torch
from transformers import AutoModelForSeq2SeqLM

import grs_rl
from grs_rl import cluster
from grs_rl.config.hardware import Hardware
from grs_rl.config.systems import Decoding
from grs_rl.engine import conversions, running, writer
from grs_rl.engine.conversions import converted
from grs_rl.engine.drafts import draft
from grs_rl.engine.graphs import bart
from grs_rl.engine.graphs.graph import Graph
from grs_rl.engine.judge import EngineJudge
from grs_rl.engine.writer import EngineWriter
from grs_rl.generation.rewriter import Rewriter
from grs_rl.models.checkpoints import resolve
from grs_rl.models.judge import EditJudge
from grs_rl.models.runtime import Runtime
from grs_rl.storage import digests
from grs_rl.systems.assembly import build_system, system_config
from rewards.alignment import align
from search.constraints import Ban
from tests.tiny import SENTENCES, SHORTENED

FP32 = Runtime.choose(Hardware(device="cpu", precision="fp32"))
TEXTS = [*SENTENCES, "Go.", "A literal </s> stays text."]
REVISIONS = [
    *(align(text, text.replace(" the ", " a ").replace(", ", ". ")) for text in TEXTS),
    align("word " * 200, "word " * 199 + "end"),
]


def engine_writer(model, **settings):
    return EngineWriter(converted(resolve(model), "bart"), Decoding(model=model, **settings), "")


def risks(read):
    return [edit.risk for revision in read if revision for edit in revision.edits]


@pytest.mark.parametrize("batch_size", [1, 7, 64])
def test_unrounded_it_writes_what_torch_writes(tiny, parrot, unrounded, batch_size):
    for model in (tiny.bart, parrot):
        expected = Rewriter.load(Decoding(model=model), FP32).best(TEXTS, 1)
        assert len({str(texts) for texts in expected}) > 1
        assert engine_writer(model, batch_size=batch_size).best(TEXTS, 1) == expected


@pytest.mark.parametrize(("batch_size", "temperature"), [(1, 1.0), (24, 1.0), (64, 0.5)])
def test_unrounded_its_beams_are_torchs(tiny, parrot, unrounded, batch_size, temperature):
    texts = TEXTS[:6]
    bans = [Ban(text.split()[1:3], text) for text in texts]
    for model in (tiny.bart, parrot):
        torchs = Rewriter.load(Decoding(model=model, temperature=temperature), FP32)
        engine = engine_writer(model, batch_size=batch_size, temperature=temperature)
        free, banned = torchs.best(texts, 3), torchs.best(texts, 3, bans)
        assert free != banned
        assert (engine.best(texts, 3), engine.best(texts, 3, bans)) == (free, banned)


def test_a_copy_is_drafted_in_few_passes(parrot, monkeypatch):
    engine, passes = engine_writer(parrot), []
    advance = engine._advance
    monkeypatch.setattr(engine, "_advance", lambda *given: passes.append(1) or advance(*given))
    assert engine.best(SENTENCES[:1], 1) == [SENTENCES[:1]]
    assert len(passes) == math.ceil((len(engine._ids(SENTENCES[:1])[0]) - 1) / 8)


@pytest.mark.parametrize(
    ("written", "guess"),
    [
        ([], [1, 2, 3, 1, 4, 5]),
        ([1], [2, 3, 1, 4, 5]),
        ([3, 1], [4, 5]),
        ([1, 9], [3, 1, 4, 5]),
        ([1, 9, 9, 9], []),
    ],
)
def test_a_draft_follows_the_source_past_a_swapped_word(written, guess):
    assert draft([1, 2, 3, 1, 4, 5], written) == guess


def test_there_may_be_more_beams_than_tokens(parrot):
    torchs = Rewriter.load(Decoding(model=parrot), FP32)
    beams = len(engine_writer(parrot)._biases) + 1
    for each in (torchs, engine_writer(parrot)):
        assert SENTENCES[0] in each.best(SENTENCES[:1], beams)[0]


def test_one_beam_heeds_its_ban(parrot):
    [found] = engine_writer(parrot).best(SENTENCES[:1], 1, [Ban(["obtains"], SENTENCES[0])])
    assert "obtained" in SENTENCES[0]
    assert all("obtained" not in text for text in found)


def test_a_rare_token_is_copied_or_found_without_a_place_among_the_common(parrot, monkeypatch):
    monkeypatch.setattr(bart, "COMMON_TOKENS", 300)
    engine, asked = engine_writer(parrot), []
    run = engine._head.run
    monkeypatch.setattr(engine._head, "run", lambda *given: asked.append(1) or run(*given))
    monkeypatch.setattr(writer, "_CLEAR_LEAD", 3)
    assert max(engine._ids(SENTENCES[:1])[0]) > 300
    assert engine.best(SENTENCES[:1], 1) == [[SENTENCES[0]]]
    assert not asked

    monkeypatch.setattr(writer, "_CLEAR_LEAD", np.inf)
    assert engine.best(SENTENCES[:2], 1) == [[SENTENCES[0]], [SHORTENED]]
    assert asked


def test_unrounded_it_judges_as_torch_does(tiny, unrounded):
    expected = EditJudge(resolve(tiny.judge), FP32)(REVISIONS)
    found = EngineJudge(converted(resolve(tiny.judge), "deberta"))(REVISIONS)
    assert found[-1] is expected[-1] is None
    assert len(risks(found)) > 30
    assert risks(found) == pytest.approx(risks(expected), rel=0.01)


def test_a_risk_does_not_depend_on_its_batch(tiny):
    judge = EngineJudge(converted(resolve(tiny.judge), "deberta"))
    alone = [judge([revision])[0] for revision in REVISIONS]
    assert risks(judge(REVISIONS)) == pytest.approx(risks(alone), rel=0.02)


@pytest.mark.parametrize(
    ("settings", "writes", "judges"),
    [
        ([], EngineWriter, EngineJudge),
        (["beams=2"], EngineWriter, EngineJudge),
        (["keep_words=[bridge]"], EngineWriter, EngineJudge),
        (["level=strong"], EngineWriter, EngineJudge),
        (["best_of=2", "reward=faithful"], Rewriter, EngineJudge),
        (["precision=fp32"], Rewriter, EditJudge),
        (["precision=fp32", "best_of=2", "reward=faithful"], Rewriter, EditJudge),
    ],
)
def test_what_runs_in_the_engine(parrot, settings, writes, judges):
    policy = build_system(system_config(parrot, ["device=cpu", *settings]))
    assert (type(policy.writer), type(policy.net.judge._compute)) == (writes, judges)


def test_a_loaded_system_can_go_to_another_process(parrot):
    system = grs_rl.load(parrot, overrides=["device=cpu"])
    assert pickle.loads(pickle.dumps(system))(SENTENCES[:2]) == system(SENTENCES[:2])


def test_it_reads_a_prefix(parrot):
    config = system_config(parrot, ["device=cpu", "safety_net=false", "prefix='easy: '"])
    assert build_system(config).writer._ids(["Go."]) == engine_writer(parrot)._ids(["easy: Go."])


def test_other_architectures_are_left_to_torch(tiny):
    assert converted(resolve(tiny.t5), "bart") is None
    assert converted(resolve(tiny.deberta), "deberta") is None


def test_a_converted_system_and_its_guards_run_without_torch(tiny, parrot):
    settings = ["device=cpu", f"judge.model={tiny.judge}"]
    program = (
        "import sys, grs_rl\n"
        "from rewards.guards import GUARDS\n"
        f"grs_rl.load({parrot!r}, overrides={settings})({[*SENTENCES[:2], 'We commenced it.']})\n"
        "for guard in GUARDS.values():\n"
        "    guard.passes('Tenants must pay 5 pounds.', 'Renters have to pay five pounds.')\n"
        "print('torch' in sys.modules)"
    )
    grs_rl.load(parrot, overrides=settings)
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"


def test_changed_weights_are_converted_again_and_the_oldest_go(tiny, monkeypatch, write):
    monkeypatch.setattr(conversions, "_KEPT", 2)
    mine, folders = write("engine/mine/facts.json", "{}"), []
    os.utime(mine.parent, (0, 0))
    for number in range(3):
        weights = Path(shutil.copytree(tiny.bart, f"model{number}"), "model.safetensors")
        weights.write_bytes(weights.read_bytes()[:-4] + bytes([number, 0, 0, 0]))
        folders.append(converted(resolve(f"./model{number}"), "bart"))
        os.utime(folders[-1], (number + 1, number + 1))
    assert set(conversions.home().glob("*/")) == {mine.parent, *folders[1:]}


def test_a_killed_conversion_leaves_nothing_and_others_may_read_the_next(tiny, write):
    left = write("engine/.draft/step.weights", "half")
    folder = converted(resolve(tiny.bart), "bart")
    assert not left.parent.exists()
    assert len({path.stat().st_mode for path in folder.iterdir()}) == 1


def test_weights_that_change_during_a_conversion_are_not_kept(tiny, monkeypatch):
    weights, convert = Path(shutil.copytree(tiny.bart, "model"), "model.safetensors"), bart.convert

    def after_a_change(checkpoint, folder):
        weights.write_bytes(weights.read_bytes()[:-4] + bytes([1, 0, 0, 0]))
        os.utime(weights, (1, 1))
        return convert(checkpoint, folder)

    monkeypatch.setattr(bart, "convert", after_a_change)
    assert converted(resolve("./model"), "bart") is None
    assert list(conversions.home().glob("*/")) == []


def test_an_adapter_with_a_head_of_its_own_is_left_to_torch(tiny):
    lora = peft.LoraConfig(target_modules=["fc1"], modules_to_save=["lm_head"])
    model = peft.get_peft_model(AutoModelForSeq2SeqLM.from_pretrained(tiny.bart), lora)
    model.base_model.model.lm_head.modules_to_save["default"].weight.data += 1
    model.save_pretrained("adapter")
    assert converted(resolve("./adapter"), "bart") is None


def test_a_thread_may_outlive_the_main_one():
    program = (
        "import threading\n"
        "from grs_rl.engine.running import in_parallel\n"
        "def work():\n"
        "    threading.main_thread().join()\n"
        "    print(*in_parallel(abs, [-1, -2]))\n"
        "threading.Thread(target=work).start()"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "1 2\n"


def test_few_sentences_are_shared_among_the_cores(parrot, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    engine, sizes = engine_writer(parrot), []
    write = engine._greedy
    monkeypatch.setattr(engine, "_greedy", lambda rows: sizes.append(len(rows)) or write(rows))
    engine.best(SENTENCES[:9], 1)
    assert sorted(sizes) == [4, 5]


def test_without_a_cache_it_warns_and_runs_in_torch(parrot, write, cli):
    write("engine", "a file is in the way")
    result = cli("simplify", "--system", parrot, "--set", "device=cpu", SENTENCES[0])
    assert (result.status, result.out) == (0, SENTENCES[0] + "\n")
    assert "running without int8" in result.err


@pytest.mark.parametrize("name", ["step.weights", "tokenizer.json", "words.npy", "checksums.json"])
def test_a_damaged_conversion_is_made_again(parrot, cli, monkeypatch, tmp_path, name):
    monkeypatch.setattr(digests, "_LARGE", 0)
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda _: tmp_path / "own")
    command = ("simplify", "--system", parrot, "--set=device=cpu", "--set=safety_net=false")
    folder = converted(resolve(parrot), "bart")
    assert cli(*command, SENTENCES[1]).err == ""
    whole = (folder / name).read_bytes()
    (folder / name).write_bytes(whole[: len(whole) // 2].ljust(len(whole), b"\0"))
    result = cli(*command, SENTENCES[1])
    assert (result.status, result.out) == (0, SHORTENED + "\n")
    assert result.err == f"warning: {folder} is damaged, so the model is converted again\n"
    assert cli(*command, SENTENCES[1]).err == ""


def test_a_graph_opens_once_and_beside_its_caller():
    may_open, opened = threading.Event(), []

    def opening():
        may_open.wait(10)
        opened.append(threading.current_thread())
        return "the graph"

    session = running.Session(opening)
    assert opened == []
    may_open.set()
    assert (session.ready, session.ready) == ("the graph", "the graph")
    assert [thread is threading.current_thread() for thread in opened] == [False]


def test_a_graph_that_does_not_open_is_named_when_it_is_used(parrot):
    [session] = running.Converted(converted(resolve(parrot), "bart"), "lost").graphs
    with pytest.raises(grs_rl.UsageError, match=r"cannot load lost\.onnx .* delete"):
        session.run(None, {})


def test_a_conversion_is_on_the_disk_before_it_has_its_name(tiny, monkeypatch):
    synced = set()

    def note(descriptor):
        assert [folder.name for folder in conversions.home().glob("*/")] == [".draft"]
        synced.add(os.fstat(descriptor).st_ino)

    monkeypatch.setattr(os, "fsync", note)
    folder = converted(resolve(tiny.bart), "bart")
    assert synced == {path.stat().st_ino for path in folder.iterdir()}


INTERRUPTED = """
import os, signal, sys, threading, time
from grs_rl.cli import main
from grs_rl.engine.writer import EngineWriter

def interrupted(self, source, write=EngineWriter._drafted):
    time.sleep(0.5)  # Python overlooks a signal that comes just as a thread begins to wait.
    signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
    threading.main_thread().join()
    for _ in range(100):
        write(self, source)
    os.kill(os.getpid(), signal.SIGINT)
    print("the batch ended", flush=True)

EngineWriter._drafted = interrupted
signal.signal(signal.SIGINT, signal.default_int_handler)  # A job in the background ignores it.
sys.exit(main(sys.argv[1:]))
"""


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
def test_ctrl_c_lets_the_running_batch_end_and_starts_no_other(parrot, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    converted(resolve(parrot), "bart")
    settings = [f"--set={each}" for each in ("device=cpu", "safety_net=false", "batch_size=1")]
    command = [sys.executable, "-c", INTERRUPTED, "simplify", "--system", parrot, *settings]
    done = subprocess.run([*command, *SENTENCES[:3]], capture_output=True, text=True, timeout=200)
    assert (done.returncode, done.stdout, done.stderr) == (130, "the batch ended\n", "")


def test_apple_silicon_takes_the_engine_unless_its_gpu_is_named(parrot, monkeypatch):
    monkeypatch.setattr(torch.accelerator, "current_accelerator", lambda **_: torch.device("mps"))
    monkeypatch.setattr(torch.accelerator, "device_count", lambda: 1)
    monkeypatch.setattr(cluster, "sys", SimpleNamespace(platform="darwin"))
    assert type(build_system(system_config(parrot, [])).writer) is EngineWriter
    assert Runtime.choose(Hardware()).device == torch.device("cpu")
    assert Runtime.choose(Hardware(device="mps")).device == torch.device("mps:0")


def test_running_out_of_memory_in_a_graph_names_the_setting(parrot, refused, monkeypatch):
    def vast(model):
        g = Graph()
        g.input("count", np.int64), g.input("temperature")
        g("Expand", g.input("states"), [2**45, 1, 1], to=(g.output("logits"),))
        return g

    vast.__name__ = "head"
    monkeypatch.setattr(bart, "head", vast)
    monkeypatch.setattr(writer, "_CLEAR_LEAD", np.inf)
    message = refused("simplify", "--system", parrot, "--set", "device=cpu", SENTENCES[0])
    assert "out of memory: lower batch_size" in message
