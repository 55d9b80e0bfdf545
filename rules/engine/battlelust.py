"""BattleLust, of which Muster holds an outline and no tables or prices.

A company is made of mani, and a manus of soldiers.
"""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from rules.engine.books import MAX_TROOP_TYPES, BookSettings, BookTroopType, TroopOrigin
from rules.engine.documents import (
    MAX_UNITS,
    UNWRITTEN_IF_BLANK,
    ArmyDocument,
    Document,
    Flag,
    Name,
    UnitDesign,
    between,
    one_of,
)
from rules.engine.looks import Look
from rules.engine.messages import Message, Text, all_of, in_english, joined, plural
from rules.engine.packs import SettingsWithPack, naming_pack
from rules.engine.roster import MOST_PIECES_DRAWN, Card, Meter, Problem, Roster, Term, Track, with_aside

TITLE = "BattleLust"
LOOK = Look("crossed-swords", "wine")
CATEGORY = "mani"  # its only one
USUAL_MANUS_SIZES = range(2, 9)
HUMAN_PHYSIQUES = range(8, 14)

# Saved companies and army files hold these keys.
CLASSES = {
    "unarmoured": Message("Unarmoured"),
    "light": Message("Light"),
    "medium": Message("Medium"),
    "heavy": Message("Heavy"),
    "shortbow": Message("Shortbow"),
    "longbow": Message("Longbow"),
}
STEEDS = {
    "warhorse": Message("warhorse"),
    "war pony": Message("war pony"),
    "palfrey": Message("palfrey"),
}

HEADINGS = (
    Message("Soldier"),
    Message("Phys."),
    Message("Move"),
    Message("Dodge"),
    Message("Init."),
    Message("Mast."),
    Message("2nd"),
    Message("Other"),
)
RULES = (
    Term(
        Message("Command"),
        Message(
            'A leader commands within 10", or 5" when next to an enemy. '
            "The company leader commands anyone in that range."
        ),
    ),
    Term(
        Message("Skill rolls"),
        Message("A roll at or under the skill succeeds. A multiple of 5 is critical, either way."),
    ),
    Term(
        Message("Wounds"),
        Message("A newly wounded soldier rolls a die for each wound point, and goes down on more than his physique."),
    ),
    Term(
        Message("Derived figures"),
        Message(
            "Dodge is 5 × move, while unwounded. A secondary weapon is at mastery − 10, and any other at "
            "mastery − 15. A rider adds the steed's initiative."
        ),
    ),
)


# A company's choices

Skill = Annotated[int, between(0, 200)]


class Steed(Document):
    type: Annotated[Name, one_of(STEEDS, Message("no steed %(name)s."))]
    initiative: Skill = 0


class Soldier(Document):
    name: Name = ""
    leader: Flag = False
    company_leader: Flag = False
    troop_class: Annotated[Name, one_of(CLASSES, Message("no class %(name)s."))] = "medium"
    physique: Annotated[int, between(1, 99)] = 11
    initiative: Skill = 60
    move: Annotated[int, between(0, 99)] = 8
    weapon: Name = ""
    mastery: Skill = 70
    steed: Steed | None = None

    @property
    def dodge(self) -> int:
        return 5 * self.move

    @property
    def secondary_mastery(self) -> int:
        return max(self.mastery - 10, 0)

    @property
    def other_mastery(self) -> int:
        return max(self.mastery - 15, 0)

    @property
    def total_initiative(self) -> int:
        return self.initiative + self.steed.initiative if self.steed else self.initiative


class Unit(UnitDesign):
    """A manus."""

    players_choice = {"soldiers": {"__all__": {"name", "company_leader"}}}

    soldiers: Annotated[tuple[Soldier, ...], Field(max_length=50)] = ()
    from_list: Annotated["Origin | None", UNWRITTEN_IF_BLANK] = None

    @property
    def stand_count(self) -> int:
        return len(self.soldiers)

    @property
    def initiative(self) -> int | None:
        """Its first leader's, if it has a leader."""
        return next((soldier.total_initiative for soldier in self.soldiers if soldier.leader), None)


