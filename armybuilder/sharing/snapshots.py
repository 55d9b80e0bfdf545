"""An army as it stood at one moment, as JSON to store. A frozen roster holds one snapshot, and a battle two.

To add a field to frozen rosters:

- If a live roster has it too, add it to Roster or Card in rules/engine/roster.py, with a default. Nothing here changes.
- If only a snapshot has it, add it to Snapshot as NotRequired, and set it in `snapshot_of`.

A stored snapshot is never rewritten, so older ones lack the field, and must still open.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass
from typing import NotRequired, TypedDict

from pydantic import TypeAdapter

from armybuilder.armies.loading import LoadedArmy
from armybuilder.games.game import AnyGame
from armybuilder.games.registry import GAMES
from rules.engine.documents import ArmyDocument
from rules.engine.entry_rows import EntryRows
from rules.engine.messages import Joined, Message, in_english
from rules.engine.roster import Roster

FORMAT = 2
ENGLISH_FORMAT = 1  # only the roster, with its text in English

_ROSTER = TypeAdapter(Roster)


class Snapshot(TypedDict):
    """As it is stored. Format 1 has only the first two keys."""

    format: int
    roster: object  # the Roster, with each message as its code and values
    game: NotRequired[str]  # a key of the registry
    army: NotRequired[Mapping[str, object]]  # the player's choices: the settings and the units
    entries: NotRequired[EntryRows]  # those that the choices name, as they stood


@dataclass(frozen=True)
class FrozenChoices:
    """What an army was priced from, whatever has happened to the site's catalogue since."""

    game: AnyGame
    design: ArmyDocument
    catalogue: object


def to_snapshot(loaded: LoadedArmy) -> Snapshot:
    return snapshot_of(loaded.game, loaded.design, loaded.roster, loaded.catalogue)


def snapshot_of(game: AnyGame, design: ArmyDocument, roster: Roster, catalogue: object) -> Snapshot:
    return Snapshot(
        format=FORMAT,
        # Defaults are left out, for size. So a default in a Roster, a Card or a Message must never change.
        roster=_ROSTER.dump_python(roster, mode="json", exclude_defaults=True),
        game=game.key,
        army=design.model_dump(mode="json"),
        entries=game.entries_used(design, catalogue),
    )


def roster_in(snapshot: Snapshot) -> Roster:
    """The roster as it was stored. Nothing is priced again."""
    return _ROSTER.validate_python(snapshot["roster"])


def game_in(snapshot: Snapshot) -> AnyGame:
    if "game" in snapshot:
        return GAMES[snapshot["game"]]
    roster = roster_in(snapshot)  # format 1 has only the game's title
    return next(game for game in GAMES.values() if game.title == roster.game and game.is_list == roster.is_list)


def choices_in(snapshot: Snapshot) -> FrozenChoices | None:
    """None for format 1, which stored no choices."""
    if "army" not in snapshot:
        return None
    game = GAMES[snapshot["game"]]
    return FrozenChoices(
        game=game,
        design=game.army_model.model_validate(snapshot["army"]),
        catalogue=game.catalogue_with(snapshot["entries"]),
    )


def in_english_format(snapshot: Snapshot) -> Snapshot:
    """The snapshot as format 1 has it, which is how files give it."""
    if snapshot["format"] == ENGLISH_FORMAT:
        return snapshot
    return Snapshot(format=ENGLISH_FORMAT, roster=_as_english_json(roster_in(snapshot)))


def _as_english_json(value: object) -> object:
    if isinstance(value, Message | Joined):
        return in_english(value)
    if is_dataclass(value):
        return {field.name: _as_english_json(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, tuple):
        return [_as_english_json(part) for part in value]
    return value
