"""Runs the real command: in this process, as a process of its own, or in a pseudo-terminal."""

import json
import os
import subprocess
import sys
import time
from functools import cache
from io import BytesIO
from pathlib import Path

import pexpect
import pyrage
import pyte
from click.testing import CliRunner
from PIL import Image

from oracle.cli.main import cli
from oracle.storage.encryption.detect import KEY_FILE
from oracle.storage.encryption.keys import Key, store_check
from oracle.terminal.keys import TOO_SOON

COMMAND = [sys.executable, "-m", "oracle"]
FIXTURES = Path(__file__).parent / "fixtures"
ROOT = Path(__file__).parent.parent
ENTER_ALONE = "\n" * 600
AWKWARD = (FIXTURES / "awkward.txt").read_text("utf-8").rstrip("\n")
GPS = 0x8825


def photo_bytes():
    """A small JPEG that says where it was taken."""
    exif, file = Image.Exif(), BytesIO()
    exif[GPS] = {1: "N", 2: (51.0, 30.0, 0.0)}
    Image.new("RGB", (40, 30), "teal").save(file, "JPEG", exif=exif)
    return file.getvalue()


KEY = Key()
PASSPHRASE = "five wörds by the weir"


@cache
def key_file(scrypt):
    return scrypt.encrypt(f"{KEY.recovery_key}\n".encode(), PASSPHRASE)


class EncryptedPath(type(Path())):
    """Lets a test read and edit an encrypted file as it would a plain one."""

    def read_bytes(self):
        return KEY.decrypt(Path(self).read_bytes(), self)

    def write_bytes(self, data):
        Path(self).write_bytes(KEY.encrypt(data))

    def read_text(self, encoding="utf-8"):
        return self.read_bytes().decode(encoding)

    def write_text(self, text, encoding="utf-8"):
        self.write_bytes(text.encode(encoding))


class Oracle:
    def __init__(self, folder):
        self.library = folder / "journals"
        self.settings = folder / "settings"
        self.suffix = ""

    def lock(self, monkeypatch):
        """Gives the library a key. Commands get the recovery key, which spares a second of scrypt in each."""
        self.library.mkdir(exist_ok=True)
        (self.library / KEY_FILE).write_bytes(key_file(pyrage.passphrase))
        store_check(self.library, KEY)
        monkeypatch.setenv("ORACLE_PASSPHRASE_COMMAND", f"echo {KEY.recovery_key}")
        self.suffix = ".age"
        return self

    def file(self, path):
        return EncryptedPath(path) if self.suffix else Path(path)

    def saves(self):
        return list(map(self.file, self.library.glob(f".oracle/saves/*.toml{self.suffix}")))

    def __call__(self, *words, typed="", now=None, fails=False):
        env = {"ORACLE_NOW": now} if now else None
        result = CliRunner().invoke(cli, list(map(str, words)), typed, env, catch_exceptions=False)
        assert bool(result.exit_code) == fails, result.output
        return result

    def json(self, *words, **how):
        return json.loads(self(*words, "--json", **how).stdout)

    def process(self, *words, typed="", env=None, **how):
        return subprocess.run(
            [*COMMAND, *map(str, words)],
            input=typed,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | (env or {}),
            timeout=120,
            **how,
        )

    def journals(self):
        return sorted(map(self.file, self.library.glob(f"2*/*.md{self.suffix}")))

    def text(self):
        (only,) = self.journals()
        return only.read_text("utf-8")

    def passages(self, *words):
        book = json.loads(self("export", "--format", "json", *words).stdout)
        return [block["text"] for j in book["journals"] for block in j["blocks"] if block["type"] == "passage"]

    def own_file(self, name, text):
        path = self.settings / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
        return path


def eventually(is_so, explain=lambda: ""):
    deadline = time.monotonic() + 30
    while not is_so():
        assert time.monotonic() < deadline, explain()
        time.sleep(0.02)


class Terminal:
    def __init__(self, *words, columns=80, rows=24, env=None):
        self._screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self._screen)
        self.raw = b""
        env = os.environ | {"TERM": "xterm-256color", "COLORTERM": ""} | (env or {})
        self.child = pexpect.spawn(COMMAND[0], [*COMMAND[1:], *words], dimensions=(rows, columns), env=env)

    @property
    def screen(self):
        try:
            while True:
                data = self.child.read_nonblocking(65536, timeout=0.02)
                self.raw += data
                self._stream.feed(data)
        except (pexpect.TIMEOUT, pexpect.EOF):
            return "\n".join(line.rstrip() for line in self._screen.display)

    def sees(self, text):
        eventually(lambda: text in self.screen, lambda: f"{text!r} is not in:\n{self.screen}")
        return self

    def send(self, keys):
        self.child.send(keys.encode())
        return self

    def enter(self):
        """Enter alone, once the question has been there for long enough to be read."""
        time.sleep(TOO_SOON + 0.1)
        return self.send("\r")

    def paste(self, text):
        return self.send(f"\x1b[200~{text}\x1b[201~")

    def ends(self):
        self.sees("Journal:")
        eventually(lambda: not self.child.isalive(), lambda: f"It is still running:\n{self.screen}")
        return self.child.exitstatus
