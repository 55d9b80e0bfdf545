from collections.abc import Iterable
from functools import partial
from typing import Any

from django.http import QueryDict

from armybuilder.designer.chips import Chip, ChipRow
from armybuilder.editing import COPIES, NAME_AND_NOTES, POINTS_LIMIT, Fields, ticked
from armybuilder.game import Game, Json
from armybuilder.other_games.common import reminders, side_pane
from armybuilder.reference import Row, Table
from armybuilder.regions import Region
from rules import mathain
from rules.catalogue import mathain_at
from rules.files import MAX_FAULTS
from rules.mathain import Army, ArmySettings, Catalogue, Entry, Troop, Unit
from rules.roster import Roster
from rules.text import matched, signed


def _known(key: str, entries: Iterable[str]) -> str:
    if key not in entries:
        raise ValueError("is not one that is on offer. Reload the page")
    return key


def _faction(catalogue: Catalogue, army: ArmySettings, posted: QueryDict) -> ArmySettings:
    return army.changed(faction=_known(posted.get("faction", ""), catalogue.factions))


def _troop(catalogue: Catalogue, unit: Unit, posted: QueryDict) -> Unit:
    """An option goes with the troop that offered it."""
    troop = catalogue.troops[_known(posted.get("troop", ""), catalogue.troops)]
    return unit.changed(troop=troop.key, options=[key for key in unit.options if key in troop.options])


def _options(catalogue: Catalogue, unit: Unit, posted: QueryDict) -> Unit:
    offered = catalogue.troops[unit.troop].options
    return unit.changed(options=[key for key in ticked(unit.options, posted, "options") if key in offered])


def _unit_fields(catalogue: Catalogue) -> Fields[Unit]:
    own = {"troop": ("the troop", partial(_troop, catalogue)), "options": ("the options", partial(_options, catalogue))}
    return {**NAME_AND_NOTES, **COPIES, **own}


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
        Region("troops", "mathain_troops", menu),
        Region("options", "chip_row", options),
        *side_pane(army, index, roster, catalogue),
    ]


def _from_file(document: Json, catalogue: Catalogue) -> tuple[Json, list[str]]:
    faults: list[str] = []

    def key_of(name: Any, entries: Iterable[Entry], noun: str, place: str) -> Any:
        keys = {spelling: entry.key for entry in entries for spelling in (*entry.former_names, entry.name)}
        try:
            return keys[matched(name, keys, noun)] if isinstance(name, str) and len(faults) <= MAX_FAULTS else name
        except ValueError as error:
            faults.append(f"{place}: {error}")
            return name

    def unit(given: Json, place: str) -> Json:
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


def _to_file(army: Army, catalogue: Catalogue) -> Json:
    def named(unit: Unit) -> Json:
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
        reminders("Options", options),
        reminders("At the table", mathain.RULES),
        reminders("Our rulings", rulings),
    ]


GAME = Game(
    title=mathain.TITLE,
    settings=ArmySettings,
    army=Army,
    unit=Unit,
    card=mathain.card,
    roster=mathain.roster,
    catalogue=mathain_at,
    from_file=_from_file,
    to_file=_to_file,
    templates="mathain",
    settings_fields=lambda catalogue: {
        **NAME_AND_NOTES,
        **POINTS_LIMIT,
        "faction": ("the faction", partial(_faction, catalogue)),
    },
    unit_fields=_unit_fields,
    blank=_blank,
    regions=_regions,
    holds="An untitled free game that Frecus posted to a forum, which we call after its first faction. "
    "Muster holds its "
    "three factions, with every troop and price. Distances are in cm.",
    supply="You need only the rules of play, and to agree on a range for Forest Horse Archers.",
    reference=_reference,
)
