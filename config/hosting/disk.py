"""Room in the data folder."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

LEAST_FREE_BYTES = 1024 * 1024
RESERVE_BYTES = 512 * 1024  # less than the above, so that /healthz goes on telling once it is given up


def why_unwritable(folder: Path) -> str:
    """Empty if there is room to write in it."""
    try:
        if shutil.disk_usage(folder).free < LEAST_FREE_BYTES:
            return "the disk is full"
        with tempfile.TemporaryFile(dir=folder, buffering=0) as probe:
            probe.write(b"probe")
    except OSError as error:
        return str(error.strerror).lower()
    return ""


def keep_or_spend_reserve(folder: Path) -> None:
    """SQLite needs a little room even to read. A file keeps that, and gives it up for a start on a full disk."""
    reserve = folder / "reserve"
    with suppress(OSError):
        if why_unwritable(folder):
            reserve.unlink()
        elif not reserve.exists():
            reserve.write_bytes(bytes(RESERVE_BYTES))
