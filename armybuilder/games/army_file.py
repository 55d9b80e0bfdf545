"""The JSON army file, format 1, of any game. docs/files-and-api.md describes it."""

import json
from typing import Any

from pydantic import ValidationError

from armybuilder.games.game import AnyGame
from armybuilder.games.registry import DEFAULT, GAMES
from rules.engine.documents import ArmyDocument
from rules.engine.files import FORMAT, MAX_BYTES, BadFile, check_format, parse_json, validation_faults
from rules.engine.text import fold, listed

ENVELOPE = ("format", "game", "type", "custom")


def read_army_file(data: bytes, revision: str | None) -> ArmyDocument:
    """The army, or the list. With no `revision` of the catalogue, names are looked up in what Muster ships."""
    document = parse_json(data)
    check_format(document)
    game = _game(document)
    document, faults = game.from_file(document, game.catalogue(revision))
    try:
        army: ArmyDocument = game.army_model.model_validate(
            {key: value for key, value in document.items() if key not in ENVELOPE}
        )
    except ValidationError as error:
        raise BadFile(*faults, *validation_faults(error, game.army_model)) from None
    if faults:
        raise BadFile(*faults)
    return army


def write_army_file(army: ArmyDocument, catalogue: object) -> str:
    name, _, kind = army.game.partition("/")
    envelope = {"format": FORMAT, "game": name, **({"type": kind} if kind else {})}
    document = {**envelope, **GAMES[army.game].to_file(army, catalogue)}
    text = json.dumps(document, indent=2, ensure_ascii=False) + "\n"
    # The layout must not be what makes a file too large to import.
    return text if len(text.encode()) <= MAX_BYTES else json.dumps(document, separators=(",", ":"), ensure_ascii=False)


def _game(document: dict[str, Any]) -> AnyGame:
    name, kind = document.get("game", DEFAULT.key), document.get("type", "army")
    names = [key for key in GAMES if "/" not in key]
    if not isinstance(name, str) or fold(name) not in names:
        raise BadFile(f"game: must be {listed(map(json.dumps, names), 'or')}.")
    kinds = {key.partition("/")[2] or "army": game for key, game in GAMES.items() if key.startswith(fold(name))}
    if not isinstance(kind, str) or kind not in kinds:
        raise BadFile(f"type: must be {listed(map(json.dumps, kinds), 'or')}.")
    return kinds[kind]
