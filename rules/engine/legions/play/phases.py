"""The turn (pp. 6, 9 to 11): its phases, what to do in each, and how many turns there are."""

from enum import StrEnum

from rules.engine.messages import Message, Text

LAST_TURN = 8
ENDS_ON = {6: 1, 7: 5}  # after this turn the game ends on a D6 of this or less
INITIATIVE_CARDS = range(1, 9)  # each side turns each of its own once


class Phase(StrEnum):
    """In the order of a turn."""

    INITIATIVE = "initiative"
    MAGIC = "magic"
    CHARGES = "charges"
    MOVE_AND_FIRE = "move-and-fire"
    COMBAT = "combat"
    END = "end"

    @property
    def label(self) -> Text:
        return _LABELS[self]

    @property
    def steps(self) -> tuple[Text, ...]:
        return _STEPS[self]

    @property
    def following(self) -> "Phase":
        """After the last comes the first, of the next turn."""
        phases = list(Phase)
        return phases[(phases.index(self) + 1) % len(phases)]


_LABELS = {
    Phase.INITIATIVE: Message("Initiative"),
    Phase.MAGIC: Message("Magic"),
    Phase.CHARGES: Message("Charges"),
    Phase.MOVE_AND_FIRE: Message("Move and fire"),
    Phase.COMBAT: Message("Combat"),
    Phase.END: Message("End of turn"),
}
_STEPS: dict[Phase, tuple[Text, ...]] = {
    Phase.INITIATIVE: (
        Message("Each side turns one of its cards, 1 to 8. A card is used once in a battle."),
        Message("The higher goes first in magic, charges, and move and fire. It cannot pass."),
    ),
    Phase.MAGIC: (
        Message("Each mage of the first side casts or dispels once, and then each of the other's. Not from melee."),
        Message("In its own half, a side can cancel its lasting spells for nothing."),
    ),
    Phase.CHARGES: (
        Message("Declare every charge: within 2 × Mv, within 45° of straight ahead, and in sight."),
        Message("Each target holds, shoots, counter-charges or, if it can, tests to evade."),
        Message("Move the chargers. Then the other side charges, but not with a unit that has reacted."),
    ),
    Phase.MOVE_AND_FIRE: (
        Message('The first side moves. Doubling needs open ground, and over 6" from every enemy.'),
        Message("It shoots, a unit at a time: not after doubling, charging or evading, and not into melee."),
        Message("Then the other side moves and shoots."),
    ),
    Phase.COMBAT: (
        Message("The first side picks the order of the melees. Finish each before the next."),
        Message("Both sides strike at once, and the winner rolls a break test against each loser."),
        Message("A winner with no opponent left can turn to face any way."),
    ),
    Phase.END: (
        Message("This turn's spells and potions end."),
        Message("After turn 6 the battle ends on a 1, after turn 7 on 1 to 5, and always after turn 8."),
    ),
}
