"""BattleLust, of which Muster holds an outline and no tables or prices. A company is made of mani."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field

from rules.engine.documents import MAX_UNITS, ArmyDocument, Document, Flag, Name, Settings, UnitDesign, between, one_of
from rules.engine.messages import Message
from rules.engine.roster import Card, Meter, Problem, Roster, Term, Track
from rules.engine.text import counted, listed

TITLE = "BattleLust"
CLASSES = ("unarmoured", "light", "medium", "heavy", "shortbow", "longbow")
STEEDS = ("warhorse", "war pony", "palfrey")
HEADINGS = ("Soldier", "Phys.", "Move", "Dodge", "Init.", "Mast.", "2nd", "Other")
RULES = {
    "Command": 'A leader commands within 10", or 5" when next to an enemy. '
    "The company leader commands anyone in that range.",
    "Skill rolls": "A roll at or under the skill succeeds. A multiple of 5 is critical, either way.",
    "Wounds": "A newly wounded soldier rolls a die for each wound point, and goes down on more than his physique.",
    "Derived figures": "Dodge is 5 × move, while unwounded. A secondary weapon is at mastery − 10, and any other at "
    "mastery − 15. A rider adds the steed's initiative.",
}

Skill = Annotated[int, between(0, 200)]


class Steed(Document):
    type: Annotated[Name, one_of(STEEDS, "steed")]
    initiative: Skill = 0


class Soldier(Document):
    name: Name = ""
    leader: Flag = False
    company_leader: Flag = False
    troop_class: Annotated[Name, one_of(CLASSES, "class")] = "medium"
    physique: Annotated[int, between(1, 99)] = 11
    initiative: Skill = 60
    move: Annotated[int, between(0, 99)] = 8
    weapon: Name = ""
    mastery: Skill = 70
    steed: Steed | None = None


class Unit(UnitDesign):
    soldiers: Annotated[tuple[Soldier, ...], Field(max_length=50)] = ()


class ArmySettings(Settings):
    game = "battlelust"
    unnamed = Message("Unnamed company")

    points_limit: Annotated[None, Field(exclude=True)] = None  # a file can say that it has none


class Army(ArmyDocument, ArmySettings):
    units: Annotated[tuple[Unit, ...], Field(max_length=MAX_UNITS)] = ()


def _figures(soldier: Soldier, place: int) -> dict[str, Any]:
    return {
        "name": soldier.name or f"Soldier {place}",
        "dodge": 5 * soldier.move,
        "secondary": soldier.mastery - 10,
        "other": soldier.mastery - 15,
        "initiative": soldier.initiative + (soldier.steed.initiative if soldier.steed else 0),
    }


def _row(soldier: Soldier, figures: dict[str, Any]) -> tuple[str, ...]:
    own = (soldier.physique, soldier.move, figures["dodge"], figures["initiative"], soldier.mastery)
    return tuple(map(str, (figures["name"], *own, figures["secondary"], figures["other"])))


def _kit(soldier: Soldier) -> str:
    steed = [f"{soldier.steed.type} (+{soldier.steed.initiative})"] if soldier.steed else []
    roles = ["leader"] * soldier.leader + ["company leader"] * soldier.company_leader
    return ", ".join(filter(None, [soldier.troop_class.capitalize(), soldier.weapon, *steed, *roles]))


def _advice(soldiers: list[tuple[Soldier, dict[str, Any]]]) -> Iterator[Problem]:
    if not 2 <= len(soldiers) <= 8:
        yield Problem("manus-size", f"A manus usually has 2 to 8 soldiers, and this one has {len(soldiers)}.")
    if odd := [figures["name"] for soldier, figures in soldiers if not 8 <= soldier.physique <= 13]:
        yield Problem("physique", f"A human's physique is from 8 to 13. Check that of {listed(odd)}.")


def card(unit: Unit, army: ArmySettings, catalogue: None) -> Card:
    soldiers = [(soldier, _figures(soldier, place)) for place, soldier in enumerate(unit.soldiers, start=1)]
    leaders = [figures for soldier, figures in soldiers if soldier.leader]
    initiative = leaders[0]["initiative"] if leaders else None
    leader = Problem("leader", f"A manus has one leader, and this one has {len(leaders) or 'none'}. Mark just one.")
    facts = {
        "initiative": initiative,
        "soldiers": [figures for _, figures in soldiers],
        "company_leaders": [figures["name"] for soldier, figures in soldiers if soldier.company_leader],
    }
    return Card(
        name=unit.name or (f"{leaders[0]['name']}'s manus" if leaders else "Manus"),
        category="mani",
        copies=unit.copies,
        points=0,
        priced=False,
        pieces=min(6, len(soldiers)),
        subtitle=counted(len(soldiers), "soldier"),
        stats=(
            Term("Initiative", "-" if initiative is None else str(initiative)),
            Term("Soldiers", str(len(soldiers))),
        ),
        summary=counted(len(soldiers), "soldier") + ("" if initiative is None else f", initiative {initiative}"),
        members=(HEADINGS, *(_row(*soldier) for soldier in soldiers)),
        details=tuple(Term(figures["name"], _kit(soldier)) for soldier, figures in soldiers),
        glossary=tuple(Term(*rule) for rule in RULES.items()),
        problems=(leader,) if len(leaders) != 1 else (),
        advice=tuple(_advice(soldiers)),
        notes=unit.notes,
        tracks=tuple(Track(figures["name"], soldier.physique) for soldier, figures in soldiers),
        answer={"facts": facts},
    )


def roster(army: ArmySettings, cards: tuple[Card, ...], catalogue: None) -> Roster:
    def speed(card: Card) -> int:
        return -1 if (initiative := card.answer["facts"]["initiative"]) is None else int(initiative)

    acting, mani = sorted(cards, key=speed, reverse=True), [card for card in cards for _ in range(card.copies)]
    chiefs = [name for card in mani for name in card.answer["facts"]["company_leaders"]]
    order = [f"{card.title} ({'no leader' if speed(card) < 0 else speed(card)})" for card in acting]
    too_many = Problem("company-leader", f"A company has one company leader at most. Keep one of the {len(chiefs)}.")
    facts = {"Order of acting": ", then ".join(order), "Company leader": ", ".join(dict.fromkeys(chiefs))}
    soldiers = sum(len(card.answer["facts"]["soldiers"]) for card in mani)
    return Roster(
        name=army.title,
        game=TITLE,
        notes=army.notes,
        limit=None,
        cards=cards,
        meters=(Meter("mani", "Mani", None, "", "", True, None),),
        problems=(too_many,) if chiefs[1:] else (),
        facts=tuple(Term(*fact) for fact in facts.items() if fact[1]),
        tally=f"{counted(len(mani), 'manus', 'mani')}, {counted(soldiers, 'soldier')}",
        footnote="Figures are the player's own. Tick a box for each wound point.",
        answer={"facts": {"order": [card.name for card in acting for _ in range(card.copies)]}},
    )
