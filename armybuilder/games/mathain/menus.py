"""What the form of a Mathain unit offers. A retired entry is offered only to a unit that has it."""

from armybuilder.games.chips import Chip, ChipRow
from armybuilder.games.regions import Region
from rules.engine.mathain import Army, Catalogue, Option, Troop, Unit
from rules.engine.messages import Message
from rules.engine.text import signed


def menu_regions(unit: Unit, army: Army, catalogue: Catalogue) -> list[Region]:
    troop_menu = {"troops": _troops_on_offer(unit, army, catalogue), "chosen": unit.troop}
    return [
        Region("troops", "games/mathain/regions/troops.html", troop_menu),
        Region("options", "builder/regions/chip_row.html", _option_row(unit, catalogue)),
    ]


def _troops_on_offer(unit: Unit, army: Army, catalogue: Catalogue) -> list[Troop]:
    """The unit's own troop, and the army's faction's others of that category."""
    chosen = catalogue.troops[unit.troop]

    def is_alternative(troop: Troop) -> bool:
        return troop.faction == army.faction and troop.category == chosen.category and not troop.retired

    return [troop for troop in catalogue.troops.values() if troop.key == chosen.key or is_alternative(troop)]


def _option_row(unit: Unit, catalogue: Catalogue) -> ChipRow:
    keys = dict.fromkeys([*catalogue.troops[unit.troop].options, *unit.options])
    options = [catalogue.options[key] for key in keys]
    chips = [_option_chip(option, unit) for option in options if not option.retired or option.key in unit.options]
    return ChipRow(chips, hint="" if chips else Message("This troop has none."))


def _option_chip(option: Option, unit: Unit) -> Chip:
    return Chip(
        name="options",
        value=option.key,
        label=option.name,
        checked=option.key in unit.options,
        price=signed(option.points),
        tip=Message("Move %(distance)s cm.", distance=option.move) if option.move else option.description,
    )
