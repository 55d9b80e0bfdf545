"""Marks each option that the army's rule pack forbids in itself, whatever else the unit has chosen.

What is forbidden only in its effect, such as armour that takes Protection past a limit, is found by pricing it.
"""

from armybuilder.games.controls import Control, Note, Option, Section, Stepper
from armybuilder.games.legions.designer.fields import ARMOUR_SLOTS
from armybuilder.games.legions.designer.pricing import BRIEFLY, Designer
from armybuilder.games.legions.designer.upgrades import upgrades_of
from rules.engine.legions.bans import Held, held_by, is_banned
from rules.engine.legions.design import OFFERED
from rules.engine.legions.upgrades import Menu, Upgrade
from rules.engine.messages import Message, Text
from rules.engine.packs import RulePack

# The group of the catalogue that each field's keys are of.
GROUP_OF_FIELD = {
    "race": "races",
    "mount": "mounts",
    **{f"armour.{slot}": "armour" for slot in ARMOUR_SLOTS},
    "weapons": "weapons",
    "traits": "grades",
    "items": "items",
    "potions": "items",
    "mage.realms": "realms",
}


def with_pack_marks(sections: list[Section], designer: Designer) -> list[Section]:
    pack = designer.stand.pack
    if pack is None:
        return sections
    marker = _Marker(designer, pack)
    return [marker.section(section) for section in sections]


class _Marker:
    def __init__(self, designer: Designer, pack: RulePack) -> None:
        self.pack = pack
        self.catalogue = designer.catalogue
        self.is_a_mage = designer.design.mage is not None
        self.held = {(held.group, held.key) for held in held_by(designer.stand)}
        origin = designer.design.from_list
        self.upgrades = upgrades_of(Menu(origin.troop_type, self.catalogue)) if origin else {}

    def section(self, section: Section) -> Section:
        groups = [group._replace(controls=[self._marked(each) for each in group.controls]) for group in section.groups]
        return section._replace(groups=groups)

    def _marked(self, control: Control) -> Control:
        if not isinstance(control, Option | Stepper) or not control.key:
            return control
        is_held = control.chosen if isinstance(control, Option) else control.value > 0
        if control.field == "mage.realms" and not self.is_a_mage:
            is_held = False  # it is only remembered
        objection = self._objection(control.field, control.key, is_held)
        if not objection:
            return control
        return control._replace(note=Note(objection, "problem" if is_held else "warning"))

    def _objection(self, field: str, key: str, is_held: bool) -> Text:
        if field == "upgrade":
            return self._to_upgrade(self.upgrades[key], is_held)
        if field == "mage.level":
            return self._to_level(int(key))
        if field == "scrolls":
            realm, _colon, _level = key.rpartition(":")
            return self._to_entry("realms", realm, is_held)
        if field in GROUP_OF_FIELD:
            return self._to_entry(GROUP_OF_FIELD[field], key, is_held)
        return ""

    def _to_upgrade(self, upgrade: Upgrade, is_held: bool) -> Text:
        if upgrade.field == "mage_level":
            return self._to_level(upgrade.amount)
        if upgrade.field in OFFERED:
            return self._to_entry(OFFERED[upgrade.field], upgrade.key, is_held)
        return ""

    def _to_level(self, level: int) -> Text:
        most = self.pack.max_mage_level
        if most == 0:
            return Message("The rule pack allows no mages.")
        return BRIEFLY["mage-level"] if most is not None and level > most else ""

    def _to_entry(self, group: str, key: str, is_held: bool) -> Text:
        choice = Held.of(group, key, self.catalogue)
        if is_banned(choice, self.pack):
            return Message("Banned by the rule pack.")
        if choice.entry.invented and not self.pack.homebrew:
            return BRIEFLY["homebrew"]
        for trait in choice.brings(self.catalogue) if self.pack.banned else ():
            # A unit that also has another level of the trait may not have this one.
            counts = not is_held or (trait.group, trait.key) in self.held
            if counts and is_banned(trait, self.pack):
                return Message("Brings %(trait)s, which is banned.", trait=trait.name)
        return ""
