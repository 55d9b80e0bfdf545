"""Puts the designer's sections together for one unit."""

from armybuilder.games.book_game import limit_section
from armybuilder.games.legions.designer import gear, magic, profile, traits
from armybuilder.games.legions.designer.bill import bill_for
from armybuilder.games.legions.designer.inventing import with_inventing
from armybuilder.games.legions.designer.offers import offers_section
from armybuilder.games.legions.designer.pack_marks import with_pack_marks
from armybuilder.games.legions.designer.pricing import Designer
from armybuilder.games.legions.designer.upgrades import upgrades_section
from armybuilder.games.unit_form import OpenUnit, UnitForm
from rules.engine.legions.army import stand_in
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import ArmyDesign, Design, ListDesign, TroopType
from rules.engine.legions.pack_limits import dearest_allowed


def designer_form(unit: OpenUnit[ArmyDesign | ListDesign, Design], catalogue: Catalogue) -> UnitForm:
    design = unit.design
    stand = stand_in(unit.army, design, catalogue)
    designer = Designer(stand, unit.card, unit.remembered, _dearest(unit.army))
    sections = [
        profile.race_section(designer),
        profile.stats_section(designer),
        gear.weapons_section(designer),
        gear.armour_section(designer),
        gear.mount_section(designer),
        traits.traits_section(designer, unit.row_ids["extras"]),
        magic.magic_section(designer),
        gear.items_section(designer),
        profile.size_section(designer),
    ]
    if design.from_list:
        sections.insert(0, upgrades_section(designer, design.from_list.troop_type))
    if isinstance(design, TroopType):
        sections += [offers_section(designer, design), limit_section(design)]
    sections = [with_inventing(section, designer, unit) for section in with_pack_marks(sections, designer)]
    bill = bill_for(stand)
    return UnitForm(sections, bill.per_stand, bill_template="games/legions/bill.html", bill=bill)


def _dearest(army: ArmyDesign | ListDesign) -> int | None:
    return dearest_allowed(army.rule_pack, army.limit_in_force) if isinstance(army, ArmyDesign) else None
