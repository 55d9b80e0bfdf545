"""The book's formula for the price of a new missile weapon or war machine."""

import re
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from rules.engine.text import quoted

_HITS = re.compile(r"([1-9]?)D([2-9]|1[0-9]|20)([+-][0-9]{1,2})?")


@dataclass(frozen=True, slots=True)
class Hits:
    """A roll such as 2D6-2, which never gives less than 0."""

    dice: int
    sides: int
    modifier: int

    @property
    def most(self) -> int:
        return max(0, self.dice * self.sides + self.modifier)

    def __str__(self) -> str:
        return f"{self.dice if self.dice > 1 else ''}D{self.sides}{f'{self.modifier:+}' if self.modifier else ''}"


def parse_hits(text: str) -> Hits:
    found = _HITS.fullmatch(text.replace(" ", "").replace("−", "-").upper())
    if not found:
        raise ValueError(f"{quoted(text)} is not a roll. Write it like D6, D3-1 or 2D6-2.")
    return Hits(int(found[1] or 1), int(found[2]), int(found[3] or 0))


def formula_price(close: int | None, long: int | None, might: int, close_hits: str = "", long_hits: str = "") -> int:
    reach = Fraction(close) if close else Fraction(long or 0, 2)
    price = ceil((reach + might * might) / 2)
    if not close_hits and not long_hits:
        return price
    most_hits = sum(parse_hits(hits).most for hits in (close_hits, long_hits) if hits)
    return ceil(Fraction(price * most_hits, 2))


def band_faults(close: int | None, long: int | None, close_hits: str = "", long_hits: str = "") -> dict[str, str]:
    """What makes these range bands unusable, by field."""
    if not close and not long:
        return {"close": "Give a close range, a long range or both."}
    if close and long and long <= close:
        return {"long": "The long range must be further than the close range."}
    faults = {}
    for band, inches, hits in (("close", close, close_hits), ("long", long, long_hits)):
        if hits and not inches:
            faults[band] = f"There are hits at {band} range, so give that range too."
        elif inches and not hits and (close_hits or long_hits):
            faults[f"{band}_hits"] = f"Give the hits at {band} range too."
    return faults
