"""An army's roster: its units' cards, set against its limits."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules.engine.book_checks import with_book_checks
from rules.engine.legions.cards import unit_card
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import ArmyDesign, ArmySettings, Design, ListDesign, ListSettings
from rules.engine.legions.homebrew.overlay import with_inventions
from rules.engine.legions.legality import as_problems
from rules.engine.legions.limits import SHARES, Limits, army_problems, meters
from rules.engine.legions.looks import army_look
from rules.engine.legions.pack_limits import copies_problems, unit_share_problem, with_unit_shares
from rules.engine.legions.pack_rules import pack_breaches
from rules.engine.legions.pack_sentences import pack_sentences
from rules.engine.legions.pricing import unit_price
from rules.engine.legions.stand import Stand, build_stand
from rules.engine.messages import Message, Text, joined
from rules.engine.packs import naming_pack, pack_of
from rules.engine.roster import Card, Roster, Term, declared_house_rules, in_order

TITLE = "Legions of Battle"
CREDIT = Message("%(game)s is by %(author)s.", game=TITLE, author="Mark Sims")
_HOW_TO_READ = Message(
    "Tick a box for each wound. A unit turns Unsteady on ticking U. A spell's name in brackets is ours."
)


def stand_in(army: ArmySettings | ListSettings, design: Design, catalogue: Catalogue) -> Stand:
    """A unit under the rules that are in force in its army, or its book."""
    return build_stand(design, catalogue, army.caps_are_lifted, pack_of(army))


def price_unit(design: Design, army: ArmySettings, catalogue: Catalogue) -> Card:
    return unit_card(stand_in(army, design, catalogue))


def stands_of(design: object, catalogue: Catalogue) -> list[Stand]:
    """Each unit of an army or a list, with the inventions that it carries."""
    assert isinstance(design, ArmyDesign | ListDesign)
    catalogue = with_inventions(catalogue, design.inventions)
    return [stand_in(design, unit, catalogue) for unit in design.units]


def spending(cards: Iterable[Card]) -> dict[str, int]:
    spent = dict.fromkeys(SHARES, 0)
    for card in cards:
        spent[card.category] += card.total
    return spent


def army_roster(army: ArmyDesign, cards: tuple[Card, ...], catalogue: Catalogue) -> Roster:
    spent = spending(cards)
    limits = Limits.of(army)
    look = army_look(army.units)
    roster = Roster(
        name=army.title,
        game=TITLE,
        notes=army.notes,
        emblem=army.emblem or look.emblem,
        colour=army.colour or look.colour,
        limit=limits.points,
        cards=cards,
        meters=meters(spent, limits),
        problems=army_problems(spent, limits),
        house_rules=house_rules(cards, army.caps_are_lifted),
        footnote=joined(" ", [_HOW_TO_READ, CREDIT]),
        inventions=tuple(in_order({term for card in cards for term in card.inventions})),
    )
    return _with_pack_checks(with_book_checks(roster, army.units), army, catalogue)


def _with_pack_checks(roster: Roster, army: ArmyDesign, catalogue: Catalogue) -> Roster:
    pack = army.rule_pack
    if pack is None:
        return roster
    stands = (stand_in(army, unit, catalogue) for unit in army.units)  # built only if the pack counts copies
    roster = replace(
        roster,
        cards=with_unit_shares(roster.cards, pack, roster.limit),
        problems=(*roster.problems, *copies_problems(stands, pack)),
    )
    return naming_pack(roster, pack, pack_sentences(pack, catalogue))


def pack_warnings(design: Design, army: ArmySettings, catalogue: Catalogue) -> list[Text]:
    """How a troop type would break the army's pack, apart from which book it is in."""
    pack, limit = army.rule_pack, army.limit_in_force
    if pack is None:
        return []
    stand = stand_in(army, design, catalogue)
    problems = [problem for problem in as_problems(pack_breaches(stand)) if problem.code != "book"]
    if limit is not None and (too_dear := unit_share_problem(unit_price(stand), pack, limit, total=0)):
        problems.append(too_dear)
    return [problem.message for problem in problems]


def house_rules(cards: Sequence[Card], lift_caps: bool) -> tuple[Term, ...]:
    declared = declared_house_rules(cards)
    if not lift_caps:
        return declared
    return (Term(Message("Lifted caps"), Message("Stats and bonuses can pass the book's caps (p. 50)")), *declared)