class ArmySettings(SettingsWithPack):
    game = "battlelust"
    unnamed = Message("Unnamed company")

    points_limit: Annotated[None, Field(exclude=True)] = None  # a file can say that it has none

    @property
    def pack_sets_limit(self) -> bool:
        return False  # it has no points


class Army(ArmyDocument, ArmySettings):
    units: Annotated[tuple[Unit, ...], Field(max_length=MAX_UNITS)] = ()


class SavedUnit(Unit, BookTroopType):
    """A book's troop type."""

    copies: Literal[1] = 1
    from_list: Annotated[None, UNWRITTEN_IF_BLANK] = None


class Origin(TroopOrigin):
    troop_type: SavedUnit


class ListSettings(BookSettings):
    game = f"{ArmySettings.game}/list"


class Book(ArmyDocument, ListSettings):
    units: Annotated[tuple[SavedUnit, ...], Field(max_length=MAX_TROOP_TYPES)] = ()


# A manus's card


def card(unit: Unit) -> Card:
    soldiers = _named_soldiers(unit)
    return Card(
        name=_name(unit),
        category=CATEGORY,
        copies=unit.copies,
        points=0,
        priced=False,
        pieces=min(MOST_PIECES_DRAWN, len(soldiers)),
        subtitle=_in_soldiers(len(soldiers)),
        stats=(
            Term(Message("Initiative"), "-" if unit.initiative is None else str(unit.initiative)),
            Term(Message("Soldiers"), str(len(soldiers))),
        ),
        summary=_summary(unit),
        members=(HEADINGS, *(_row(name, soldier) for name, soldier in soldiers)),
        details=tuple(Term(name, _kit(soldier)) for name, soldier in soldiers),
        glossary=RULES,
        problems=tuple(_unit_problems(unit)),
        advice=tuple(_unit_advice(unit)),
        notes=unit.notes,
        icon=unit.icon or _icon(unit),
        tracks=tuple(Track(name, soldier.physique) for name, soldier in soldiers),
        answer={"facts": _facts(unit)},
    )


def _named_soldiers(unit: Unit) -> list[tuple[Text, Soldier]]:
    return [
        (soldier.name or Message("Soldier %(number)s", number=number), soldier)
        for number, soldier in enumerate(unit.soldiers, start=1)
    ]


def _company_leaders(unit: Unit) -> list[Text]:
    return [name for name, soldier in _named_soldiers(unit) if soldier.company_leader]


def _icon(unit: Unit) -> str:
    """That of most of its soldiers."""
    icons = [_soldier_icon(soldier) for soldier in unit.soldiers]
    return max(icons, key=icons.count, default="swordman")


def _soldier_icon(soldier: Soldier) -> str:
    if soldier.steed:
        return "mounted-knight"
    if soldier.troop_class in ("shortbow", "longbow"):
        return "bowman"
    return "barbute" if soldier.troop_class == "heavy" else "swordman"


def _name(unit: Unit) -> Text:
    if unit.name:
        return unit.name
    leaders = [name for name, soldier in _named_soldiers(unit) if soldier.leader]
    return Message("%(leader)s's manus", leader=leaders[0]) if leaders else Message("Manus")


def _in_soldiers(count: int) -> Message:
    return plural("%(count)s soldier", "%(count)s soldiers", count)


def _summary(unit: Unit) -> Text:
    size = _in_soldiers(len(unit.soldiers))
    if unit.initiative is None:
        return size
    return joined(", ", [size, Message("initiative %(initiative)s", initiative=unit.initiative)])


def _row(name: Text, soldier: Soldier) -> tuple[Text, ...]:
    """In the order of HEADINGS."""
    figures = (
        soldier.physique,
        soldier.move,
        soldier.dodge,
        soldier.total_initiative,
        soldier.mastery,
        soldier.secondary_mastery,
        soldier.other_mastery,
    )
    return (name, *map(str, figures))


def _kit(soldier: Soldier) -> Text:
    parts: list[Text] = [CLASSES[soldier.troop_class], soldier.weapon]
    if soldier.steed:
        parts.append(with_aside(STEEDS[soldier.steed.type], f"+{soldier.steed.initiative}"))
    if soldier.leader:
        parts.append(Message("leader"))
    if soldier.company_leader:
        parts.append(Message("company leader"))
    return joined(", ", parts)


