"""An army's units under their categories, its problems and its menu, as the builder lists them."""

from typing import NamedTuple

from armybuilder.armies.loading import LoadedArmy
from armybuilder.games.game import Feature
from armybuilder.models import Owner
from rules.engine.messages import Text
from rules.engine.roster import Card, Meter


class UnitCard(NamedTuple):
    """On the army's page."""

    slug: str
    id: int
    card: Card

    @property
    def partial(self) -> str:
        return "builder/units.html#card"


class UnitRow(NamedTuple):
    """Beside the designer."""

    slug: str
    id: int
    is_open: bool
    title: Text
    icon: str
    total: int | None
    has_problem: bool

    @property
    def partial(self) -> str:
        return "builder/units.html#row"


class ArmyMenu(NamedTuple):
    slug: str
    starter: str | None
    features: frozenset[Feature]
    needs_mending: bool
    is_owner: bool
    is_book: bool


class Category(NamedTuple):
    meter: Meter
    units: list[UnitCard | UnitRow]


class ProblemLine(NamedTuple):
    message: Text
    unit_id: int | None = None  # None for a problem of the whole army
    unit_name: Text = ""


def cards_by_category(loaded: LoadedArmy) -> list[Category]:
    found = {meter.category: Category(meter, []) for meter in loaded.roster.meters}
    for unit, card in zip(loaded.units, loaded.roster.cards, strict=True):
        found[card.category].units.append(UnitCard(loaded.army.slug, unit.pk, card))
    return list(found.values())


def rows_by_category(loaded: LoadedArmy, open_unit: int | None = None) -> list[Category]:
    found = {meter.category: Category(meter, []) for meter in loaded.roster.meters}
    for unit, card in zip(loaded.units, loaded.roster.cards, strict=True):
        total = card.total if card.priced else None
        row = UnitRow(
            loaded.army.slug, unit.pk, unit.pk == open_unit, card.title, card.icon, total, bool(card.problems)
        )
        found[card.category].units.append(row)
    return list(found.values())


def army_menu(loaded: LoadedArmy, visitor: Owner | None) -> ArmyMenu:
    needs_mending = loaded.game.needs_mending(loaded.design, loaded.roster)
    is_owner = visitor is not None and visitor.pk == loaded.army.owner_id
    army = loaded.army
    return ArmyMenu(army.slug, army.starter, loaded.game.features, needs_mending, is_owner, army.is_book)


def problem_lines(loaded: LoadedArmy) -> list[ProblemLine]:
    lines = [ProblemLine(problem.message) for problem in loaded.roster.problems]
    for unit, card in zip(loaded.units, loaded.roster.cards, strict=True):
        lines += [ProblemLine(problem.message, unit.pk, card.name) for problem in card.problems]
    return lines
