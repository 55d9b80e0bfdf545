"""The ways to save points on one unit. Mend my army chooses among them."""

from collections.abc import Iterator, Mapping
from itertools import chain, combinations, islice
from typing import NamedTuple

from rules.engine.legions.design import HAND_WEAPON, Design, TroopType
from rules.engine.legions.options import OptionPricer
from rules.engine.legions.pricing import MANA_PRICE, scroll_name
from rules.engine.legions.stand import Stand
from rules.engine.legions.upgrades import Menu, Upgrade, gear_of
from rules.engine.messages import Message, Text, all_of, plural

MOST_MANA_CUT = 59


class Change(NamedTuple):
    """One thing to do to a unit. With no `fields` of its design to set, the unit is removed."""

    kind: str  # the same for changes that differ only in their amount of mana, or their level of scroll
    words: Text
    fields: Mapping[str, object]


REMOVAL = Change("removal", Message("remove it"), {})


class Cut(NamedTuple):
    """Changes to the unit at one `place` in the army, and the points that they save."""

    place: int
    points: int
    changes: tuple[Change, ...]

    @property
    def words(self) -> Text:
        return all_of(change.words for change in self.changes)

    def applied_to(self, design: Design) -> Design | None:
        """The unit as it would be, or None if it is removed."""
        fields = _fields_of(self.changes)
        return design.changed(**fields) if fields else None

    def then(self, later: "Cut") -> "Cut":
        """Both as one. `later` is a cut to the unit as this one leaves it."""
        changes = later.changes if later.changes == (REMOVAL,) else (*self.changes, *later.changes)
        return Cut(self.place, self.points + later.points, changes)


def cuts_by_points(stand: Stand, place: int, price: int, most_mixes: int) -> dict[int, Cut]:
    """The simplest way to save each number of points on a unit, with no new problem. `price` is of one copy."""
    savings = chain(_fewer_copies(stand.design, price), _less_mana(stand.design), _less_gear(stand, most_mixes))
    cuts: dict[int, Cut] = {}
    for points, changes in savings:
        is_simplest = points not in cuts or len(changes) < len(cuts[points].changes)
        if points > 0 and is_simplest:
            cuts[points] = Cut(place, points, changes)
    return cuts


def _fields_of(changes: tuple[Change, ...]) -> dict[str, object]:
    return {field: value for change in changes for field, value in change.fields.items()}


class _Saving(NamedTuple):
    points: int
    changes: tuple[Change, ...]


def _fewer_copies(design: Design, price: int) -> Iterator[_Saving]:
    for dropped in range(1, design.copies):
        yield _Saving(price * dropped, (dropping_copies(design, dropped),))
    yield _Saving(price * design.copies, (REMOVAL,))


def dropping_copies(design: Design, dropped: int) -> Change:
    words = plural("drop a copy", "drop %(count)s copies", dropped)
    return Change(f"copies/{dropped}", words, {"copies": design.copies - dropped})


def _less_mana(design: Design) -> Iterator[_Saving]:
    mage = design.mage
    if not mage:
        return
    for less in range(1, min(mage.mana - 1, MOST_MANA_CUT) + 1):
        words = plural("%(count)s less mana", "%(count)s less mana", less)
        change = Change("mana", words, {"mage": mage.model_copy(update={"mana": mage.mana - less})})
        yield _Saving(MANA_PRICE * less * design.stands * design.copies, (change,))


def _less_gear(stand: Stand, most_mixes: int) -> Iterator[_Saving]:
    """Giving up one thing, and then two."""
    singles = list(islice(things_to_give_up(stand), most_mixes))
    # Two changes to one field cannot be made together: the second would overwrite the first.
    pairs = (
        (first, second) for first, second in combinations(singles, 2) if first.fields.keys().isdisjoint(second.fields)
    )
    pricer = OptionPricer(stand)
    for changes in islice(chain(combinations(singles, 1), pairs), most_mixes):
        effect = pricer.price_change(**_fields_of(changes))
        if not effect.breaches:
            yield _Saving(-effect.per_unit * stand.design.copies, changes)


def things_to_give_up(stand: Stand, keeps_to_its_book: bool = True) -> Iterator[Change]:
    """A unit from a list gives up only its upgrades, so that it stays as the list offers it."""
    design = stand.design
    troop = design.from_list.troop_type if design.from_list and keeps_to_its_book else TroopType(race=design.race)
    if design.stands == 6 and 4 in troop.allowed_stands:
        yield Change("stands", Message("4 stands, not 6"), {"stands": 4})

    for place, scroll in enumerate(design.scrolls):
        other_scrolls = design.scrolls[:place] + design.scrolls[place + 1 :]
        yield Change(f"scrolls/{scroll.realm}", give_up(scroll_name(stand, scroll)), {"scrolls": other_scrolls})

    menu = Menu(troop, stand.catalogue)
    for choice in _choices_held(design, menu):
        if not menu.has(troop, choice):
            without = menu.drop(design, choice)
            fields = {field: value for field, value in without if value != getattr(design, field)}
            yield Change(f"{choice.field}/{choice.key}", give_up(menu.label(choice)), fields)


def _choices_held(design: Design, menu: Menu) -> Iterator[Upgrade]:
    distinct_gear = dict.fromkeys(gear_of(design))
    yield from (choice for choice in distinct_gear if choice.key != HAND_WEAPON)
    if design.mount:
        yield Upgrade("mounts", design.mount)
    yield from (upgrade for upgrade in menu.offers() if upgrade.field == "stats" and menu.has(design, upgrade))


def give_up(name: Text) -> Message:
    return Message("drop %(name)s", name=name)
