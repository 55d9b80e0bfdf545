"""Puts the designer's regions together for one unit."""

from typing import NamedTuple

from armybuilder.games.legions.designer import magic, profile, rows
from armybuilder.games.legions.designer.bill import bill_for
from armybuilder.games.legions.designer.offers import offer_regions
from armybuilder.games.legions.designer.upgrades import upgrade_regions
from armybuilder.games.regions import Region
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import ArmyDesign, Design, ListDesign
from rules.engine.legions.options import OptionPricer
from rules.engine.legions.stand import build_stand
from rules.engine.messages import Text
from rules.engine.roster import Roster


class BaseWidth(NamedTuple):
    own: int | None
    usual: int
    target_size: Text  # only a character's is shown


def designer_regions(army: ArmyDesign | ListDesign, index: int, roster: Roster, catalogue: Catalogue) -> list[Region]:
    design = army.units[index]
    card = roster.cards[index]
    stand = build_stand(design, catalogue, army.lift_caps)
    pricer = OptionPricer(stand)
    chip_rows = {
        "mount": rows.mount_row(pricer),
        "armour": rows.armour_row(pricer),
        "barding": rows.barding_row(pricer),
        "melee": rows.melee_row(pricer),
        "missile": rows.missile_row(pricer),
        "machine": rows.machine_row(pricer),
        "traits": rows.trait_row(pricer),
        "items": rows.item_row(pricer),
    }
    base_width = BaseWidth(
        own=design.base_width,
        usual=design.usual_base_width,
        target_size=stand.target_size if design.kind == "character" else "",
    )
    return [
        Region("troops", "games/legions/regions/troops.html", profile.troops(pricer)),
        Region("stats", "games/legions/regions/stats.html", profile.stat_boxes(pricer)),
        *(Region(name, "builder/regions/chip_row.html", row) for name, row in chip_rows.items()),
        Region("mage", "games/legions/regions/mage.html", magic.mage_rows(pricer)),
        Region("base", "games/legions/regions/base.html", base_width),
        Region("bill", "games/legions/regions/bill.html", bill_for(stand, card)),
        *offer_regions(pricer),
        *upgrade_regions(pricer, card),
    ]


def form_context(design: Design, catalogue: Catalogue) -> dict[str, object]:
    """For the parts of the form that no save redraws."""
    return {
        "scrolls": [magic.scroll_value(scroll.realm, scroll.level) for scroll in design.scrolls],
        "scroll_menu": magic.scroll_menu(design, catalogue),
    }
