"""The choices of a design, each with the design as it would be without it."""

from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from rules.engine.legions.design import HAND_WEAPON, Design
from rules.engine.legions.stand import Stand
from rules.engine.legions.stats import STATS
from rules.engine.messages import Message, Text

ChosenT = TypeVar("ChosenT")


class Choice(NamedTuple):
    name: Text
    without: Design


def choices_of(stand: Stand) -> Iterator[Choice]:
    """Its race and its war machine are what it is, and so are not among them."""
    design, catalogue = stand.design, stand.catalogue

    def choice(name: Text, **fields: object) -> Choice:
        return Choice(name, design.model_copy(update=fields))

    if design.mage:
        yield choice(Message("Spells"), mage=None)
    if stand.mount:
        yield choice(stand.mount.name, mount=None)
    for key in design.traits:
        yield choice(catalogue.grades[key].name, traits=_all_but(key, design.traits))
    for key in design.items:
        yield choice(catalogue.items[key].name, items=_all_but(key, design.items))
    for extra in design.extras:
        yield choice(extra.name, extras=_all_but(extra, design.extras))
    for key in design.armour:
        yield choice(catalogue.armour[key].name, armour=_all_but(key, design.armour))
    for key in design.weapons:
        if key != HAND_WEAPON and key not in catalogue.war_machines:
            yield choice(catalogue.weapons[key].name, weapons=_all_but(key, design.weapons) or (HAND_WEAPON,))
    for key in design.stats:
        others = {other: value for other, value in design.stats.items() if other != key}
        yield choice(Message("Its change of %(stat)s", stat=STATS[key].label), stats=others)


def _all_but(dropped: ChosenT, chosen: tuple[ChosenT, ...]) -> tuple[ChosenT, ...]:
    return tuple(each for each in chosen if each != dropped)
