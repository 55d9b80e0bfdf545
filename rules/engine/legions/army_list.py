"""An army book (pp. 52, 53) as a Roster, and moving a unit to a later form of its troop type."""

from dataclasses import replace

from rules.engine.book_checks import with_limit
from rules.engine.books import used_by
from rules.engine.legions.army import CREDIT, TITLE, house_rules
from rules.engine.legions.cards import subtitle, unit_card
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.departures import size_text
from rules.engine.legions.design import Design, ListDesign, ListSettings, Origin, TroopType
from rules.engine.legions.entries import Trait, Weapon
from rules.engine.legions.homebrew.describing import invention_terms
from rules.engine.legions.homebrew.overlay import invented_entries
from rules.engine.legions.limits import SHARES, Share
from rules.engine.legions.looks import army_look
from rules.engine.legions.options import OptionPricer, PriceChange
from rules.engine.legions.pricing import MANA_PRICE, SCROLL_PRICE
from rules.engine.legions.stand import build_stand
from rules.engine.legions.upgrades import Menu, Upgrade
from rules.engine.merging import merged_unit
from rules.engine.messages import Message, Text, joined, plural
from rules.engine.roster import Card, Meter, Problem, Roster, Term
from rules.engine.text import signed

_HOW_TO_READ = Message("Each upgrade is priced alone, for one stand. Two that raise one stat cost more together.")


def price_troop_type(troop: TroopType, settings: ListSettings, catalogue: Catalogue) -> Card:
    stand = build_stand(troop, catalogue, settings.lift_caps)
    card = with_limit(unit_card(stand), troop)
    menu = Menu(troop, catalogue)
    pricer = OptionPricer(stand)
    changes = {upgrade: price_of_upgrade(upgrade, menu, pricer) for upgrade in menu.offers()}
    in_its_sizes = subtitle(stand, stands=size_text(troop))
    return replace(
        card,
        subtitle=in_its_sizes,
        summary=in_its_sizes if card.summary == card.subtitle else card.summary,
        details=(*card.details, *_priced_upgrades(menu, changes)),
        advice=(*card.advice, *_illegal_upgrades(menu, changes)),
        glossary=tuple(dict.fromkeys([*card.glossary, *_explained_upgrades(menu)])),
        tracks=(),
        spells=(),
    )


def price_of_upgrade(upgrade: Upgrade, menu: Menu, pricer: OptionPricer) -> PriceChange:
    """One that needs another upgrade is priced on top of that."""
    needed = menu.needed_for(upgrade)
    if needed is None:
        return pricer.price_change_to(menu.take(menu.troop, upgrade))
    ready = menu.take(menu.troop, needed)
    return OptionPricer(build_stand(ready, menu.catalogue, pricer.stand.lift_caps)).price_change_to(
        menu.take(ready, upgrade)
    )


def _priced_upgrades(menu: Menu, changes: dict[Upgrade, PriceChange]) -> list[Term]:
    """One term for all of them, or none."""
    troop = menu.troop
    lines = [
        joined(" ", [menu.long_label(upgrade), upgrade_price(upgrade, change, troop.stands)])
        for upgrade, change in changes.items()
    ]
    if troop.mage and troop.upgrades.mana:
        lines.append(Message("Mana +%(points)s each", points=MANA_PRICE))
    if troop.mage and troop.upgrades.scrolls:
        lines.append(Message("Scrolls +%(points)s a level", points=SCROLL_PRICE))
    return [Term(Message("Upgrades"), joined(", ", lines))] if lines else []


def _illegal_upgrades(menu: Menu, changes: dict[Upgrade, PriceChange]) -> list[Problem]:
    advice = []
    for upgrade, change in changes.items():
        if change.breaches:
            verdict = Message("%(upgrade)s is not legal by itself.", upgrade=menu.label(upgrade))
            first_reason = next(iter(change.breaches.values()))
            advice.append(Problem("upgrade-not-legal", joined(" ", [verdict, first_reason])))
    return advice


def _explained_upgrades(menu: Menu) -> list[Term]:
    terms = []
    for upgrade in menu.offers():
        entry = menu.entry(upgrade)
        if entry and not entry.invented:
            terms.append(Term(entry.name, entry.reminder if isinstance(entry, Weapon | Trait) else entry.description))
    return [term for term in terms if term.text]


def upgrade_price(upgrade: Upgrade, change: PriceChange, stands: int) -> Text:
    """For each stand, unless it says otherwise."""
    is_paid_once = upgrade.field == "stands" or change.per_unit != change.per_stand * stands
    points = change.per_unit if is_paid_once else change.per_stand
    if not points:
        return Message("free")
    if is_paid_once and stands > 1:
        return Message("%(points)s a unit", points=signed(points))
    return signed(points)


def list_roster(army_list: ListDesign, cards: tuple[Card, ...], catalogue: Catalogue) -> Roster:
    look = army_look(army_list.units)
    return Roster(
        name=army_list.title,
        game=TITLE,
        notes=army_list.notes,
        emblem=army_list.emblem or look.emblem,
        colour=army_list.colour or look.colour,
        limit=None,
        cards=cards,
        meters=tuple(_heading(category, share) for category, share in SHARES.items()),
        house_rules=house_rules(cards, army_list.lift_caps),
        tally=plural("%(count)s troop type", "%(count)s troop types", len(cards)),
        footnote=joined(" ", [_HOW_TO_READ, CREDIT]),
        is_list=True,
        inventions=_inventions(army_list, catalogue),
    )


def _inventions(army_list: ListDesign, catalogue: Catalogue) -> tuple[Term, ...]:
    """A retired one is left out, unless a troop type still has it."""
    in_use = used_by(army_list.units, army_list.inventions)
    shown = {key for key, invention in army_list.inventions.items() if key in in_use or not invention.retired}
    return invention_terms((entry for entry in invented_entries(catalogue) if entry.key in shown), catalogue)


def _heading(category: str, share: Share) -> Meter:
    """A list spends no points, so its meters only state the rule."""
    if share.is_minimum:
        rule = Message("at least %(percent)s%% of an army", percent=share.percent)
    else:
        rule = Message("at most %(percent)s%% of an army", percent=share.percent)
    return Meter(category, share.label, points=None, rule=rule, status="", ok=True, fill=None)


def moved(unit: Design, origin: Origin, catalogue: Catalogue) -> Design:
    """The unit as one of this troop type, with the same upgrades. One no longer offered stays, as a departure."""
    assert unit.from_list
    old = Menu(unit.from_list.troop_type, catalogue)
    taken = [upgrade for upgrade in old.offers() if old.has(unit, upgrade)]
    for upgrade in taken:
        unit = old.drop(unit, upgrade)

    unit = merged_unit(unit, old.troop, origin)
    new = Menu(origin.troop_type, catalogue)
    for upgrade in taken:
        if new.fits(upgrade):
            unit = new.take(unit, upgrade)
    return unit.changed()
