"""Books for a game whose players type their own units. Such a book offers no upgrades."""

from collections.abc import Iterator
from dataclasses import replace

from armybuilder.games.book_game import BookGame, limit_field, limit_section
from armybuilder.games.controls import Group, Section, Stepper
from armybuilder.games.fields import Fields, common_settings_fields
from armybuilder.games.game import AnyGame
from armybuilder.games.unit_form import OpenUnit, Remembered, UnitForm
from rules.engine.book_checks import with_limit, with_origin
from rules.engine.books import BookTroopType, TroopOrigin, origin_of
from rules.engine.documents import ArmyDocument, Settings, UnitDesign
from rules.engine.messages import Message, Text, all_of, plural
from rules.engine.roster import Card, Roster


class PlainBook(BookGame[ArmyDocument, BookTroopType, None]):
    """It leaves each troop type to its army's game, as if that were a unit."""

    templates = "games/book"

    def __init__(
        self,
        army_game: AnyGame,
        settings_model: type[Settings],
        book_model: type[ArmyDocument],
        troop_model: type[BookTroopType],
        origin_model: type[TroopOrigin],
    ) -> None:
        self.army_game = army_game
        self.settings_model = settings_model
        self.army_model = book_model
        self.unit_model = troop_model
        self.origin_model = origin_model
        self.title = army_game.title
        self.row_lists = army_game.row_lists
        self.stat_names = army_game.stat_names

    def catalogue(self, revision: str | None) -> None:
        return None

    def card(self, unit: BookTroopType, army: ArmyDocument, catalogue: None) -> Card:
        card = self.army_game.card(unit, self.army_game.army_model(), None)
        return with_limit(replace(card, tracks=()), unit)

    def roster(self, army: ArmyDocument, cards: tuple[Card, ...], catalogue: None) -> Roster:
        empty = self.army_game.roster(self.army_game.army_model(), (), None)
        return Roster(
            name=army.title,
            game=self.title,
            notes=army.notes,
            emblem=army.emblem or empty.emblem,
            colour=army.colour or empty.colour,
            limit=None,
            cards=cards,
            meters=tuple(replace(meter, points=None) for meter in empty.meters),
            tally=plural("%(count)s troop type", "%(count)s troop types", len(cards)),
            footnote=Message("Its figures are its author's own."),
            is_list=True,
        )

    def settings_fields(self, catalogue: None) -> Fields[Settings]:
        return common_settings_fields()

    def settings_controls(self, army: ArmyDocument, catalogue: None) -> list[Group]:
        return []

    def blank_unit(self, army: ArmyDocument, category: str, catalogue: None) -> BookTroopType:
        return self.as_troop_type(self.army_game.blank_unit(self.army_game.army_model(), category, None))

    def unit_fields(self, catalogue: None, remembered: Remembered) -> Fields[BookTroopType]:
        return {**self.army_game.unit_fields(None, remembered), **limit_field()}

    def unit_form(self, unit: OpenUnit[ArmyDocument, BookTroopType], catalogue: None) -> UnitForm:
        form = self.army_game.unit_form(unit, None)
        sections = [_without_copies(section) for section in form.sections]
        return replace(form, sections=[*(part for part in sections if part.controls), limit_section(unit.design)])

    def slot_of(self, field: str, key: str, catalogue: None) -> str:
        return self.army_game.slot_of(field, key, None)


def _without_copies(section: Section) -> Section:
    def is_copies(control: object) -> bool:
        return isinstance(control, Stepper) and control.field == "copies"

    groups = [
        group._replace(controls=[control for control in group.controls if not is_copies(control)])
        for group in section.groups
    ]
    return section._replace(groups=groups)


def with_plain_origin(game: AnyGame, card: Card, unit: UnitDesign) -> Card:
    """A unit's card, with the book that it came from and how it differs from that."""
    origin = origin_of(unit)
    if origin is None:
        return card
    labels: dict[str, Text] = {name: field.label for name, field in game.unit_fields(None, {}).items()}
    labels |= {name: row_list.label for name, row_list in game.row_lists.items()}
    changed = [labels[field] for field in _changed_fields(unit, origin.troop_type)]
    departures = (Message("Differs in %(figures)s.", figures=all_of(changed)),) if changed else ()
    return with_origin(card, unit, departures, origin.checked)


def _changed_fields(unit: UnitDesign, troop: BookTroopType) -> Iterator[str]:
    """A unit can have any number of each of its troop type's rows, such as a kind of model."""
    fixed = type(unit).model_fields.keys() - {*UnitDesign.model_fields, "from_list"}
    own, listed = (design.model_dump(include=fixed, exclude=dict(unit.players_choice)) for design in (unit, troop))
    for field, value in own.items():
        if not isinstance(value, tuple):
            is_the_same = value == listed[field]
        elif all(isinstance(part, dict) for part in (*value, *listed[field])):
            is_the_same = all(row in listed[field] for row in value)
        else:
            is_the_same = set(value) == set(listed[field])
        if not is_the_same:
            yield field
