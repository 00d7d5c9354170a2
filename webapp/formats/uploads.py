"""Files that were chosen together, from a folder or a zip too. Each is read only when it is asked about."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from pathlib import PurePosixPath
from typing import IO

from webapp.formats.archive import LISTS
from webapp.formats.json_stream import JsonMembers
from webapp.formats.model_files import BadFile, ParsedFile, parse_file
from webapp.formats.spelling import folded
from webapp.formats.syntax import LARGEST_FILE
from webapp.words import printable

MOST_FILES = 5000
LARGEST_ZIP = 50_000_000
"""Once unpacked."""
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


class Upload:
    def __init__(self, path: str, open_file: Callable[[], IO[bytes]]) -> None:
        """`open_file` gives it from its start."""
        self.path = printable(path).replace("\\", "/")[-200:]
        """With the folders that it was in."""
        self.name, self.ending = PurePosixPath(self.path).name, PurePosixPath(self.path).suffix.lower()
        self.open = open_file

    @cached_property
    def data(self) -> bytes:
        """No more of it than shows whether it is too large."""
        return self.open().read(LARGEST_FILE + 1)

    def parsed(self) -> ParsedFile:
        """As TOML or JSON. Raises `BadFile`."""
        if isinstance(self._parsed, BadFile):
            raise self._parsed
        return self._parsed

    @cached_property
    def _parsed(self) -> ParsedFile | BadFile:
        try:
            return parse_file(self.data, self.path)
        except BadFile as error:
            return error

    @cached_property
    def is_document(self) -> bool:
        return isinstance(self._parsed, ParsedFile)

    def has_key(self, key: str) -> bool:
        """At its top. JSON that is too large to parse whole, or cut short, is read as far as the key."""
        if self.is_document:
            return folded(key) in map(folded, self.parsed().document)
        with suppress(ValueError):
            return any(name == key for name, _ in JsonMembers(self.open(), LISTS))
        return False


def unpacked(uploads: Iterable[Upload]) -> list[Upload]:
    """With each zip's files in its place, and without those that a system hides in a folder."""
    files = [it for upload in uploads for it in (_zipped(upload) if upload.ending == ".zip" else [upload])]
    return [
        it for it in files if not any(part.startswith((".", "~$", "__MACOSX")) for part in _parts(it))
    ] or files


def _parts(upload: Upload) -> list[str]:
    return [part for part in upload.path.split("/") if part not in (".", "..")]


def _zipped(upload: Upload) -> Iterator[Upload]:
    try:
        archive = zipfile.ZipFile(upload.open())
    except _ZIP_FAULTS:
        raise BadFile([f"{upload.path}: this is not a zip, or it is damaged"]) from None
    members = [it for it in archive.infolist() if it.filename[-1:] not in ("", "/")]
    if len(members) > MOST_FILES or sum(it.file_size for it in members) > LARGEST_ZIP:
        limit = f"{MOST_FILES:,} files and {LARGEST_ZIP // 1_000_000} MB"
        raise BadFile([f"{upload.path}: the limit for a zip is {limit}; unpack it, and choose what you need"])

    def read(member: zipfile.ZipInfo) -> IO[bytes]:
        try:
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError  # Python unpacks the other methods without a limit.
            return io.BytesIO(archive.open(member).read(member.file_size))
        except _ZIP_FAULTS:
            cause = "cannot be unpacked; unpack the zip yourself, and choose its files"
            raise BadFile([f"{upload.path}: {member.filename} {cause}"]) from None

    return (Upload(it.filename, partial(read, it)) for it in members)
