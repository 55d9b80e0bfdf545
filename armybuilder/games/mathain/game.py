"""Mathain in the registry."""

from collections.abc import Sequence

from armybuilder.games.controls import Group
from armybuilder.games.fields import Fields
from armybuilder.games.game import Game
from armybuilder.games.mathain import army_file, fields, reference
from armybuilder.games.mathain.sections import sections, settings_controls
from armybuilder.games.tables import Table
from armybuilder.games.unit_form import OpenUnit, Remembered, UnitForm
from rules.catalogue import mathain_at
from rules.engine import mathain
from rules.engine.documents import Settings
from rules.engine.entry_rows import EntryRows, FrozenEntry, overlaid
from rules.engine.mathain import Army, ArmySettings, Catalogue, Troop, Unit
from rules.engine.messages import Message, Text
from rules.engine.roster import Card, Roster


class Mathain(Game[Army, Unit, Catalogue]):
    title = mathain.TITLE
    settings_model = ArmySettings
    unit_model = Unit
    army_model = Army
    templates = "games/mathain"

    holds = Message(
        "An untitled free game that Frecus posted to a forum, which we call after its first faction. "
        "Muster holds its three factions, with every troop and price. Distances are in cm."
    )
    supply = Message("You need only the rules of play, and to agree on a range for Forest Horse Archers.")

    def catalogue(self, revision: str | None) -> Catalogue:
        return mathain_at(revision)

    def card(self, unit: Unit, army: Army, catalogue: Catalogue) -> Card:
        return mathain.card(unit, army, catalogue)

    def roster(self, army: Army, cards: tuple[Card, ...], catalogue: Catalogue) -> Roster:
        return mathain.roster(army, cards, catalogue)

    def from_file(self, document: dict[str, object], catalogue: Catalogue) -> tuple[dict[str, object], list[Text]]:
        return army_file.with_keys(document, catalogue)

    def to_file(self, army: Army, catalogue: Catalogue) -> dict[str, object]:
        return army_file.with_names(army, catalogue)

    def entries_in_play(self, army: Army, catalogue: Catalogue) -> Sequence[tuple[str, FrozenEntry]]:
        chosen = {("factions", army.faction), *(reference for unit in army.units for reference in unit.chosen())}
        return [(section, getattr(catalogue, section)[key]) for section, key in sorted(chosen)]

    def entries_used(self, army: Army, catalogue: Catalogue) -> EntryRows:
        return mathain.entries_used_by(army, catalogue)

    def catalogue_with(self, entries: EntryRows) -> Catalogue:
        return mathain.freeze(overlaid(mathain.shipped_rows(), entries))

    def settings_fields(self, catalogue: Catalogue) -> Fields[Settings]:
        return fields.settings_fields(catalogue)

    def blank_unit(self, army: Army, category: str, catalogue: Catalogue) -> Unit:
        """The faction's first troop of that category. An admin's own faction may have none, so the nearest will do."""

        def mismatches(troop: Troop) -> tuple[bool, bool, bool]:
            return troop.faction != army.faction, troop.category != category, troop.retired

        return Unit(troop=min(catalogue.troops.values(), key=mismatches).key)

    def settings_controls(self, army: Army, catalogue: Catalogue) -> list[Group]:
        return settings_controls(army, catalogue)

    def unit_fields(self, catalogue: Catalogue, remembered: Remembered) -> Fields[Unit]:
        return fields.unit_fields(catalogue)

    def unit_form(self, unit: OpenUnit[Army, Unit], catalogue: Catalogue) -> UnitForm:
        return UnitForm(sections(unit, catalogue))

    def reference_tables(self, catalogue: Catalogue) -> list[Table]:
        return reference.tables(catalogue)
