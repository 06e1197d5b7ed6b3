"""Keeps a passage somewhere else when the library cannot be written to."""

from pathlib import Path

import platformdirs

from oracle import files
from oracle.errors import OracleError
from oracle.storage.store import NoKey, Store


def folder() -> Path:
    return platformdirs.user_state_path("oracle", False) / "rescued"


def rescued(error: OSError, library_root: Path, words: str, store: Store) -> OracleError:
    """Keeps the words somewhere else, and gives the error that says where."""
    import tempfile

    message = f"Could not save in {library_root}: {error.strerror or error}."
    if not words.strip():
        return OracleError(f"{message} What you wrote before is safe.")
    try:
        data, suffix = store.for_keeping_elsewhere(f"{words}\n".encode())
    except NoKey:
        return OracleError(f"{message} Your passage is in no file, so copy it from here:\n\n{words}")
    for place in (folder(), None):
        try:
            if place:
                files.make_folder(place)
            descriptor, path = tempfile.mkstemp(f".md{suffix}", "oracle-passage-", place)
            with open(descriptor, "wb") as file:
                file.write(data)
                file.flush()
                files.sync(descriptor)
        except OSError:
            continue
        how = " `oracle decrypt FILE` shows an encrypted file." if suffix else ""
        return OracleError(f"{message}{how} Your passage is kept in {path}")
    return OracleError(f"{message} Nowhere else would take your passage either, so copy it from here:\n\n{words}")
