"""An army's roster: its units' cards, set against its limits."""

from collections.abc import Iterable, Sequence

from rules.engine.legions.cards import unit_card
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import ArmySettings, Design
from rules.engine.legions.limits import SHARES, army_problems, meters
from rules.engine.legions.stand import build_stand
from rules.engine.roster import Card, Roster, Term, declared_house_rules
from rules.engine.text import listed

TITLE = "Legions of Battle"
CREDIT = f"{TITLE} is by Mark Sims."
FOOTNOTE = (
    f"Tick a box for each wound. A unit turns Unsteady on ticking U. A spell's name in brackets is ours. {CREDIT}"
)


def price_unit(design: Design, army: ArmySettings, catalogue: Catalogue) -> Card:
    return unit_card(build_stand(design, catalogue, army.lift_caps))


def spending(cards: Iterable[Card]) -> dict[str, int]:
    spent = dict.fromkeys(SHARES, 0)
    for card in cards:
        spent[card.category] += card.total
    return spent


def army_roster(army: ArmySettings, cards: tuple[Card, ...], catalogue: Catalogue) -> Roster:
    spent = spending(cards)
    return Roster(
        name=army.title,
        game=TITLE,
        notes=army.notes,
        limit=army.points_limit,
        cards=cards,
        meters=meters(spent, army.points_limit),
        problems=army_problems(spent, army.points_limit),
        house_rules=house_rules(cards, army.lift_caps),
        footnote=FOOTNOTE,
        facts=_list_facts(cards),
    )


def house_rules(cards: Sequence[Card], lift_caps: bool) -> tuple[Term, ...]:
    lifted = [Term("Lifted caps", "Stats and bonuses can pass the book's caps (p. 50)")] if lift_caps else []
    return (*lifted, *declared_house_rules(cards))


def _list_facts(cards: Sequence[Card]) -> tuple[Term, ...]:
    """For an organiser: which lists the army draws on, and whether it keeps to them."""
    if not (sources := sorted({str(card.source) for card in cards} - {""})):
        return ()
    groups = {
        **{
            f"From {source}": {str(card.name) for card in cards if str(card.source) == source}
            for source in sources[1:] and sources
        },
        "Departing from the list": {str(card.name) for card in cards if card.departures},
        "From no list": {str(card.name) for card in cards if not card.source},
    }
    others = [Term(label, ", ".join(sorted(names))) for label, names in groups.items() if names]
    keeps = "" if others else ". Every unit is as its list offers it"
    return (Term("Army list" if len(sources) == 1 else "Army lists", f"{listed(sources)}{keeps}."), *others)
