"""Mathain's page of the reference."""

from armybuilder.games.tables import Row, Table, reminders
from rules.engine.mathain import CATEGORIES_OF_ONE, RULES, Catalogue, Faction, Option, Troop
from rules.engine.messages import Message, Text, joined, with_full_stop
from rules.engine.roster import Term
from rules.engine.text import signed

THE_BATTLE = (
    Term(
        Message("Setting up"),
        Message("Agree the terrain, deploy 30 cm apart, and roll for the first turn."),
    ),
    Term(
        Message("A turn"),
        Message(
            "A player takes a whole turn, in which each unit does one thing, in the order move, shoot, magic. "
            "Then units in contact fight."
        ),
    ),
    Term(
        Message("Terrain"),
        Message(
            "It blocks movement and shots, sloped hills and flyers aside. "
            "A unit on a hill sees over units that are not."
        ),
    ),
    Term(
        Message("Pinned"),
        Message("A pinned unit does nothing in its next turn."),
    ),
)
RULINGS = (
    Term(
        Message("Commanders"),
        Message(
            "Part of a 250 does not count, but every army counts at least one 250. With no limit it is of the points "
            "spent. Everything listed as a commander counts as one, Merlin too."
        ),
    ),
    Term(
        Message("Limits"),
        Message("They count units, copies included, and are pooled over the whole army."),
    ),
    Term(
        "Forest Horse Archers",
        Message("They are priced as if they shot, but are given no range. We show them as printed."),
    ),
    Term(
        Message("Losses in melee"),
        Message("The game's one example turns 7 good dice into 4 losses, against its own rule. We follow the rule."),
    ),
)


def tables(catalogue: Catalogue) -> list[Table]:
    factions = [_faction_table(faction, catalogue) for faction in catalogue.factions.values() if not faction.retired]
    options = [Term(option.name, _option_text(option)) for option in catalogue.options.values()]
    return [
        *factions,
        reminders(Message("Options"), options),
        reminders(Message("The battle"), THE_BATTLE),
        reminders(Message("At the table"), RULES.values()),
        reminders(Message("Our rulings"), RULINGS),
    ]


def _faction_table(faction: Faction, catalogue: Catalogue) -> Table:
    troops = [troop for troop in catalogue.troops.values() if troop.faction == faction.key and not troop.retired]
    return Table(
        title=faction.name,
        columns=(Message("Move"), Message("Attacks"), Message("Defence"), Message("Strength"), Message("Points")),
        rows=[_troop_row(troop, catalogue) for troop in troops],
        note=Message(
            "Commanders for each full 250 points: at least %(commanders)s. For each commander: at least 2 infantry, "
            "and at most %(cavalry)s cavalry and %(special)s special.",
            commanders=faction.commanders,
            cavalry=faction.cavalry,
            special=faction.special,
        ),
    )


def _troop_row(troop: Troop, catalogue: Catalogue) -> Row:
    category = with_full_stop(CATEGORIES_OF_ONE[troop.category])
    options = [catalogue.options[key] for key in troop.options]
    prices = [joined("", [option.name, " ", signed(option.points), "."]) for option in options]
    return Row(
        anchor="",
        name=troop.name,
        cells=(troop.move, troop.attacks, troop.defence, troop.strength, troop.points),
        text=joined(" ", [category, troop.description, *prices]),
    )


def _option_text(option: Option) -> Text:
    price = Message("%(price)s points.", price=signed(option.points))
    move = Message("Move %(distance)s cm.", distance=option.move) if option.move else ""
    return joined(" ", [price, move, option.description])
