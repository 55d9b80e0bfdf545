"""Handing a file to the browser, under a name that it can save."""

import re

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from rules.engine.messages import Text

MAX_STEM = 50  # characters
FALLBACK_STEM = "army"

_UNSAFE = re.compile(r"[^\w&()-]")
_DEVICE_NAMES = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)  # Windows cannot save files with these


def attachment(content: bytes, name: str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})


def file_name(name: Text, extension: str) -> str:
    """A name that every system can save, and that keeps its letters in any alphabet."""
    words = _UNSAFE.sub(" ", str(name)).split()
    stem = " ".join(words)[:MAX_STEM].strip(" -")
    if not stem or _DEVICE_NAMES.fullmatch(stem):
        stem = FALLBACK_STEM
    return f"{stem}.{extension}"
