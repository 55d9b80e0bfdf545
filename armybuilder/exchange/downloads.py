"""Handing a file to the browser, under a name that it can save."""

import re
import unicodedata

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from rules.engine.messages import Text, in_english

MAX_STEM_BYTES = 200  # systems allow 255, and a zip adds a date and a number
FALLBACK_STEM = "army"

_SAFE_SIGNS = "_&()-'’\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"
_DEVICE_NAMES = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)  # Windows cannot save files with these


def attachment(content: bytes, name: str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})


def file_name(name: Text, extension: str) -> str:
    """A name that every system can save, and that keeps its letters in any alphabet."""
    letters = (letter if _is_safe(letter) else " " for letter in unicodedata.normalize("NFC", in_english(name)))
    stem = " ".join("".join(letters).split())
    stem = stem.encode()[:MAX_STEM_BYTES].decode(errors="ignore").strip(" -")
    if not stem or _DEVICE_NAMES.fullmatch(stem):
        stem = FALLBACK_STEM
    return f"{stem}.{extension}"


def _is_safe(character: str) -> bool:
    """Letters, numbers, and the marks that Hindi and Thai write their vowels with."""
    return unicodedata.category(character)[0] in "LNM" or character in _SAFE_SIGNS
