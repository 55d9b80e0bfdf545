"""A game's army books. One is kept, shared and undone just as an army is, with troop types for its units."""

from collections.abc import Mapping
from typing import Any, TypeVar

from armybuilder.games.controls import Box, Group, Section
from armybuilder.games.fields import DocumentT, Fields, number_field
from armybuilder.games.game import AnyGame, ArmyT, CatalogueT, Game
from rules.engine.books import MAX_TROOP_TYPES, BookTroopType, Provenance, TroopOrigin, origin_of
from rules.engine.documents import MAX_NAME, Settings, UnitDesign
from rules.engine.merging import merged_unit
from rules.engine.messages import Message, in_english

TroopT = TypeVar("TroopT", bound=BookTroopType)


class BookGame(Game[ArmyT, TroopT, CatalogueT]):
    army_game: AnyGame  # that of the armies which are built from it
    origin_model: type[TroopOrigin]
    most_units = MAX_TROOP_TYPES
    is_list = True
    index_route = "books:index"
    start_label = Message("New book")

    def origin_for(self, troop: TroopT, book: ArmyT, catalogue: CatalogueT, provenance: Provenance) -> TroopOrigin:
        """What a unit keeps of it. The description stays in the book: a unit's notes are its player's."""
        name = troop.name or in_english(self.card(troop, book, catalogue).name)[:MAX_NAME]
        return self.origin_model(**dict(provenance), troop_type=troop.changed(name=name, notes=""))

    def enlist(self, origin: TroopOrigin) -> UnitDesign:
        model: type[UnitDesign] = self.army_game.unit_model
        return model.model_validate({**self._choices(origin.troop_type), "from_list": origin})

    def as_troop_type(self, unit: UnitDesign) -> TroopT:
        """A unit that came from a book keeps what that book offered it."""
        origin = origin_of(unit)
        offered = dict(origin.troop_type) if origin else {}
        return self.unit_model.model_validate({**offered, **self._choices(unit), "key": ""})

    def moved(self, unit: UnitDesign, origin: TroopOrigin, catalogue: CatalogueT) -> UnitDesign:
        """The unit as one of a later form of its troop type, with its player's own changes."""
        former = origin_of(unit)
        assert former
        return merged_unit(unit, former.troop_type, origin)

    def shared_settings(self, document: Mapping[str, object]) -> dict[str, object]:
        """What passes between a book and an army: all that both have, but for the name and the notes."""
        shared = self.settings_model.model_fields.keys() - (Settings.model_fields.keys() - {"emblem", "colour"})
        return {name: value for name, value in document.items() if name in shared}

    def _choices(self, design: UnitDesign) -> dict[str, object]:
        """The fields that a unit and a troop type share."""
        fields = self.army_game.unit_model.model_fields
        return {field: getattr(design, field) for field in fields if field not in ("copies", "from_list")}


AnyBookGame = BookGame[Any, Any, Any]  # as AnyGame is


def limit_field() -> Fields[DocumentT]:
    return {"limit": number_field("limit", Message("Limit"))}


def limit_section(troop: BookTroopType) -> Section:
    rule = Message("With 1, the book says 0-1, and an army with two has a problem.")
    label = Message("Most units of it in one army")
    box = Box("limit", label, troop.limit, "number", placeholder=Message("No limit"), rule=rule)
    return Section("limit", Message("Limit"), [Group([box])], summary=f"0-{troop.limit}" if troop.limit else "")
