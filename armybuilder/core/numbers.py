"""Numbers as players type them."""

import re

_WHOLE_NUMBER = re.compile(r"-?([0-9]{1,18}|[0-9]{1,3}([, ][0-9]{3}){1,5})")


def read_number(text: str, blank: int | None = None) -> int | str | None:
    """Reads 2000, 2,000 and 2 000 alike. What is no number stays text, for whoever checks it to refuse."""
    text = text.strip()
    if not text:
        return blank
    if not _WHOLE_NUMBER.fullmatch(text):
        return text
    return int(text.replace(",", "").replace(" ", ""))
