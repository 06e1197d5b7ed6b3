"""Reads a player's ruleset from disk, with the prompt files beside it."""

import os
from pathlib import Path

from oracle import files
from oracle.errors import OracleError
from oracle.games.ruleset.prompt_files import PromptFile, gathered


def read_whole(path: Path, limit: int) -> tuple[str, list[PromptFile]]:
    """A ruleset's text with its prompts copied in, and those files. The limit is for all of them together."""
    source = files.read_text(path, limit)
    folder = path.resolve().parent
    size = len(source.encode())

    def open_file(name: str) -> str:
        nonlocal size
        # Links are followed first, so that neither they nor “..” can lead out.
        file = Path(os.path.realpath(folder / name))
        if not file.is_relative_to(folder):
            raise OracleError("a ruleset may read only files in its own folder. Move the file there.")
        if not os.path.isfile(file):
            raise OracleError(f"there is no such file in {folder}.")
        text = files.read_text(file, limit)
        size += len(text.encode())
        if size > limit:
            raise OracleError(f"the ruleset and its prompts come to over {limit / files.MEGABYTE:g} MB.")
        return text

    return gathered(source, str(path), open_file)
