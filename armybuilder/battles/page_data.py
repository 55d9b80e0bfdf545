"""What a battle's page is handed, as JSON: the rules, each side, and the taps that its player may see."""

from dataclasses import fields, is_dataclass
from functools import lru_cache

from django.templatetags.static import static
from django.utils.translation import gettext

from armybuilder.battles import services
from armybuilder.battles.loading import StoredSide, side_of
from armybuilder.sharing.snapshots import Snapshot, choices_in
from rules.engine.documents import MAX_NAME, MAX_POINTS_LIMIT
from rules.engine.legions.army import stands_of
from rules.engine.legions.catalogue import Catalogue, book
from rules.engine.legions.looks import unit_icon
from rules.engine.legions.play import log, modifiers, phases, state, taps, terrain, victory
from rules.engine.legions.play.profiles import profile_of, spells_used_by
from rules.engine.legions.play.spells import spell_rule
from rules.engine.legions.printed_stands import stand_from_card
from rules.engine.legions.stand import Stand
from rules.engine.legions.stats import STATS
from rules.engine.messages import Joined, Message
from rules.engine.roster import Card, Roster
from rules.engine.shipped_notes import as_read

TYPED_IN_ICON = "crossed-swords"


def as_json(value: object) -> object:
    """With each message in its reader's language."""
    if isinstance(value, Message | Joined):
        return str(value)
    if is_dataclass(value):
        return {field.name: as_json(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, dict):
        return {key: as_json(part) for key, part in value.items()}
    if isinstance(value, tuple | list | frozenset | range):
        return [as_json(part) for part in value]
    return value


@lru_cache
def rules_data(language: str) -> object:
    """The same for every battle. `language` must be the active one."""
    catalogue = book()
    return as_json(
        {
            "phases": [{"key": phase.value, "label": phase.label, "steps": phase.steps} for phase in phases.Phase],
            "last_turn": phases.LAST_TURN,
            "ends_on": phases.ENDS_ON,
            "initiative_cards": phases.INITIATIVE_CARDS,
            "stat_cap": STATS["might"].cap,
            "melee_inferences": modifiers.MELEE_INFERENCES,
            "shooting_inferences": modifiers.SHOOTING_INFERENCES,
            "modifiers": modifiers.GENERAL_MODIFIERS,
            "tests": modifiers.LEADERSHIP_TESTS,
            # For an enemy whose mages Muster does not know.
            "spells": {key: spell_rule(one, catalogue.realms[one.realm].name) for key, one in catalogue.spells.items()},
            "has_a_feature_on": terrain.HAS_A_FEATURE_ON,
            "terrain": terrain.TERRAIN,
            "terrain_details": terrain.DETAILS,
            "quarters": victory.QUARTERS,
            "results": {result.value: result.label for result in victory.Result},
            "typed_in_icon": _icon_address(TYPED_IN_ICON),
            "unnamed_enemy": gettext("Enemy unit %(number)s"),
            "most": {
                "tap_bytes": services.MAX_TAP_BYTES,
                "taps": services.MAX_TAPS,
                "undo_reach": log.UNDO_REACH,
                "units": state.MAX_UNITS,
                "objectives": state.MAX_OBJECTIVES,
                "markers": state.MAX_MARKERS,
                "wounds": taps.MOST_WOUNDS,
                "dice": taps.MOST_DICE,
                "in_a_fight": taps.MOST_IN_A_FIGHT,
                "name": MAX_NAME,
                "points": MAX_POINTS_LIMIT,
            },
        }
    )


def side_data(stored: StoredSide) -> object:
    side = side_of(stored)
    data: dict[str, object] = {"name": side.name, "points": side.points, "is_typed_in": side.roster is None}
    if "roster" in stored and side.roster:
        stands = _stands(stored, side.roster)
        data |= {
            "colour": side.roster.colour,
            "cards": [_card_data(card, stand) for card, stand in zip(side.roster.cards, stands, strict=True)],
            "card_places": side.card_places(),
            "pieces": list(side.pieces(state.OWN)),  # the page gives them their side
            "spells": {key: rule for stand in stands for key, rule in spells_used_by(stand).items()},
        }
    return as_json(data)


def _stands(snapshot: Snapshot, roster: Roster) -> list[Stand]:
    choices = choices_in(snapshot)
    if choices is None:
        return [stand_from_card(card, book()) for card in roster.cards]
    assert isinstance(choices.catalogue, Catalogue)
    return stands_of(choices.design, choices.catalogue)


def _card_data(card: Card, stand: Stand) -> dict[str, object]:
    return {
        "subtitle": card.subtitle,
        "icon": _icon_address(card.icon or unit_icon(stand)),
        "line": card.stats,
        "gear": card.gear,
        "rules": [*card.details, *card.inventions, *card.glossary],
        "notes": as_read(card.notes),
        "one_use": card.one_use,
        "profile": profile_of(stand),
    }


def _icon_address(key: str) -> str:
    return static(f"icons/{key}.svg")


def taps_for(battle_log: log.Log, side: int, start: int = 0) -> dict[str, object]:
    """Sealed figures travel apart from their taps, since who may see them changes as the battle goes on."""
    return {
        "start": start,
        "taps": [_without_figures(entry.tap) for entry in battle_log.entries[start:]],
        "figures": {tap.id: tap.figures for tap in battle_log.sealings if battle_log.may_see_figures(tap, side)},
    }


def _without_figures(tap: taps.Tap) -> dict[str, object]:
    return (tap.changed(figures=()) if tap.do == "seal" else tap).stored()


def taps_to_download(battle_log: log.Log, side: int) -> list[dict[str, object]]:
    """Each says if it no longer stands."""
    documents = []
    for entry in battle_log.entries:
        tap = entry.tap
        is_readable = battle_log.figures_are_shown or tap.side == side  # a file cannot hide them, as a page does
        document = tap.stored() if is_readable else _without_figures(tap)
        documents.append(document if entry.status == "standing" else {**document, "status": entry.status})
    return documents
