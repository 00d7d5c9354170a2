"""The cells of a workbook from Excel or LibreOffice.

A tiny file can make the library claim gigabytes, or abort, so it runs in a process of its own.
"""

import io
import json
import subprocess
import sys
import zipfile
from contextlib import suppress
from pathlib import Path

from webapp.engine.model.fields import Json
from webapp.formats.syntax import LARGEST_FILE, TOO_LARGE, Unreadable

WORKBOOK_ENDINGS = (".xlsx", ".xlsm", ".xls", ".ods")
_WORKER = Path(__file__).with_name("workbook_worker.py")
_MOST_SECONDS = 30
_FEWER_SHEETS = "copy the sheet that you need into a workbook of its own, or save it as CSV"


def read_workbook(data: bytes) -> list[Json]:
    """Each visible sheet's `name`, filled `rows` with their numbers, and the corners of `merged` cells."""
    if len(data) > LARGEST_FILE:
        raise Unreadable(TOO_LARGE, advice=_FEWER_SHEETS)
    if _unpacked_size(data) > LARGEST_FILE:
        raise Unreadable(f"once unpacked, {TOO_LARGE}", advice=_FEWER_SHEETS)
    try:
        command = [sys.executable, "-P", str(_WORKER), str(LARGEST_FILE)]
        done = subprocess.run(command, input=data, capture_output=True, timeout=_MOST_SECONDS, check=True)
    except subprocess.SubprocessError:
        cause = "this is not a workbook, or it is damaged or too large"
        raise Unreadable(cause, advice="save it again, or if it is text, end its name in .csv") from None
    match json.loads(done.stdout):
        case "locked":
            raise Unreadable("the workbook has a password", advice="save a copy without one")
        case "too large":
            cause = f"once unpacked, {TOO_LARGE}"
            raise Unreadable(cause, advice=f"clear any cells far from the rest, or {_FEWER_SHEETS}")
        case sheets:
            return list(sheets)


def _unpacked_size(data: bytes) -> int:
    with suppress(zipfile.BadZipFile, ValueError, NotImplementedError):  # An .xls is not packed.
        return sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
    return len(data)
