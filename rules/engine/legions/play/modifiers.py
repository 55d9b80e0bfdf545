"""The rules of the dice as data. The page gathers the facts of a situation, and adds up the modifiers that they meet.

A condition is a fact that must hold, or with "!" before it one that must not. A unit's facts begin with "own:" or
"enemy:". They are its profile's and its spells', and from the table:

    unsteady, column, charges, staked, reacted     `reacted` to a charge otherwise than by holding
    ground:GROUND, face:FACE                       where it stands, and where the other hits it
    outflanked, charged                            by any enemy in the melee, and not only by this one
    wields:KEY                                     its magic weapon

A shot also has the facts shooting, moved, long-range and cover:COVER. A spell that does harm has attack-spell.
The odds work from the same rules by another road, and a test compares the two.
"""

from dataclasses import dataclass
from typing import Literal

from rules.engine.messages import Message, Text

On = Literal[
    # Stats
    "combat_skill",
    "might",
    "protection",
    "leadership",
    # Dice, for each stand
    "attacks",
    "support",
    "shots",
    # Rolls
    "to_hit",
    "enemy_to_hit",
    "shooting_to_hit",
    "shot_at",
    "hits_on",
    "to_wound",
    "shooting_to_wound",
    "poison",
    "regeneration",
    # Tests
    "break_leadership",
    "break_dice",
    "test_dice",
    # The number to reach in magic
    "casting",
    "casting_at",
    "dispelling",
]


@dataclass(frozen=True)
class Modifier:
    on: On
    amount: float
    name: Text = ""  # a spell's or a trait's is filled in later
    when: tuple[str, ...] = ()
    group: str = ""  # of those in one group, only the largest counts
    how: Literal["add", "set", "times"] = "add"
    faces: tuple[int, ...] = ()  # of the die that a spell rolls for its effect, if it holds only on some


@dataclass(frozen=True)
class Inference:
    """A fact that follows from others. They are drawn in order. `note` tells the player."""

    fact: str
    when: tuple[str, ...]
    note: Text = ""


_NO_SUPPORT = ("own:column",)
_OUTFLANKED = Message("No support when hit in the flank or the rear.")

MELEE_INFERENCES = (
    # Every side of a building is its front.
    Inference("enemy-flank", ("enemy:face:flank", "!enemy:ground:building")),
    Inference("enemy-rear", ("enemy:face:rear", "!enemy:ground:building")),
    Inference("enemy-front", ("!enemy-flank", "!enemy-rear")),
    Inference("own-flank", ("own:face:flank", "!own:ground:building")),
    Inference("own-rear", ("own:face:rear", "!own:ground:building")),
    Inference("own-front", ("!own-flank", "!own-rear")),
    Inference("enemy-sheltered", ("enemy:ground:obstacle",)),
    Inference("enemy-sheltered", ("enemy:staked", "enemy-front", "!enemy:ground:building")),
    Inference("barrier", ("enemy-sheltered",)),
    Inference("barrier", ("enemy:ground:building",)),
    Inference("barrier", ("own:ground:obstacle",)),
    Inference("barrier", ("own:ground:building",)),
    Inference("barrier", ("own:staked", "own-front")),
    Inference("charge-cancelled", ("own:charges", "barrier"), Message("An obstacle or a building cancels the charge.")),
    Inference(
        "charge-cancelled",
        ("own:charges", "enemy-front", "enemy:column", "enemy:phalanx"),
        Message("The enemy's Phalanx cancels the charge."),
    ),
    Inference("charging", ("own:charges", "!charge-cancelled")),
    Inference(
        "braced",
        ("charging", "enemy-front", "enemy:braces", "!enemy:charges", "!enemy:reacted"),
        Message("The enemy holds and is braced, which cancels the +1 for charging."),
    ),
    Inference("no-support", (*_NO_SUPPORT, "own:light-troops"), Message("Light Troops get no support.")),
    Inference("no-support", (*_NO_SUPPORT, "barrier"), Message("No support across an obstacle or a building.")),
    Inference("no-support", (*_NO_SUPPORT, "!own-front"), _OUTFLANKED),
    Inference("no-support", (*_NO_SUPPORT, "own:outflanked"), _OUTFLANKED),
    Inference("charged", ("enemy:charges",)),
    Inference("charged", ("own:charged",)),
)

SHOOTING_INFERENCES = (
    Inference("no-shot", ("moved", "move-or-fire"), Message("It cannot fire after moving.")),
    Inference("no-shot", ("moved", "own:war-machine"), Message("It cannot fire after moving.")),
    Inference("no-shot", ("own:cannot-shoot",), Message("A spell keeps it from shooting this turn.")),
)

# Those that hold for every unit (pp. 17, 23).
GENERAL_MODIFIERS = (
    Modifier("to_hit", 1, Message("Charged"), ("charging", "!braced")),
    Modifier("to_hit", 1, Message("Enemy's flank"), ("enemy-flank",)),
    Modifier("to_hit", 2, Message("Enemy's rear"), ("enemy-rear",)),
    Modifier("to_hit", 1, Message("Enemy Unsteady"), ("enemy:unsteady",)),
    Modifier("to_hit", -1, Message("Unsteady"), ("own:unsteady",)),
    Modifier("to_hit", -1, Message("Enemy uphill"), ("enemy:ground:uphill",)),
    Modifier("to_hit", -1, Message("Enemy behind an obstacle"), ("enemy-sheltered",)),
    Modifier("to_hit", -2, Message("Enemy in a building"), ("enemy:ground:building",)),
    Modifier("shooting_to_hit", -1, Message("Moved"), ("moved",)),
    Modifier("shooting_to_hit", -1, Message("Unsteady"), ("own:unsteady",)),
    Modifier("shooting_to_hit", -1, Message("Long range"), ("long-range",)),
    Modifier("shooting_to_hit", -1, Message("Light cover"), ("cover:light",)),
    Modifier("shooting_to_hit", -2, Message("Heavy cover"), ("cover:heavy",)),
)


@dataclass(frozen=True)
class LeadershipTest:
    """One of the five (pp. 14, 28 to 32, 46). It is offered first to a unit with one of the facts in `usual_for`."""

    key: str
    name: Text
    occasion: Text
    on_failure: Text
    usual_for: tuple[str, ...] = ()
    spared_by: str = ""
    wounds: str = ""  # the roll for those that a failure costs


LEADERSHIP_TESTS = (
    LeadershipTest(
        "terror",
        Message("Terror"),
        Message("Before it charges a unit with Terror."),
        Message("It cannot charge anyone this turn. It can still move and shoot."),
        spared_by="fearless",
    ),
    LeadershipTest(
        "evade",
        Message("Evade"),
        Message("When it is charged. For characters, Light Troops and Feigned Flight."),
        Message("It is contacted where it stands, and cannot shoot."),
        usual_for=("character", "light-troops", "feigned-flight"),
    ),
    LeadershipTest(
        "cowardly",
        Message("Cowardly"),
        Message("Before it charges an enemy's front."),
        Message("It cannot charge anyone this turn. It can still move and shoot."),
        usual_for=("cowardly",),
    ),
    LeadershipTest(
        "reform",
        Message("Warband or Swarm"),
        Message("Before it reforms."),
        Message("It cannot move at all, and counts as having moved for shooting."),
        usual_for=("warband",),
    ),
    LeadershipTest(
        "life-leech",
        Message("Life Leech"),
        Message("When it is the spell's target."),
        Message("It loses D3 wounds."),
        wounds="D3",
    ),
)
