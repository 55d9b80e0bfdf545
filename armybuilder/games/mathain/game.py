from collections.abc import Iterable
from functools import partial
from typing import Any

from armybuilder.games.chips import Chip, ChipRow
from armybuilder.games.fields import (
    Field,
    Fields,
    FormValues,
    common_army_fields,
    common_unit_fields,
)
from armybuilder.games.game import Game
from armybuilder.games.regions import Region
from armybuilder.games.side_pane import side_pane
from armybuilder.games.tables import Row, Table, reminders
from rules.catalogue import mathain_at
from rules.engine import mathain
from rules.engine.documents import Settings
from rules.engine.files import MAX_FAULTS
from rules.engine.mathain import Army, ArmySettings, Catalogue, Entry, Troop, Unit
from rules.engine.messages import Text
from rules.engine.roster import Card, Roster
from rules.engine.text import matched, signed


def _known(key: str, entries: Iterable[str]) -> str:
    if key not in entries:
        raise ValueError("is not one that is on offer. Reload the page")
    return key


def _faction(catalogue: Catalogue, army: Settings, values: FormValues) -> Settings:
    return army.changed(faction=_known(values.text("faction"), catalogue.factions))


def _troop(catalogue: Catalogue, unit: Unit, values: FormValues) -> Unit:
    """An option goes with the troop that offered it."""
    troop = catalogue.troops[_known(values.text("troop"), catalogue.troops)]
    return unit.changed(troop=troop.key, options=[key for key in unit.options if key in troop.options])


def _options(catalogue: Catalogue, unit: Unit, values: FormValues) -> Unit:
    offered = catalogue.troops[unit.troop].options
    return unit.changed(options=[key for key in values.ticked("options", unit.options) if key in offered])


def _unit_fields(catalogue: Catalogue) -> Fields[Unit]:
    own = {
        "troop": Field("the troop", partial(_troop, catalogue)),
        "options": Field("the options", partial(_options, catalogue)),
    }
    return {**common_unit_fields(), **own}


def _blank(army: Army, category: str, catalogue: Catalogue) -> Unit:
    troops = catalogue.troops.values()
    return Unit(troop=min(troops, key=lambda t: (t.faction != army.faction, t.category != category, t.retired)).key)


def _line(troop: Troop) -> str:
    return f"Move {troop.move} cm, attacks {troop.attacks}, defence {troop.defence}, strength {troop.strength}."


def _regions(army: Army, index: int, roster: Roster, catalogue: Catalogue) -> list[Region]:
    unit = army.units[index]
    troops = [
        t for t in catalogue.troops.values() if (t.faction == army.faction and not t.retired) or t.key == unit.troop
    ]
    menu = [(t, _line(t), t.key == unit.troop) for t in troops if t.category == roster.cards[index].category]
    offered = [catalogue.options[key] for key in dict.fromkeys([*catalogue.troops[unit.troop].options, *unit.options])]
    chips = [
        Chip(
            "options",
            o.key,
            o.name,
            o.key in unit.options,
            signed(o.points),
            tip=f"Move {o.move} cm." if o.move else o.summary,
        )
        for o in offered
        if not o.retired or o.key in unit.options
    ]
    options = ChipRow(chips, "" if chips else "This troop has none.")
    return [
        Region("troops", "games/mathain/regions/troops.html", menu),
        Region("options", "builder/regions/chip_row.html", options),
        *side_pane(army, index, roster, catalogue),
    ]


def _from_file(document: dict[str, Any], catalogue: Catalogue) -> tuple[dict[str, Any], list[Text]]:
    faults: list[Text] = []

    def key_of(name: Any, entries: Iterable[Entry], noun: str, place: str) -> Any:
        keys = {spelling: entry.key for entry in entries for spelling in (*entry.former_names, entry.name)}
        try:
            return keys[matched(name, keys, noun)] if isinstance(name, str) and len(faults) <= MAX_FAULTS else name
        except ValueError as error:
            faults.append(f"{place}: {error}")
            return name

    def unit(given: dict[str, Any], place: str) -> dict[str, Any]:
        fields = dict(given)
        own = (
            key_of(fields.pop("faction"), catalogue.factions.values(), "faction", f"{place}.faction")
            if "faction" in fields
            else faction
        )
        troops = [troop for troop in catalogue.troops.values() if troop.faction == own]
        if troops and "troop" in fields:
            fields["troop"] = key_of(fields["troop"], troops, f"{catalogue.factions[own].name} troop", f"{place}.troop")
        elif "troop" in fields and not faults:
            faults.append(f"{place}.troop: its faction has no troops.")
        troop = next((troop for troop in troops if troop.key == fields.get("troop")), None)
        if troop and isinstance(names := fields.get("options"), list):
            offered = [catalogue.options[key] for key in troop.options]
            fields["options"] = [
                key_of(n, offered, f"{troop.name} option", f"{place}.options[{i}]") for i, n in enumerate(names)
            ]
        return fields

    faction = (
        key_of(document["faction"], catalogue.factions.values(), "faction", "faction")
        if "faction" in document
        else ArmySettings().faction
    )
    if isinstance(units := document.get("units"), list):
        document = {
            **document,
            "units": [unit(u, f"units[{i}]") if isinstance(u, dict) else u for i, u in enumerate(units)],
        }
    return {**document, "faction": faction}, faults


