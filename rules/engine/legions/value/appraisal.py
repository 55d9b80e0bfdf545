"""One unit's fair price, with its verdict and its reason."""

from dataclasses import dataclass
from enum import StrEnum

from rules.engine.legions.odds.fighter import Fighter
from rules.engine.legions.pricing import MANA_PRICE, scroll_name, scroll_price, unit_price
from rules.engine.legions.stand import Stand, build_stand
from rules.engine.legions.value.strength import FOES, Bout, at_rated_size, bouts_of, fixed_foes, strength_of
from rules.engine.legions.value.yardstick import Fit, Starter, Yardstick, role_of
from rules.engine.messages import Message, Text

MARGIN_PERCENT = 120  # one figure must be this much of the other for a price not to be fair

# The rulebook's traits that change a bout. Any other does its work in movement, morale or magic.
TRAITS_IN_A_BOUT = frozenset(
    {
        "crew",
        "poisoned-attacks",
        "regeneration",
        "shock",
        "stakes",
        "steadfast",
        "stubborn",
        "trample",
        "unbreakable",
        "war-machine",
    }
)


class Verdict(StrEnum):
    BARGAIN = "bargain"
    FAIR = "fair"
    DEAR = "dear"

    @property
    def label(self) -> Text:
        return _VERDICT_LABELS[self]


_VERDICT_LABELS = {Verdict.BARGAIN: Message("a bargain"), Verdict.FAIR: Message("fair"), Verdict.DEAR: Message("dear")}


def verdict_on(points: int, fair_points: int) -> Verdict:
    if 100 * fair_points >= MARGIN_PERCENT * points:
        return Verdict.BARGAIN
    if 100 * points >= MARGIN_PERCENT * fair_points:
        return Verdict.DEAR
    return Verdict.FAIR


@dataclass(frozen=True)
class Appraisal:
    """Its figures are for one copy."""

    stand: Stand
    fit: Fit
    bouts: dict[Text, Bout]  # by the foe's name

    @property
    def points(self) -> int:
        return unit_price(self.stand)

    @property
    def strength(self) -> float:
        return strength_of(list(self.bouts.values()))

    @property
    def scale(self) -> float:
        """Its size, over the size at which it was rated."""
        return self.stand.design.stands / at_rated_size(self.stand).design.stands

    @property
    def fighting_points(self) -> float:
        return self.scale * self.fit.points_for(self.strength)

    @property
    def magic_points(self) -> int:
        """Mana and scrolls count at their price."""
        design = self.stand.design
        mana = design.mage.mana * design.stands if design.mage else 0
        return MANA_PRICE * mana + sum(map(scroll_price, design.scrolls))

    @property
    def fair_points(self) -> int:
        return round(self.fighting_points) + self.magic_points

    @property
    def verdict(self) -> Verdict:
        return verdict_on(self.points, self.fair_points)

    @property
    def nearest_starter(self) -> Starter:
        return self.fit.nearest(self.strength, other_than=self.stand.name)

    @property
    def reason(self) -> Text:
        foes = sorted(self.bouts, key=lambda foe: self.bouts[foe].edge)
        if self.fit.covers(self.strength):
            wording = Message(
                "The starter nearest to it in strength is %(starter)s, at %(points)s for this size. "
                "Its best match is %(best)s, and its worst %(worst)s."
            )
        else:
            wording = Message(
                "It is outside the starters' range, so the figure is rough: the nearest is %(starter)s, at %(points)s "
                "for this size. Its best match is %(best)s, and its worst %(worst)s."
            )
        starter = self.nearest_starter
        points = round(starter.points * self.scale)
        return wording.with_values(starter=starter.name, points=points, best=foes[-1], worst=foes[0])

    @property
    def not_modelled(self) -> list[Text]:
        """What it has that adds nothing to its fair price."""
        stand = self.stand
        scrolls = [scroll_name(stand, scroll) for scroll in stand.design.scrolls]
        names = [name for name in Fighter(stand).not_modelled() if name not in scrolls]
        for key, grade in stand.traits.items():
            with_its_parts = (key, *stand.catalogue.included[key])
            if TRAITS_IN_A_BOUT.isdisjoint(with_its_parts) and not grade.trait.effects:
                names.append(grade.name)
        names += [stand.catalogue.items[key].name for key in dict.fromkeys(stand.design.items) if self._is_idle(key)]
        return list(dict.fromkeys(names))

    def _is_idle(self, item: str) -> bool:
        """An item can count in the odds and still do nothing in these bouts, as one that helps casting does."""
        stand = self.stand
        others = tuple(key for key in stand.design.items if key != item)
        without = build_stand(stand.design.model_copy(update={"items": others}), stand.catalogue, stand.lift_caps)
        return strength_of(bouts_of(without, fixed_foes())) == self.strength


def appraise(stand: Stand, yardstick: Yardstick) -> Appraisal:
    """Raises TooMuchWork for a unit with too many dice."""
    bouts = dict(zip(FOES, bouts_of(stand, fixed_foes()), strict=True))
    return Appraisal(stand, yardstick[role_of(stand)], bouts)
