"""Numbers as players type them, read one way in every box and cell."""

import re

# A mark before exactly three digits parts thousands, and before one or two last digits it is a decimal point.
_NUMBER = re.compile(
    r"""
    (?P<sign> [-−+] )?
    (?P<whole> [1-9][0-9]{0,2} (?P<mark> [,.'’ \u00a0\u202f] ) [0-9]{3} (?: (?P=mark) [0-9]{3} ){0,4} | [0-9]{0,18} )
    (?: [.,] (?P<fraction> [0-9]{1,2} ) )?
    """,
    re.VERBOSE,
)


def read_decimal(text: str) -> float | None:
    """Such as .5, 2,5 and 1,200.5. None for what is no number."""
    found = _match(text)
    if not found:
        return None
    return float(f"{_sign(found)}{_digits(found) or 0}.{found['fraction'] or 0}")


def read_number(text: str, blank: int | None = None) -> int | str | None:
    """Reads 2000, 2,000, 2.000 and 2 000 alike. What is no whole number stays text, for whoever checks it to refuse."""
    text = text.strip()
    if not text:
        return blank
    found = _match(text)
    if not found or found["fraction"]:
        return text
    return int(_sign(found) + _digits(found))


def _match(text: str) -> re.Match[str] | None:
    found = _NUMBER.fullmatch(text.strip())
    return found if found and (found["whole"] or found["fraction"]) else None


def _sign(found: re.Match[str]) -> str:
    return "-" if found["sign"] in ("-", "−") else ""


def _digits(found: re.Match[str]) -> str:
    return re.sub(r"\D", "", found["whole"])
