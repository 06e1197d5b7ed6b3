"""Opens Day One's JSON export: its zip, that zip unpacked, or one journal. No name in it is ever used as a path."""

import zipfile
import zlib
from functools import partial
from pathlib import Path, PurePosixPath

from oracle import files
from oracle.errors import OracleError
from oracle.journal.importers.day_one_entries import KINDS, ExportReader, Readers
from oracle.journal.importers.incoming import Incoming

JSON_LIMIT = 500 * files.MEGABYTE
ZIP_LIMIT = 500_000 * files.MEGABYTE
_MOST_COMPRESSION = 200  # Photos hardly shrink, and words only to a tenth or so.


def read_json(text: str, path: Path) -> Incoming:
    """Reads one journal. Its files are in the folders beside it, with those of other journals."""
    export = ExportReader(path, _files_in(path.parent))
    export.add_journal(text, PurePosixPath(path.name))
    return export.finish()


def read_folder(folder: Path) -> Incoming:
    journals = {PurePosixPath(file.name): partial(files.read_bytes, file) for file in sorted(folder.glob("*.json"))}
    return _read_all(folder, {**journals, **_files_in(folder)})


def read_zip(archive: zipfile.ZipFile, path: Path) -> Incoming:
    members = {PurePosixPath(m.filename.replace("\\", "/")): m for m in archive.infolist() if not m.is_dir()}
    members = {name: member for name, member in members.items() if not name.name.startswith(".")}
    journals = [member for name, member in members.items() if name.suffix.lower() == ".json"]
    size = sum(member.file_size for member in members.values())
    if size > min(ZIP_LIMIT, max(JSON_LIMIT, path.stat().st_size * _MOST_COMPRESSION)):
        raise OracleError(
            f"{path} would unpack to {size / 1e9:,.1f} GB. The limit is {ZIP_LIMIT / 1e9:g} GB, "
            f"or {_MOST_COMPRESSION} times the size of the zip. Nothing was imported."
        )
    if sum(member.file_size for member in journals) > JSON_LIMIT:
        raise OracleError(f"The JSON in {path} is over the limit of {JSON_LIMIT / 1e6:g} MB. Nothing was imported.")
    if not journals:
        raise OracleError(f"{path} has no JSON file in it. In Day One, export as JSON. If it holds notes, unzip it.")

    def read(member: zipfile.ZipInfo, limit: int) -> bytes:
        if member.file_size > limit:
            raise OracleError(f"{member.filename} is over the limit of {limit / 1e6:g} MB for a file of its kind.")
        try:
            with archive.open(member) as file:
                return file.read(member.file_size)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            raise OracleError(f"{member.filename} in {path} is damaged, or needs a password.") from error

    return _read_all(path, {_as_meant(name, member): partial(read, member) for name, member in members.items()})


def _as_meant(name: PurePosixPath, member: zipfile.ZipInfo) -> PurePosixPath:
    """A name in a zip, read as UTF-8. Apple's zips lack the flag that says so, and a journal's name is its tag."""
    if member.flag_bits & 0x800:
        return name
    return PurePosixPath(str(name).encode("cp437", "replace").decode("utf-8", "replace"))


def _files_in(folder: Path) -> Readers:
    found = (file for kind in KINDS.values() for file in sorted((folder / kind.folder).glob("[!.]*")))
    return {PurePosixPath(f.parent.name, f.name): partial(files.read_bytes, f) for f in found if f.is_file()}


def _read_all(source: Path, readers: Readers) -> Incoming:
    journals = [name for name in readers if name.suffix.lower() == ".json"]
    export = ExportReader(source, readers)
    for name in journals:
        try:
            export.add_journal(files.decoded(readers[name](JSON_LIMIT), name), name)
        except OracleError as error:
            if len(journals) == 1:
                raise
            export.incoming.skip(name, error)
    incoming = export.finish()
    for name in readers:
        if name not in export.used and name not in journals:
            incoming.skip(name, "no entry that was read lists it")
    return incoming
