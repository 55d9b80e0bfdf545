"""The registry: all that differs from game to game. Nothing else branches on the game."""

from dataclasses import replace

from armybuilder.designer.fields import LIFT_CAPS, unit_fields
from armybuilder.designer.offers import troop_type_fields
from armybuilder.designer.page import blank_design, designer_regions, form_context
from armybuilder.editing import NAME_AND_NOTES, POINTS_LIMIT
from armybuilder.formats.legions_file import with_keys, with_names
from armybuilder.game import Game
from armybuilder.other_games import battlelust, mathain, warband, world_of_legend
from rules.catalogue import catalogue_at
from rules.documents import Settings
from rules.legions import army as legions
from rules.legions import army_list, design
from rules.roster import Roster

LEGIONS = Game(
    title=legions.TITLE,
    settings=design.ArmySettings,
    army=design.ArmyDesign,
    unit=design.Design,
    catalogue=catalogue_at,
    card=legions.price_unit,
    roster=legions.army_roster,
    from_file=with_keys,
    to_file=with_names,
    templates="legions",
    settings_fields=lambda catalogue: {**NAME_AND_NOTES, **POINTS_LIMIT, **LIFT_CAPS},
    unit_fields=unit_fields,
    blank=blank_design,
    regions=designer_regions,
    form_context=form_context,
    features=frozenset({"lists", "odds", "play", "spreadsheet"}),
)
# An army list is kept, shared and undone just as an army is, with troop types for its units.
LIST = replace(
    LEGIONS,
    settings=design.ListSettings,
    army=design.ListDesign,
    unit=design.TroopType,
    card=army_list.price_troop_type,
    roster=army_list.list_roster,
    templates="lists",
    settings_fields=lambda catalogue: {**NAME_AND_NOTES, **LIFT_CAPS},
    unit_fields=troop_type_fields,
    features=frozenset({"odds"}),
    home="lists",
    noun="list",
    unit_noun="troop type",
    most_units=design.MAX_TROOP_TYPES,
)

DEFAULT = LEGIONS
OTHERS = (mathain.GAME, world_of_legend.GAME, warband.GAME, battlelust.GAME)
GAMES = {game.key: game for game in (LEGIONS, LIST, *OTHERS)}


def game_of(army: Settings) -> Game:
    return GAMES[army.game]


def price_design(army: Settings, revision: str | None) -> Roster:
    game = game_of(army)
    return game.price(army, game.catalogue(revision))
