"""Puts the designer's regions together for one unit."""

from typing import Any, NamedTuple

from armybuilder.games.chips import ChipRow
from armybuilder.games.legions.designer import profile, rows
from armybuilder.games.legions.designer.chips import on_offer
from armybuilder.games.legions.designer.offers import offer_regions
from armybuilder.games.legions.designer.upgrades import upgrade_regions
from armybuilder.games.regions import Region
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import ArmyDesign, Design, ListDesign
from rules.engine.legions.options import OptionPricer
from rules.engine.legions.pricing import SCROLL_PRICE, Charge, carried_bill, stand_bill, stand_price
from rules.engine.legions.rulings import RULINGS
from rules.engine.legions.stand import Stand, build_stand
from rules.engine.messages import Text
from rules.engine.roster import Card, Problem, Roster
from rules.engine.text import counted


class BillLine(NamedTuple):
    label: str
    points: int
    bar: int
    rulings: tuple[tuple[str, str], ...]


class Bill(NamedTuple):
    category: str
    stands: int
    per_stand: int
    points: int
    price_note: Text
    copies: int
    total: int
    lines: list[BillLine]
    carried: list[BillLine]
    endurance: str
    problems: tuple[Problem, ...]
    advice: tuple[Problem, ...]


class Base(NamedTuple):
    width: int | None
    usual: int
    target_size: str


def designer_regions(army: ArmyDesign | ListDesign, index: int, roster: Roster, catalogue: Catalogue) -> list[Region]:
    card = roster.cards[index]
    stand = build_stand(army.units[index], catalogue, army.lift_caps)
    design, pricer = stand.design, OptionPricer(stand)
    chip_rows = {
        "mount": rows.mount_row(pricer),
        "armour": ChipRow(rows.armour_chips(pricer, "body") + rows.armour_chips(pricer, "shield")),
        "barding": ChipRow(rows.armour_chips(pricer, "barding")),
        "melee": rows.weapon_row(pricer, catalogue.melee_weapons.values()),
        "missile": rows.weapon_row(pricer, catalogue.missile_weapons.values(), True, ", missile skill included"),
        "machine": rows.weapon_row(pricer, catalogue.war_machines.values(), folded=True),
        "traits": rows.trait_row(pricer),
        "items": rows.item_row(pricer),
    }
    size = stand.target_size if design.kind == "character" else ""
    return [
        Region("troops", "games/legions/regions/troops.html", profile.troops(pricer)),
        Region("stats", "games/legions/regions/stats.html", profile.stat_boxes(pricer)),
        *(Region(name, "builder/regions/chip_row.html", row) for name, row in chip_rows.items()),
        Region("mage", "games/legions/regions/mage.html", rows.mage_view(pricer)),
        Region("base", "games/legions/regions/base.html", Base(design.base_width, design.usual_base_width, size)),
        Region("bill", "games/legions/regions/bill.html", _bill(stand, card)),
        *offer_regions(pricer),
        *upgrade_regions(pricer, card),
    ]


def _bill(stand: Stand, card: Card) -> Bill:
    charges, carried = stand_bill(stand), carried_bill(stand)
    dearest = max(1, *(charge.points for charge in [*charges, *carried]))

    def line(charge: Charge) -> BillLine:
        rulings = tuple((key, str(RULINGS[key].title)) for key in charge.rulings)
        return BillLine(str(charge.label), charge.points, round(100 * charge.points / dearest), rulings)

    steadiness = "never Unsteady" if stand.unsteady_at is None else f"Unsteady at {stand.unsteady_at}"
    return Bill(
        category=card.category,
        stands=card.pieces,
        per_stand=stand_price(stand),
        points=card.points,
        price_note=card.price_note,
        copies=card.copies,
        total=card.total,
        lines=[line(charge) for charge in charges],
        carried=[line(charge) for charge in carried],
        endurance=f"{counted(stand.total_wounds, 'wound')}, {steadiness}",
        problems=card.problems,
        advice=card.advice,
    )


def form_context(design: Design, catalogue: Catalogue) -> dict[str, Any]:
    scrolls = [f"{scroll.realm}:{scroll.level}" for scroll in design.scrolls]
    return {"scrolls": scrolls, "scroll_menu": _scroll_menu(design, catalogue)}


def _scroll_menu(design: Design, catalogue: Catalogue) -> list[tuple[str, list[tuple[str, str]]]]:
    """Each realm's name, with the value and label of its five scrolls."""

    def option(realm: str, level: int) -> tuple[str, str]:
        spells = " or ".join(spell.name for spell in catalogue.spells_of(realm, level))
        return f"{realm}:{level}", f"{catalogue.realms[realm].name} {level}: {spells} (+{SCROLL_PRICE * level})"

    realms = on_offer(catalogue.realms.values(), (scroll.realm for scroll in design.scrolls))
    return [(realm.name, [option(realm.key, level) for level in range(1, 6)]) for realm in realms]
