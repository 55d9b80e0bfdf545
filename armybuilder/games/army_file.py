"""The JSON army file, format 1, of any game. docs/files-and-api.md describes it."""

import json
from collections.abc import Iterator, Mapping

from pydantic import ValidationError

from armybuilder.games.game import AnyGame, ArmyT, Feature
from armybuilder.games.registry import DEFAULT, GAMES
from rules.engine.books import BookTroopType, with_provenances
from rules.engine.documents import ArmyDocument
from rules.engine.files import FORMAT, MAX_BYTES, BadFile, check_format, parse_json, validation_faults
from rules.engine.messages import Message, any_of
from rules.engine.packs import SITE_ONLY, RulePack, pack_of, under_pack
from rules.engine.text import fold, quoted

ENVELOPE = ("format", "game", "type", "custom")  # the keys that are about the file, and no part of the army
USUAL_TYPE = "army"


def read_army_file(data: bytes, revision: str | None) -> ArmyDocument:
    """The army, or the book. With no `revision` of the catalogue, names are looked up in what Muster ships."""
    return read_army_document(parse_json(data), revision)


def read_army_document(document: dict[str, object], revision: str | None) -> ArmyDocument:
    """The same, from JSON that has been parsed already."""
    check_format(document)
    game = _game_of(document)
    units = document.get("units")
    if isinstance(units, list):
        document = {**document, "units": units[: game.most_units + 1]}  # one more is enough to be refused by
    with_keys, faults = game.from_file(document, game.catalogue(revision))
    faults += _keys_of_a_sites_pack(document)
    fields = {key: value for key, value in with_keys.items() if key not in ENVELOPE}
    try:
        army: ArmyDocument = game.army_model.model_validate(fields)
    except ValidationError as error:
        raise BadFile(*faults, *validation_faults(error, game.army_model)) from None
    faults += _repeated_keys(army)
    if faults:
        raise BadFile(*faults)
    return _as_a_file_has_it(army)


def keeping_custom(document: dict[str, object], revision: str | None) -> dict[str, object]:
    """The file, with the custom entries that this site lacks as its player's own inventions."""
    game = _game_of(document)
    return game.keeping_custom(document, game.catalogue(revision))


def unchecked(army: ArmyT) -> ArmyT:
    """What one site has checked means nothing in a file, which anybody can edit."""
    return with_provenances(army, lambda provenance, _key: provenance.model_copy(update={"checked": False}))


def _as_a_file_has_it(army: ArmyT) -> ArmyT:
    """Its rule pack keeps only what any site could check, and what the army's game follows."""
    army = unchecked(army)
    pack = pack_of(army)
    if pack is None:
        return army
    if Feature.PACK_RULES in GAMES[army.game].features:
        return under_pack(army, RulePack.model_validate(pack.model_dump(exclude=set(SITE_ONLY))))
    return under_pack(army, RulePack(name=pack.name, points_limit=pack.points_limit))


def _keys_of_a_sites_pack(document: Mapping[str, object]) -> Iterator[Message]:
    pack = document.get("rule_pack")
    for key in sorted(SITE_ONLY):
        if isinstance(pack, dict) and key in pack:
            yield Message("%(place)s: only a pack that is kept on a site has this.", place=f"rule_pack.{key}")


def _repeated_keys(army: ArmyDocument) -> Iterator[Message]:
    seen = set()
    for index, unit in enumerate(army.units):
        if isinstance(unit, BookTroopType) and unit.key:
            if unit.key in seen:
                yield Message("%(place)s: an earlier troop type has the same key.", place=f"units[{index}].key")
            seen.add(unit.key)


def write_army_file(army: ArmyDocument, catalogue: object) -> str:
    name, file_type = _name_and_type(army.game)
    document: dict[str, object] = {"format": FORMAT, "game": name}
    if file_type != USUAL_TYPE:
        document["type"] = file_type
    document |= GAMES[army.game].to_file(_as_a_file_has_it(army), catalogue)

    text = json.dumps(document, indent=2, ensure_ascii=False) + "\n"
    if len(text.encode()) <= MAX_BYTES:
        return text
    # The layout must not be what makes a file too large to import.
    return json.dumps(document, separators=(",", ":"), ensure_ascii=False)


def _name_and_type(game_key: str) -> tuple[str, str]:
    """A file's "game" and "type", from a key of the registry, which is GAME or GAME/TYPE."""
    name, _slash, file_type = game_key.partition("/")
    return name, file_type or USUAL_TYPE


def _games_by_name_and_type() -> dict[str, dict[str, AnyGame]]:
    games: dict[str, dict[str, AnyGame]] = {}
    for key, game in GAMES.items():
        name, file_type = _name_and_type(key)
        games.setdefault(name, {})[file_type] = game
    return games


def _game_of(document: Mapping[str, object]) -> AnyGame:
    by_name = _games_by_name_and_type()
    name = document.get("game", DEFAULT.key)
    if not isinstance(name, str) or fold(name) not in by_name:
        raise BadFile(_must_be_one_of("game", list(by_name)))

    by_type = by_name[fold(name)]
    file_type = document.get("type", USUAL_TYPE)
    if not isinstance(file_type, str) or file_type not in by_type:
        raise BadFile(_must_be_one_of("type", list(by_type)))
    return by_type[file_type]


def _must_be_one_of(place: str, choices: list[str]) -> Message:
    return Message("%(place)s: must be %(choices)s.", place=place, choices=any_of(map(quoted, choices)))
