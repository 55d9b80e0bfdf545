"""One unit's fair price, with its verdict and its reason."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import islice
from math import exp
from typing import NamedTuple

from rules.engine.legions.odds.dice import TooMuchWork
from rules.engine.legions.odds.fighter import Fighter
from rules.engine.legions.pricing import MANA_PRICE, scroll_name, scroll_price, unit_price
from rules.engine.legions.stand import Stand, build_stand
from rules.engine.legions.value.choices import choices_of
from rules.engine.legions.value.strength import FOES, Bout, at_rated_size, bouts_of, fixed_foes, strength_of
from rules.engine.legions.value.yardstick import Fit, Yardstick, covers, role_of
from rules.engine.messages import Message, Text, all_of, joined
from rules.engine.roster import in_points

MARGIN_PERCENT = 120  # one figure must be this much of the other for a price not to be fair
MOST_CHOICES = 20  # that are weighed to find the cause of a verdict
LEAST_CAUSE = 0.25  # of the gap between the two figures. A choice that explains less is not its cause.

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


class Contribution(NamedTuple):
    """What one choice does to the unit's price, and to its fair price."""

    name: Text
    costs: int
    adds: int

    @property
    def surplus(self) -> int:
        return self.adds - self.costs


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
    def reason(self) -> Text:
        return joined(" ", [self.cause, self._comparison]) if self.cause else self._comparison

    @cached_property
    def cause(self) -> Text:
        """What most makes it a bargain, or dear. A fair unit has none, and takes no work."""
        if self.verdict is Verdict.FAIR:
            return ""
        return self._why_a_bargain() if self.verdict is Verdict.BARGAIN else self._why_dear()

    def _why_a_bargain(self) -> Text:
        best = max(self._contributions(), key=lambda choice: choice.surplus, default=None)
        if best is None or best.surplus < LEAST_CAUSE * (self.fair_points - self.points):
            return Message("No one choice does it: its race and stats give much for their price.")
        if best.costs < 0:
            wording = Message("%(choice)s saves %(saved)s, which is more than it takes from its strength.")
            return wording.with_values(choice=best.name, saved=in_points(-best.costs))
        wording = Message("%(choice)s gives most for its price: it costs %(costs)s, and is worth %(adds)s.")
        return wording.with_values(choice=best.name, costs=in_points(best.costs), adds=in_points(best.adds))

    def _why_dear(self) -> Text:
        paid_for = [choice for choice in self._contributions() if choice.costs > 0]
        worst = min(paid_for, key=lambda choice: choice.surplus, default=None)
        if worst is None or -worst.surplus < LEAST_CAUSE * (self.points - self.fair_points):
            if self.not_modelled:
                return Message("It gets no credit for what is not modelled: %(all)s.", all=all_of(self.not_modelled))
            return Message("No one choice does it: its race and stats give little for their price.")
        if worst.name in self.not_modelled:
            wording = Message("It pays %(costs)s for what is not modelled: %(choice)s.")
            return wording.with_values(choice=worst.name, costs=in_points(-worst.surplus))
        wording = Message("%(choice)s gives least for its price: it costs %(costs)s, and is worth %(adds)s.")
        return wording.with_values(choice=worst.name, costs=in_points(worst.costs), adds=in_points(max(worst.adds, 0)))

    def _contributions(self) -> Iterator[Contribution]:
        """Each is measured along the line of the unit's present role, as a buy is."""
        stand = self.stand
        for choice in islice(choices_of(stand), MOST_CHOICES):
            try:
                without = _appraise_by(build_stand(choice.without, stand.catalogue, stand.lift_caps), self.fit)
            except TooMuchWork:  # a lowered stat was all that kept its dice within the limit
                continue
            yield Contribution(choice.name, self.points - without.points, self.fair_points - without.fair_points)

    @property
    def is_rough(self) -> bool:
        return not covers((*self.fit.starters, *self.fit.plain_designs), self.strength)

    @property
    def _comparison(self) -> Text:
        if covers(self.fit.starters, self.strength):
            wording = Message("The starter nearest to it in strength is %(starter)s, at %(points)s for this size.")
        elif not self.is_rough:
            return Message("It is outside the starters' range, so it is priced beside the rulebook's plain designs.")
        else:
            wording = Message(
                "It is outside the starters' range, so the figure is rough: the nearest is %(starter)s, at %(points)s "
                "for this size."
            )
        starter = self.fit.nearest_starter(self.strength, other_than=self.stand.name)
        return wording.with_values(starter=starter.name, points=round(starter.points * self.scale))

    @property
    def harm_ratio(self) -> float:
        """Its strength in plain terms: the harm that it typically does, over the harm that it takes."""
        return exp(self.strength)

    @cached_property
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
        if any(machine.indirect for machine in stand.machines):
            names.append(Message("Indirect fire"))  # a bout has no terrain to fire over
        return list(dict.fromkeys(names))

    def _is_idle(self, item: str) -> bool:
        """An item can count in the odds and still do nothing in these bouts, as one that helps casting does."""
        stand = self.stand
        others = tuple(key for key in stand.design.items if key != item)
        without = build_stand(stand.design.model_copy(update={"items": others}), stand.catalogue, stand.lift_caps)
        return strength_of(bouts_of(without, fixed_foes())) == self.strength


def appraise(stand: Stand, yardstick: Yardstick) -> Appraisal:
    """Raises TooMuchWork for a unit with too many dice."""
    return _appraise_by(stand, yardstick[role_of(stand)])


def _appraise_by(stand: Stand, fit: Fit) -> Appraisal:
    bouts = dict(zip(FOES, bouts_of(stand, fixed_foes()), strict=True))
    return Appraisal(stand, fit, bouts)
