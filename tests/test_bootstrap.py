import importlib.util
import platform
import sys
import sysconfig
import venv
from pathlib import Path
from types import SimpleNamespace

import pytest


@pytest.fixture
def bootstrap(tmp_path, monkeypatch):
    """The script, with a `.venv` of the test's own in which pip always fails."""
    path = Path(__file__).parents[1] / "scripts" / "bootstrap.py"
    spec = importlib.util.spec_from_file_location("bootstrap", path)
    script = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(script)
    script.VENV, script.PYTHON = tmp_path / ".venv", tmp_path / ".venv/python"
    script.run, script.succeeds = lambda *_: sys.exit("pip failed"), lambda *_: True
    monkeypatch.setattr(venv, "create", lambda folder, **_: folder.mkdir(exist_ok=True))
    monkeypatch.setenv("PIP_DISABLE_PIP_VERSION_CHECK", "1")
    return script


@pytest.mark.parametrize(
    ("minor", "system", "machine", "version", "has_wheels"),
    [
        (11, "Linux", "x86_64", "2.28", True),
        (14, "Linux", "aarch64", "2.39", True),
        (12, "Darwin", "arm64", "14.0", True),
        (12, "Windows", "AMD64", "", True),
        (10, "Linux", "x86_64", "2.39", False),
        (15, "Linux", "x86_64", "2.39", False),
        (12, "Linux", "x86_64", "2.17", False),
        (12, "Linux", "x86_64", "", False),
        (12, "Darwin", "x86_64", "15.1", False),
        (12, "Darwin", "arm64", "13.6.1", False),
        (12, "Windows", "ARM64", "", False),
    ],
)
def test_a_machine_without_wheels_is_refused_and_no_failed_venv_stays(
    bootstrap, monkeypatch, minor, system, machine, version, has_wheels
):
    bootstrap.sys = SimpleNamespace(**vars(sys) | {"version_info": (3, minor, 0)})
    answers = {"system": system, "machine": machine, "platform": "it", "mac_ver": (version,)}
    for name, answer in (answers | {"libc_ver": (version and "glibc", version)}).items():
        monkeypatch.setattr(platform, name, lambda answer=answer: answer)
    monkeypatch.setattr(sysconfig, "get_platform", lambda: f"win-{machine.lower()}")
    with pytest.raises(SystemExit, match="pip failed" if has_wheels else r"Python 3\.11 to 3\.14"):
        bootstrap.set_up()
    assert not bootstrap.VENV.exists()


def test_a_failed_update_keeps_the_venv_that_was_there(bootstrap, write):
    write(".venv/python", "")
    with pytest.raises(SystemExit, match="pip failed"):
        bootstrap.set_up()
    assert bootstrap.PYTHON.exists()
