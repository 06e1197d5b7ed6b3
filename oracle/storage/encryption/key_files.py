"""Every change to a library's key files. A file is replaced only by one that is known to hold the same key."""

from pathlib import Path

from oracle import files
from oracle.errors import OracleError
from oracle.storage.encryption import keys
from oracle.storage.encryption.detect import CHECK_FILE, KEY_FILE, OLD_KEY_FILE, key_files, names_with_offloaded
from oracle.storage.encryption.keyring import Keyring
from oracle.storage.folder import present
from oracle.text import fingerprint


def set_passphrase(ring: Keyring, phrase: str) -> None:
    """Locks the first key under a passphrase, along with any other that is in use and open."""
    in_use = {file: ring.opened[file] for file in key_files(ring.root) if file in ring.opened}
    old_copies = [file for file, key in ring.opened.items() if key == ring.key and file not in in_use]
    # All the slow work comes first, since the machine may turn out to be too busy for it.
    distinct = {key.name: key for key in [ring.key, *in_use.values()]}
    locked = {name: keys.lock(key, phrase) for name, key in distinct.items()}
    if not ring.key_file:
        in_use[_make_room(ring)] = ring.key
    for file, key in in_use.items():
        _write(file, locked[key.name])
        ring.add(key, file)
    for file in old_copies:
        if keys.cost_of(content := present(file)):
            _write(file, ring.encrypt(content))  # Or the old passphrase would go on opening the library.


def _make_room(ring: Keyring) -> Path:
    """Where a key goes that no file is known to hold: a new one, or one that was given as a recovery key."""
    file = ring.root / KEY_FILE
    if KEY_FILE not in names_with_offloaded(ring.root):
        return file
    is_the_only_key = key_files(ring.root) == [file] and not any(map(ring.key.is_wrong_for, ring.checks()))
    if not is_the_only_key or any(map(ring.lacks_key_for, ring.pages())):
        return file.with_stem(f"{file.stem}-{ring.key.name}")
    # Only the forgotten passphrase could prove that it holds this key. So it is kept, out of that passphrase's reach.
    _write(_old_name(ring.root, present(file)), ring.encrypt(present(file)))
    return file


def keep_others(ring: Keyring) -> None:
    """Stores each other open key under the first, so that one passphrase or recovery key opens a late page too."""
    for key in ring.keys[1:]:
        file = _old_name(ring.root, f"{key.name} under {ring.key.name}".encode())
        if not file.exists():
            _write(file, ring.encrypt(key.identity_file))


def keep_only(own: Path) -> None:
    """Makes this the one key file in use. Its check must have been written."""
    for file in key_files(own.parent):
        if file != own:
            _put_away(file)
    files.rename(own, own.with_name(KEY_FILE))
    for check in key_files(own.parent, CHECK_FILE)[1:]:
        check.unlink()


def put_all_away(root: Path) -> None:
    """Makes every key an old key. The checks go last, so that a recovery key is recognised until the end."""
    for file in key_files(root):
        _put_away(file)
    for check in key_files(root, CHECK_FILE):
        check.unlink()


def _put_away(file: Path) -> None:
    content = present(file)
    place = next((old for old in key_files(file.parent, OLD_KEY_FILE) if present(old) == content), None)
    if not place and OLD_KEY_FILE not in names_with_offloaded(file.parent):
        place = file.with_name(OLD_KEY_FILE)
    files.rename(file, place or _old_name(file.parent, b"as it was: " + content))


def _old_name(root: Path, content: bytes) -> Path:
    file = root / OLD_KEY_FILE
    return file.with_stem(f"{file.stem}-{fingerprint(content)}")


def _write(file: Path, content: bytes) -> None:
    files.replace(file, content)
    if present(file) != content:
        raise OracleError(f"{file} did not read back as it was written. The disk may be failing.")
