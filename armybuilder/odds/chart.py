"""A distribution of wounds as bars. The sizes are those of the SVG in templates/odds/strike.html."""

from dataclasses import dataclass
from enum import StrEnum

from rules.engine.legions.odds.dice import Distribution, at_least
from rules.engine.legions.odds.fighter import Fighter

WIDTH = 320
TALLEST_BAR = 84
BASELINE = 98

MOST_BARS = 20
MOST_BARS_WITH_CHANCES = 13  # with more, only the tallest has room for its figure
ALWAYS_DRAWN = 4  # wounds, however unlikely
UNLIKELY_TAIL = 0.002
LEAST_CHANCE_SHOWN = 0.005


class Harm(StrEnum):
    """What some wounds do to their target. Each is also a CSS class."""

    NONE = ""
    UNSTEADIES = "unsteadies"
    DESTROYS = "destroys"


@dataclass(frozen=True)
class Bar:
    label: str
    chance: float
    at_least: float
    harm: Harm
    x: float
    width: float
    height: float
    shows_label: bool
    shows_chance: bool

    @property
    def middle(self) -> float:
        return round(self.x + self.width / 2, 1)

    @property
    def top(self) -> float:
        return round(BASELINE - self.height, 1)


def bars(wounds: Distribution, target: Fighter) -> list[Bar]:
    """The last bar gathers the tail, and a wide spread has several results to a bar."""
    last_result = _last_result_drawn(wounds)
    results_a_bar = last_result // MOST_BARS + 1
    starts = range(0, last_result + 1, results_a_bar)
    chances = [sum(wounds[start : start + results_a_bar], 0.0) for start in starts[:-1]]
    chances.append(at_least(wounds, starts[-1]))

    spacing = WIDTH / len(starts)
    tallest = max(chances)
    is_crowded = len(starts) > MOST_BARS_WITH_CHANCES
    return [
        Bar(
            label=_label(start, starts, most_wounds=len(wounds) - 1),
            chance=chance,
            at_least=at_least(wounds, start),
            harm=_harm(start, target),
            x=round(place * spacing + 1, 1),
            width=round(spacing - 2, 1),
            height=round(TALLEST_BAR * chance / tallest, 1),
            shows_label=results_a_bar == 1 or place % 3 == 0,
            shows_chance=chance >= LEAST_CHANCE_SHOWN and (chance == tallest or not is_crowded),
        )
        for place, (start, chance) in enumerate(zip(starts, chances, strict=True))
    ]


def _last_result_drawn(wounds: Distribution) -> int:
    result = min(ALWAYS_DRAWN, len(wounds) - 1)
    while at_least(wounds, result + 1) >= UNLIKELY_TAIL:
        result += 1
    return result


def _label(start: int, starts: range, most_wounds: int) -> str:
    if start == starts[-1] and start < most_wounds:
        return f"{start}+"
    if starts.step > 1:
        return f"{start}–{start + starts.step - 1}"
    return str(start)


def _harm(wounds: int, target: Fighter) -> Harm:
    if wounds >= target.wounds_left:
        return Harm.DESTROYS
    if target.is_unsteady_with(target.wounds_left - wounds) and not target.is_unsteady:
        return Harm.UNSTEADIES
    return Harm.NONE
