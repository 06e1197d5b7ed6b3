import compileall
import gc
import os

import pyrage
import pytest
from diaries import SECRET
from driving import ROOT, Oracle
from hypothesis import HealthCheck, settings
from quick_scrypt import Scrypt
from quick_toml import remember_toml

from oracle.storage.encryption import keys

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure(config):
    if not hasattr(config, "workerinput"):
        # Where Python is told to write no bytecode, each process that a test starts would compile the source again.
        compileall.compile_dir(ROOT / "oracle", quiet=2)


def pytest_collection_finish():
    """Spares the garbage collector from going over every test and module again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True, scope="session")
def without_repeated_work():
    """In this process, no TOML is worked out twice, and no write waits for the disk. Other processes do both."""
    with pytest.MonkeyPatch.context() as patch:
        remember_toml(patch)
        patch.setattr(os, "fsync", os.fstat)  # This still refuses a closed file.
        yield


@pytest.fixture(autouse=True)
def no_real_home(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.startswith(("ORACLE_", "XDG_")) or name in ("VISUAL", "EDITOR", "PAGER", "NO_COLOR"):
            monkeypatch.delenv(name)
    (tmp_path / "tmp").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    monkeypatch.setenv("ORACLE_JOURNALS", str(tmp_path / "journals"))
    monkeypatch.setenv("ORACLE_CONFIG", str(tmp_path / "settings" / "config.toml"))
    monkeypatch.setenv("ORACLE_NOW", "2026-12-25T21:04:11+01:00")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def oracle(tmp_path):
    return Oracle(tmp_path)


@pytest.fixture
def scrypt(monkeypatch):
    """Makes passphrases quick, for a test that is not about the cryptography itself."""
    quick = Scrypt()
    monkeypatch.setattr(pyrage, "passphrase", quick)
    monkeypatch.setattr(keys, "_PAUSE", 0)
    return quick


@pytest.fixture(params=["plain", "encrypted"])
def on_both_stores(request, oracle, monkeypatch):
    """Runs a test on a plain library, and again on an encrypted one."""
    if request.param == "encrypted":
        oracle.lock(monkeypatch)


@pytest.fixture
def diary(oracle):
    """Four entries on two days."""
    oracle("write", "Walked to the weir. #places/weir", now="2026-03-17T09:00+01:00")
    oracle("write", "Budget meeting again. #work", now="2026-03-18T10:15+01:00")
    oracle("write", f"{SECRET}\n\nThen I went home.", now="2026-03-18T20:00+01:00")
    oracle("write", "Slept well. #Places", now="2026-03-18T23:00+01:00")
    return oracle
