"""The controls of Mathain's forms. A retired entry is offered only to a unit or an army that has it."""

from armybuilder.games.controls import Group, Note, Option, Section, price_tag
from armybuilder.games.mathain.fields import NOT_FOR_THIS_TROOP, with_troop
from armybuilder.games.unit_form import OpenUnit, copies_stepper, in_copies, points_limit_box
from rules.engine import mathain
from rules.engine.mathain import Army, Catalogue, Faction, Troop, Unit
from rules.engine.messages import Message, figure, joined

OpenTroop = OpenUnit[Army, Unit]


def settings_controls(army: Army, catalogue: Catalogue) -> list[Group]:
    rule = Message("Each full 250 points calls for more commanders. With no limit, the points spent count.")
    factions = [
        faction for faction in catalogue.factions.values() if not faction.retired or faction.key == army.faction
    ]
    return [
        Group([points_limit_box(army, rule)]),
        Group([_faction(faction, army) for faction in factions], Message("Faction")),
    ]


def _faction(faction: Faction, army: Army) -> Option:
    chosen = faction.key == army.faction
    return Option(
        "faction", faction.key, faction.name, chosen, faction.description, is_radio=True, is_retired=faction.retired
    )


def sections(unit: OpenTroop, catalogue: Catalogue) -> list[Section]:
    troops = _troops_on_offer(unit, catalogue)
    troop_options = [_troop(troop, unit, catalogue) for troop in troops]
    options = [_option(option, unit, catalogue) for option in _options_on_offer(unit, troops, catalogue)]
    hint = "" if options else Message("These troops have none.")
    return [
        Section("troop", Message("Troop"), [Group(troop_options)], catalogue.troops[unit.design.troop].name),
        Section("options", Message("Options"), [Group(options, hint=hint)], joined(", ", unit.card.gear)),
        Section("size", Message("Copies"), [Group([copies_stepper(unit.card)])], in_copies(unit.card.copies)),
    ]


def _troops_on_offer(unit: OpenTroop, catalogue: Catalogue) -> list[Troop]:
    """The unit's own troop, and the army's faction's others of that category."""
    chosen = catalogue.troops[unit.design.troop]

    def is_alternative(troop: Troop) -> bool:
        return troop.faction == unit.army.faction and troop.category == chosen.category and not troop.retired

    return [troop for troop in catalogue.troops.values() if troop.key == chosen.key or is_alternative(troop)]


def _options_on_offer(unit: OpenTroop, troops: list[Troop], catalogue: Catalogue) -> list[mathain.Option]:
    """Those of all these troops, so that a change of troop moves none of them."""
    of_the_troops = {key for troop in troops for key in troop.options}
    return [
        option
        for key, option in catalogue.options.items()
        if key in unit.design.options or (key in of_the_troops and not option.retired)
    ]


def _troop(troop: Troop, unit: OpenTroop, catalogue: Catalogue) -> Option:
    figures = Message(
        "Move %(move)s cm, attacks %(attacks)s, defence %(defence)s, strength %(strength)s.",
        move=troop.move,
        attacks=troop.attacks,
        defence=troop.defence,
        strength=troop.strength,
    )
    chosen = troop.key == unit.design.troop
    rule = joined(" ", [figures, troop.description])
    option = Option("troop", troop.key, troop.name, chosen, rule, is_radio=True, is_retired=troop.retired)
    if chosen:
        return option._replace(price=figure(troop.points))
    points = mathain.card(with_troop(unit.design, troop), unit.army, catalogue).points - unit.card.points
    return option._replace(price=price_tag(points), change=unit.change_of(points))


def _option(option: mathain.Option, unit: OpenTroop, catalogue: Catalogue) -> Option:
    chosen = option.key in unit.design.options
    is_offered = chosen or option.key in catalogue.troops[unit.design.troop].options
    points = -option.points if chosen else option.points
    move = Message("Move %(distance)s cm.", distance=option.move) if option.move else ""
    return Option(
        field="options",
        key=option.key,
        label=option.name,
        chosen=chosen,
        rule=joined(" ", [move, option.description]),
        price=price_tag(points, chosen),
        change=unit.change_of(points),
        note=Note() if is_offered else Note(NOT_FOR_THIS_TROOP),
        is_locked=not is_offered,
        is_retired=option.retired,
    )
