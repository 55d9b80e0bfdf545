"""An army's roster: its units' cards, set against its limits."""

from collections.abc import Iterable, Sequence

from rules.engine.book_checks import with_book_checks
from rules.engine.legions.cards import unit_card
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import ArmyDesign, ArmySettings, Design, ListDesign
from rules.engine.legions.homebrew.overlay import with_inventions
from rules.engine.legions.limits import SHARES, army_problems, meters
from rules.engine.legions.looks import army_look
from rules.engine.legions.stand import Stand, build_stand
from rules.engine.messages import Message, joined
from rules.engine.roster import Card, Roster, Term, declared_house_rules, in_order

TITLE = "Legions of Battle"
CREDIT = Message("%(game)s is by %(author)s.", game=TITLE, author="Mark Sims")
_HOW_TO_READ = Message(
    "Tick a box for each wound. A unit turns Unsteady on ticking U. A spell's name in brackets is ours."
)


def price_unit(design: Design, army: ArmySettings, catalogue: Catalogue) -> Card:
    return unit_card(build_stand(design, catalogue, army.lift_caps))


def stands_of(design: object, catalogue: Catalogue) -> list[Stand]:
    """Each unit of an army or a list, with the inventions that it carries."""
    assert isinstance(design, ArmyDesign | ListDesign)
    catalogue = with_inventions(catalogue, design.inventions)
    return [build_stand(unit, catalogue, design.lift_caps) for unit in design.units]


def spending(cards: Iterable[Card]) -> dict[str, int]:
    spent = dict.fromkeys(SHARES, 0)
    for card in cards:
        spent[card.category] += card.total
    return spent


def army_roster(army: ArmyDesign, cards: tuple[Card, ...], catalogue: Catalogue) -> Roster:
    spent = spending(cards)
    look = army_look(army.units)
    roster = Roster(
        name=army.title,
        game=TITLE,
        notes=army.notes,
        emblem=army.emblem or look.emblem,
        colour=army.colour or look.colour,
        limit=army.points_limit,
        cards=cards,
        meters=meters(spent, army.points_limit),
        problems=army_problems(spent, army.points_limit),
        house_rules=house_rules(cards, army.lift_caps),
        footnote=joined(" ", [_HOW_TO_READ, CREDIT]),
        inventions=tuple(in_order({term for card in cards for term in card.inventions})),
    )
    return with_book_checks(roster, army.units)


def house_rules(cards: Sequence[Card], lift_caps: bool) -> tuple[Term, ...]:
    declared = declared_house_rules(cards)
    if not lift_caps:
        return declared
    return (Term(Message("Lifted caps"), Message("Stats and bonuses can pass the book's caps (p. 50)")), *declared)
