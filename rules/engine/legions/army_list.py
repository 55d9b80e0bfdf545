"""An army list (pp. 52, 53) as a Roster, and the steps from a troop type to a unit and back."""

from dataclasses import replace

from rules.engine.legions.army import CREDIT, TITLE, house_rules
from rules.engine.legions.cards import unit_card
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.departures import size_text
from rules.engine.legions.design import Design, ListSettings, Origin, TroopType
from rules.engine.legions.entries import Weapon
from rules.engine.legions.limits import SHARES
from rules.engine.legions.options import OptionPricer, PriceChange
from rules.engine.legions.pricing import MANA_PRICE, SCROLL_PRICE
from rules.engine.legions.stand import build_stand
from rules.engine.legions.upgrades import Menu, Upgrade
from rules.engine.roster import Card, Meter, Problem, Roster, Term
from rules.engine.text import counted, signed


def price_troop_type(troop: TroopType, settings: ListSettings, catalogue: Catalogue) -> Card:
    stand = build_stand(troop, catalogue, settings.lift_caps)
    card, menu, pricer = unit_card(stand), Menu(troop, catalogue), OptionPricer(stand)
    effects = {upgrade: pricer.price_change_to(menu.take(troop, upgrade)) for upgrade in menu.offers()}
    lines = [f"{menu.long_label(u)} {upgrade_price(u, effect, troop.stands)}" for u, effect in effects.items()]
    if troop.mage:
        lines += [f"Mana +{MANA_PRICE} each"] * troop.upgrades.mana
        lines += [f"Scrolls +{SCROLL_PRICE} a level"] * troop.upgrades.scrolls
    advice = [
        Problem(
            "upgrade-not-legal", f"{menu.label(upgrade)} is not legal by itself. {next(iter(effect.breaches.values()))}"
        )
        for upgrade, effect in effects.items()
        if effect.breaches
    ]
    return replace(
        card,
        subtitle=str(card.subtitle).replace(f", {troop.stands} stands", f", {size_text(troop)}"),
        details=(*card.details, Term("Upgrades", ", ".join(lines))) if lines else card.details,
        advice=(*card.advice, *advice),
        glossary=tuple(dict.fromkeys([*card.glossary, *_explained(menu)])),
        tracks=(),
        spells=(),
    )


def _explained(menu: Menu) -> list[Term]:
    entries = filter(None, map(menu.entry, menu.offers()))
    texts = ((entry, entry.reminder if isinstance(entry, Weapon) else entry.summary) for entry in entries)
    return [Term(entry.name, text) for entry, text in texts if text]


def upgrade_price(upgrade: Upgrade, effect: PriceChange, stands: int) -> str:
    """For each stand, unless it says otherwise."""
    for_unit = stands > 1 and (upgrade.field == "stands" or effect.per_unit != effect.per_stand * stands)
    points = effect.per_unit if for_unit or stands == 1 else effect.per_stand
    return (signed(points) + " a unit" * for_unit) if points else "free"


def list_roster(settings: ListSettings, cards: tuple[Card, ...], catalogue: Catalogue) -> Roster:
    rules = {key: f"at {'least' if s.is_minimum else 'most'} {s.percent}% of an army" for key, s in SHARES.items()}
    return Roster(
        name=settings.title,
        game=TITLE,
        notes=settings.notes,
        limit=None,
        cards=cards,
        meters=tuple(Meter(key, share.label, None, rules[key], "", True, None) for key, share in SHARES.items()),
        house_rules=house_rules(cards, settings.lift_caps),
        tally=counted(len(cards), "troop type"),
        footnote=f"Each upgrade is priced alone, for one stand. Two that raise one stat cost more together. {CREDIT}",
        is_list=True,
    )


def _choices(design: Design) -> dict[str, object]:
    return {field: getattr(design, field) for field in Design.model_fields if field not in ("copies", "from_list")}


def enlist(troop: TroopType, list_name: str, starter: bool, catalogue: Catalogue) -> Design:
    """A unit of this troop type. The description stays in the list: a unit's notes are its player's."""
    troop = troop.changed(name=build_stand(troop, catalogue).name, notes="")
    origin = Origin(list=list_name, starter=starter, troop_type=troop)
    return Design.model_validate({**_choices(troop), "from_list": origin})


def as_troop_type(design: Design) -> TroopType:
    """A unit that came from a list keeps that list's upgrades."""
    began_as = design.from_list and design.from_list.troop_type
    offered = {"sizes": began_as.sizes, "upgrades": began_as.upgrades} if began_as else {}
    return TroopType.model_validate({**_choices(design), **offered})
