"""One key, and how it is locked under a passphrase. All cryptography is age's."""

import re
import time
from contextlib import suppress
from pathlib import Path

import pyrage

from oracle import files
from oracle.errors import OracleError
from oracle.storage.encryption.detect import CHECK_FILE
from oracle.storage.store import Damaged, OtherKey
from oracle.text import fingerprint

RECOVERY_KEY = "AGE-SECRET-KEY-1"
# Each step of cost doubles the work of guessing a passphrase. pyrage has no setting for it: it times the machine for
# an instant, and a busy instant gives a low cost, or a refusal to pay a high one. So it is asked again.
USUAL_COST = 18
LEAST_COST = 16
_TRIES_TO_LOCK = 12
_TRIES_TO_OPEN = 40
_PAUSE = 0.05
_COST = re.compile(rb"age-encryption\.org/v1\n-> scrypt \S+ (\d{1,2})\n")
_HEADER_BYTES = 4096


class TooBusy(OracleError):
    """Raised when the machine would not do a passphrase's work. Nothing is wrong with the key."""


class Key:
    """An age identity, which encrypts and decrypts files."""

    def __init__(self, recovery_key: str = "") -> None:
        """The key that a recovery key spells, or by default a new one."""
        identity = pyrage.x25519.Identity
        self._identity = identity.from_str(recovery_key) if recovery_key else identity.generate()
        self._recipient = self._identity.to_public()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Key) and self.recovery_key == other.recovery_key

    @property
    def recovery_key(self) -> str:
        return str(self._identity)

    @property
    def name(self) -> str:
        """A fingerprint that tells it from other keys, and gives nothing away."""
        return fingerprint(str(self._recipient).encode())

    @property
    def identity_file(self) -> bytes:
        """What `age -d -i` takes."""
        return f"{self.recovery_key}\n".encode()

    def encrypt(self, data: bytes) -> bytes:
        return bytes(pyrage.encrypt(data, [self._recipient]))

    def decrypt(self, data: bytes, source: Path | str) -> bytes:
        try:
            return bytes(pyrage.decrypt(data, [self._identity]))
        except pyrage.DecryptError as error:
            if str(error) == "No matching keys found":
                raise OtherKey(source) from error
            raise Damaged(source) from error

    def opens(self, file: Path) -> bool:
        with suppress(OSError):
            self.decrypt(file.read_bytes(), file)
            return True
        return False

    def is_wrong_for(self, file: Path) -> bool:
        """Whether the file's header calls for another key. A damaged file does not."""
        try:
            with file.open("rb") as opened:
                self.decrypt(opened.read(_HEADER_BYTES), file)
        except OSError as error:
            return isinstance(error, OtherKey)
        return False


def key_from(text: str) -> Key | None:
    """The key that a text spells, in any case and with any spaces, since it may have been copied from paper."""
    with suppress(pyrage.IdentityError):
        if looks_like_a_key(text):
            return Key("".join(text.split()).upper())
    return None


def looks_like_a_key(text: str) -> bool:
    return "".join(text.split()).upper().startswith(RECOVERY_KEY)


def cost_of(locked: bytes) -> int:
    """How hard a key file makes it to guess its passphrase. It is 0 for a file that is not under one."""
    header = _COST.match(locked)
    return int(header[1]) if header else 0


def lock(key: Key, phrase: str) -> bytes:
    """A key under a passphrase, as the content of a key file."""
    best = b""
    for _ in range(_TRIES_TO_LOCK):
        best = max(best, pyrage.passphrase.encrypt(key.identity_file, phrase), key=cost_of)
        if cost_of(best) >= USUAL_COST:
            break
        time.sleep(_PAUSE)
    if cost_of(best) < LEAST_COST:
        raise TooBusy(
            "This machine is too busy or too slow to protect a passphrase well, so nothing was changed. "
            f"It reached a cost of {cost_of(best)}, and {LEAST_COST} is needed. Close other programs, and try again."
        )
    return best


def unlock(locked: bytes, phrase: str, file: Path) -> Key | None:
    """The key in a key file, or None if the passphrase is wrong."""
    for _ in range(_TRIES_TO_OPEN):
        try:
            return Key(pyrage.passphrase.decrypt(locked, phrase).decode().strip())
        except (pyrage.DecryptError, pyrage.IdentityError, UnicodeDecodeError) as error:
            if str(error) == "Decryption failed":
                return None
            if not str(error).startswith("Excessive work"):
                advice = "Restore it from a backup, or give your recovery key to `oracle passphrase`."
                raise OracleError(f"{file} is damaged. {advice}") from error
        time.sleep(_PAUSE)
    raise TooBusy(
        f"This machine is too busy or too slow to check the passphrase of {file}. "
        "Close other programs and try again, or give your recovery key in its place."
    )


def store_check(root: Path, key: Key) -> None:
    files.replace(root / CHECK_FILE, key.encrypt(b"The key that opens this file opens this oracle library.\n"))
