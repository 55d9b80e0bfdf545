"""A distribution of wounds as bars."""

from typing import NamedTuple

from rules.engine.legions.odds.dice import Distribution

MOST_BARS = 20
WIDTH, HEIGHT = 320, 84


class Bar(NamedTuple):
    label: str
    chance: float
    at_least: float
    x: float
    width: float
    height: float
    shows_label: bool
    shows_chance: bool
    harm: str  # what that many wounds do to the target

    @property
    def middle(self) -> float:
        return round(self.x + self.width / 2, 1)

    @property
    def top(self) -> float:
        return round(HEIGHT + 14 - self.height, 1)


def bars(wounds: Distribution, left: int, unsteady_at: int | None) -> list[Bar]:
    """The last bar gathers the tail, and a wide spread has several results to a bar."""
    last = max(min(4, len(wounds) - 1), next(n for n in range(len(wounds) + 1) if sum(wounds[n + 1 :]) < 0.002))
    step = last // MOST_BARS + 1
    starts = range(0, last + 1, step)
    chances = [sum(wounds[n : n + step if n != starts[-1] else None], 0.0) for n in starts]
    pitch, tallest = WIDTH / len(starts), max(chances)
    return [
        Bar(
            label=f"{n}+" if n == starts[-1] and len(wounds) > n + 1 else f"{n}–{n + step - 1}" if step > 1 else str(n),
            chance=chance,
            at_least=sum(wounds[n:], 0.0),
            x=round(place * pitch + 1, 1),
            width=round(pitch - 2, 1),
            height=round(HEIGHT * chance / tallest, 1),
            shows_label=step == 1 or place % 3 == 0,
            shows_chance=chance >= 0.005 and (len(starts) <= 13 or chance == tallest),
            harm="destroys" if n >= left else "unsteadies" if left - n <= (unsteady_at or 0) < left else "",
        )
        for place, (n, chance) in enumerate(zip(starts, chances, strict=True))
    ]
