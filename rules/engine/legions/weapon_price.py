"""The book's formula for the price of a new missile weapon or war machine."""

import re
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from rules.engine.messages import Message, Text
from rules.engine.text import quoted

MAX_RANGE = 240  # inches
_HITS = re.compile(r"([1-9]?)[DW]([2-9]|1[0-9]|20)([+-][0-9]{1,2})?")  # a German D6 is a W6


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
        dice = str(self.dice) if self.dice > 1 else ""
        modifier = f"{self.modifier:+}" if self.modifier else ""
        return f"{dice}D{self.sides}{modifier}"


def parse_hits(text: str) -> Hits:
    found = _HITS.fullmatch(text.replace(" ", "").replace("−", "-").upper())
    if not found:
        raise ValueError(Message("%(text)s is not a roll. Write it like D6, D3-1 or 2D6-2.", text=quoted(text)))
    dice, sides, modifier = found.groups()
    return Hits(dice=int(dice or 1), sides=int(sides), modifier=int(modifier or 0))


def formula_price(close: int | None, long: int | None, might: int, close_hits: str = "", long_hits: str = "") -> int:
    reach = Fraction(close) if close else Fraction(long or 0, 2)
    price = ceil((reach + might * might) / 2)
    if not close_hits and not long_hits:
        return price
    most_hits = sum(parse_hits(hits).most for hits in (close_hits, long_hits) if hits)
    return ceil(Fraction(price * most_hits, 2))


def band_faults(close: int | None, long: int | None, close_hits: str = "", long_hits: str = "") -> dict[str, Text]:
    """What makes these range bands unusable, by field."""
    if not close and not long:
        return {"close": Message("Give a close range, a long range or both.")}
    if close and long and long <= close:
        return {"long": Message("The long range must be further than the close range.")}
    faults: dict[str, Text] = {}
    if close_hits and not close:
        faults["close"] = Message("There are hits at close range, so give that range too.")
    if close and long_hits and not close_hits:
        faults["close_hits"] = Message("Give the hits at close range too.")
    if long_hits and not long:
        faults["long"] = Message("There are hits at long range, so give that range too.")
    if long and close_hits and not long_hits:
        faults["long_hits"] = Message("Give the hits at long range too.")
    return faults


def machine_faults(
    minimum: int | None, close: int | None, long: int | None, close_hits: str, long_hits: str
) -> dict[str, Text]:
    """As `band_faults`, for a weapon that rolls its hits."""
    if faults := band_faults(close, long, close_hits, long_hits):
        return faults
    if not close_hits and not long_hits:
        return {"close_hits" if close else "long_hits": Message("Give the hits that it rolls, such as D6-1.")}
    if minimum and minimum >= min(band for band in (close, long) if band):
        return {"minimum": Message("The minimum range must be nearer than its other ranges.")}
    return {}