def _unit_problems(unit: Unit) -> Iterator[Problem]:
    leaders = [soldier for soldier in unit.soldiers if soldier.leader]
    if not leaders:
        yield Problem("leader", Message("A manus has one leader, and this one has none. Mark just one."))
    elif len(leaders) > 1:
        message = Message("A manus has one leader, and this one has %(number)s. Mark just one.", number=len(leaders))
        yield Problem("leader", message)


def _unit_advice(unit: Unit) -> Iterator[Problem]:
    size = len(unit.soldiers)
    if size not in USUAL_MANUS_SIZES:
        message = Message("A manus usually has 2 to 8 soldiers, and this one has %(number)s.", number=size)
        yield Problem("manus-size", message)
    unusual = [name for name, soldier in _named_soldiers(unit) if soldier.physique not in HUMAN_PHYSIQUES]
    if unusual:
        message = Message("A human's physique is from 8 to 13. Check that of %(soldiers)s.", soldiers=all_of(unusual))
        yield Problem("physique", message)


def _facts(unit: Unit) -> dict[str, object]:
    """For the pricing answer, whose keys are public."""
    soldiers = [
        {
            "name": in_english(name),
            "dodge": soldier.dodge,
            "secondary": soldier.secondary_mastery,
            "other": soldier.other_mastery,
            "initiative": soldier.total_initiative,
        }
        for name, soldier in _named_soldiers(unit)
    ]
    company_leaders = [in_english(name) for name in _company_leaders(unit)]
    return {"initiative": unit.initiative, "soldiers": soldiers, "company_leaders": company_leaders}


# The roster


def roster(army: Army, cards: tuple[Card, ...]) -> Roster:
    mani = sum(unit.copies for unit in army.units)
    soldiers = sum(len(unit.soldiers) * unit.copies for unit in army.units)
    company_leaders = [name for unit in army.units for name in _company_leaders(unit)]
    order = _order_of_acting(army, cards)
    facts = (
        Term(Message("Order of acting"), _order_text(order)),
        Term(Message("Company leader"), joined(", ", dict.fromkeys(company_leaders))),
    )
    priced = Roster(
        name=army.title,
        game=TITLE,
        notes=army.notes,
        emblem=army.emblem or LOOK.emblem,
        colour=army.colour or LOOK.colour,
        limit=None,
        cards=cards,
        meters=(Meter(CATEGORY, Message("Mani"), points=None, rule="", status="", ok=True, fill=None),),
        problems=tuple(_company_problems(army)),
        facts=tuple(fact for fact in facts if fact.text),
        tally=joined(", ", [plural("%(count)s manus", "%(count)s mani", mani), _in_soldiers(soldiers)]),
        footnote=Message("Figures are the player's own. Tick a box for each wound point."),
        answer={"facts": {"order": [in_english(card.name) for card, _initiative in order for _ in range(card.copies)]}},
    )
    return naming_pack(priced, army.rule_pack)


def _order_of_acting(army: Army, cards: tuple[Card, ...]) -> list[tuple[Card, int | None]]:
    """Each manus with its initiative, from the highest. Ties keep their order, and those with no leader come last."""
    mani = [(card, unit.initiative) for card, unit in zip(cards, army.units, strict=True)]
    led = [(card, initiative) for card, initiative in mani if initiative is not None]
    leaderless = [(card, None) for card, initiative in mani if initiative is None]
    return [*sorted(led, key=lambda manus: manus[1], reverse=True), *leaderless]


def _order_text(order: list[tuple[Card, int | None]]) -> Text:
    """As in "Horse (80), then Foot (60)"."""
    steps: list[Text] = []
    for card, initiative in order:
        manus = with_aside(card.title, Message("no leader") if initiative is None else str(initiative))
        steps.append(Message("then %(manus)s", manus=manus) if steps else manus)
    return joined(", ", steps)


def _company_problems(army: Army) -> Iterator[Problem]:
    leaders = sum(len(_company_leaders(unit)) * unit.copies for unit in army.units)
    if leaders > 1:
        message = Message("A company has one company leader at most. Keep one of the %(number)s.", number=str(leaders))
        yield Problem("company-leader", message)