def _to_file(army: Army, catalogue: Catalogue) -> dict[str, Any]:
    def named(unit: Unit) -> dict[str, Any]:
        troop = catalogue.troops[unit.troop]
        stray = {"faction": catalogue.factions[troop.faction].name} if troop.faction != army.faction else {}
        return {
            **unit.model_dump(),
            "troop": troop.name,
            "options": [catalogue.options[key].name for key in unit.options],
            **stray,
        }

    return {
        **army.model_dump(),
        "faction": catalogue.factions[army.faction].name,
        "units": list(map(named, army.units)),
    }


def _reference(catalogue: Catalogue) -> list[Table]:
    def row(troop: Troop) -> Row:
        options = [f"{catalogue.options[key].name} {signed(catalogue.options[key].points)}." for key in troop.options]
        cells = (troop.move, troop.attacks, troop.defence, troop.strength, troop.points)
        return Row("", troop.name, cells, " ".join([f"{troop.category.capitalize()}.", troop.summary, *options]))

    factions = [
        Table(
            faction.name,
            ("Move", "Attacks", "Defence", "Strength", "Points"),
            [row(troop) for troop in catalogue.troops.values() if troop.faction == faction.key and not troop.retired],
            f"Commanders for each full 250 points: at least {faction.commanders}. For each commander: at least 2 "
            f"infantry, and at most {faction.cavalry} cavalry and {faction.special} special.",
        )
        for faction in catalogue.factions.values()
        if not faction.retired
    ]
    options = {
        o.name: f"{signed(o.points)} points. {f'Move {o.move} cm.' if o.move else ''} {o.summary}"
        for o in catalogue.options.values()
    }
    rulings = {
        "Commanders": "Part of a 250 does not count, but every army counts at least one 250. "
        "With no limit it is of the "
        "points spent. Everything listed as a commander counts as one, Merlin too.",
        "Limits": "They count units, copies included, and are pooled over the whole army.",
        "Forest Horse Archers": "They are priced as if they shot, but are given no range. We show them as printed.",
    }
    return [
        *factions,
        reminders("Options", options.items()),
        reminders("At the table", mathain.RULES.items()),
        reminders("Our rulings", rulings.items()),
    ]


class Mathain(Game[Army, Unit, Catalogue]):
    title = mathain.TITLE
    settings_model = ArmySettings
    unit_model = Unit
    army_model = Army
    templates = "games/mathain"
    holds = (
        "An untitled free game that Frecus values to a forum, which we call after its first faction. "
        "Muster holds its "
        "three factions, with every troop and price. Distances are in cm."
    )
    supply = "You need only the rules of play, and to agree on a range for Forest Horse Archers."

    def catalogue(self, revision: str | None) -> Catalogue:
        return mathain_at(revision)

    def card(self, unit: Unit, army: Army, catalogue: Catalogue) -> Card:
        return mathain.card(unit, army, catalogue)

    def roster(self, army: Army, cards: tuple[Card, ...], catalogue: Catalogue) -> Roster:
        return mathain.roster(army, cards, catalogue)

    def from_file(self, document: dict[str, object], catalogue: Catalogue) -> tuple[dict[str, object], list[Text]]:
        return _from_file(document, catalogue)

    def to_file(self, army: Army, catalogue: Catalogue) -> dict[str, object]:
        return _to_file(army, catalogue)

    def settings_fields(self, catalogue: Catalogue) -> Fields[Settings]:
        return {**common_army_fields(), "faction": Field("the faction", partial(_faction, catalogue))}

    def unit_fields(self, catalogue: Catalogue) -> Fields[Unit]:
        return _unit_fields(catalogue)

    def blank_unit(self, army: Army, category: str, catalogue: Catalogue) -> Unit:
        return _blank(army, category, catalogue)

    def regions(self, army: Army, index: int, roster: Roster, catalogue: Catalogue) -> list[Region]:
        return _regions(army, index, roster, catalogue)

    def reference_tables(self, catalogue: Catalogue) -> list[Table]:
        return _reference(catalogue)
