"""An army's roster: its units' cards, set against its limits."""

from collections.abc import Iterable, Sequence

from rules.engine.legions.cards import unit_card
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import ArmyDesign, ArmySettings, Design
from rules.engine.legions.limits import SHARES, army_problems, meters
from rules.engine.legions.looks import army_look
from rules.engine.legions.stand import build_stand
from rules.engine.messages import Message, Text, all_of, alphabetical, joined, plural, with_full_stop
from rules.engine.roster import Card, Roster, Term, declared_house_rules

TITLE = "Legions of Battle"
CREDIT = Message("%(game)s is by %(author)s.", game=TITLE, author="Mark Sims")
_HOW_TO_READ = Message(
    "Tick a box for each wound. A unit turns Unsteady on ticking U. A spell's name in brackets is ours."
)


def price_unit(design: Design, army: ArmySettings, catalogue: Catalogue) -> Card:
    return unit_card(build_stand(design, catalogue, army.lift_caps))


def spending(cards: Iterable[Card]) -> dict[str, int]:
    spent = dict.fromkeys(SHARES, 0)
    for card in cards:
        spent[card.category] += card.total
    return spent


def army_roster(army: ArmyDesign, cards: tuple[Card, ...], catalogue: Catalogue) -> Roster:
    spent = spending(cards)
    look = army_look(army.units)
    return Roster(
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
        facts=_list_facts(cards),
    )


def house_rules(cards: Sequence[Card], lift_caps: bool) -> tuple[Term, ...]:
    declared = declared_house_rules(cards)
    if not lift_caps:
        return declared
    return (Term(Message("Lifted caps"), Message("Stats and bonuses can pass the book's caps (p. 50)")), *declared)


def _list_facts(cards: Sequence[Card]) -> tuple[Term, ...]:
    """For an organiser: which lists the army draws on, and whether it keeps to them."""
    sources = alphabetical({card.source for card in cards if card.source})
    if not sources:
        return ()

    groups: dict[Text, list[Card]] = {}
    if len(sources) > 1:
        for source in sources:
            groups[Message("From %(list)s", list=source)] = [card for card in cards if card.source == source]
    groups[Message("Departing from the list")] = [card for card in cards if card.departures]
    groups[Message("From no list")] = [card for card in cards if not card.source]
    remarks = [Term(label, _names_of(group)) for label, group in groups.items() if group]

    lists = with_full_stop(all_of(sources))
    if not remarks:
        lists = joined(" ", [lists, Message("Every unit is as its list offers it.")])
    return (Term(plural("Army list", "Army lists", len(sources)), lists), *remarks)


def _names_of(cards: Iterable[Card]) -> Text:
    return joined(", ", alphabetical({card.name for card in cards}))
