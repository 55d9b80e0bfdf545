"""The quick reference, in our own words. It has to print on one page, so a new line may have to replace another.

Scores and modifiers come from the odds, so that the two cannot disagree.
"""

from armybuilder.games.legions.reference.citing import page, page_range, two_pages
from armybuilder.games.quick_reference import Panel, QuickReference
from rules.engine.legions.army import TITLE
from rules.engine.legions.catalogue import book
from rules.engine.legions.odds import melee, shooting
from rules.engine.legions.odds.attack import UNSTEADY
from rules.engine.legions.odds.casting import SPELL_LEVELS, casting_score
from rules.engine.legions.odds.dice import Modifier, score_against
from rules.engine.messages import Message, Text, any_of
from rules.engine.roster import Term
from rules.engine.text import signed


def quick_reference() -> QuickReference:
    panels = [
        _turn(),
        _moves(),
        _charges(),
        _comparison(),
        _shooting(),
        _melee(),
        _wounds(),
        _break_test(),
        _leadership_tests(),
        _magic(),
        _game_end(),
        _victory(),
    ]
    credit = Message(
        "Muster's unofficial summary, with its rulings. "
        "Pages are those of the free rulebook by Mark Sims (Crusader Publishing, 2011)."
    )
    return QuickReference(TITLE, panels, credit)


def _turn() -> Panel:
    steps = [
        Term(
            Message("Initiative"),
            Message("Each side draws one of its cards, 1 to 8. The higher goes first in steps 2 to 4. Roll off a tie."),
        ),
        Term(Message("Magic"), Message("Each mage casts or dispels once.")),
        Term(Message("Charges"), Message("Declare all, react, then move them.")),
        Term(Message("Move and fire"), Message("One side does both, then the other.")),
        Term(Message("Combat"), Message("The initiative's winner picks the order.")),
        Term(Message("End"), Message("From turn 6, see if the game is over.")),
    ]
    return Panel(Message("The turn"), page_range(9, 11), steps=steps)


def _moves() -> Panel:
    figures = [
        Term(Message("Advance, with any wheels"), "Mv"),
        Term(Message("Double, charge or evade"), "2 × Mv"),
        Term(Message("Retire straight back"), "½ Mv"),
        Term(Message("Reform: new formation or facing"), Message("whole move")),
    ]
    rules = [
        Term(Message("Doubling"), Message('Stay over 6" from enemies, and off rough going and obstacles.')),
        Term(Message("Characters and Light Troops"), Message("They turn for free before and after moving.")),
    ]
    return Panel(Message("Moves"), page_range(12, 15), figures=figures, rules=rules)


def _charges() -> Panel:
    lead = Message("The target must be in reach, in sight and within 45° of straight ahead. It picks one reaction.")
    rules = [
        Term(Message("Hold"), Message("Steadfast, Spear or Pike then denies a frontal charge its +1.")),
        Term(Message("Stand and shoot"), Message("It fires in its own shooting step.")),
        Term(Message("Counter-charge"), Message("Front only. Both count as charging.")),
        Term(Message("Evade"), Message("Only characters, Light Troops and Feigned Flight, on a passed T&L test.")),
    ]
    return Panel(Message("Charges"), page_range(13, 15), lead, rules=rules)


def _comparison() -> Panel:
    figures = [
        Term(Message("Yours is double or more"), _score(own=8, other=4)),
        Term(Message("Yours is greater"), _score(own=5, other=4)),
        Term(Message("They are equal"), _score(own=4, other=4)),
        Term(Message("Yours is less"), _score(own=3, other=4)),
        Term(Message("Yours is half or less"), _score(own=2, other=4)),
    ]
    rules = [Term(Message("Naturals"), Message("A 1 always fails, and a 6 always succeeds."))]
    lead = Message("Cs against Cs to hit in melee. Mt against Pr to wound.")
    return Panel(Message("The comparison"), two_pages(17, 23), lead, figures=figures, rules=rules)


def _shooting() -> Panel:
    lead = Message("Roll a D6 for each missile attack of each stand, and hit on Ms. Wound with the weapon's Mt.")
    figures = _figures(
        shooting.MOVED,
        UNSTEADY,
        shooting.LONG_RANGE,
        *shooting.COVER.values(),
        *shooting.CHARACTER_SIZES.values(),
        Modifier(Message("Target has Crew"), shooting.AGAINST_CREW),
    )
    rules = [
        Term(Message("No shot"), Message("After doubling, charging or evading, or into or out of a melee.")),
        Term(Message("War machines"), Message("They roll their number of hits, unmodified. They move or fire.")),
    ]
    return Panel(Message("Shooting"), page_range(16, 19), lead, figures=figures, rules=rules)


def _melee() -> Panel:
    lead = Message(
        "Both sides strike at once. Stands in contact fight, and one more at each end. "
        "In column, a stand behind adds half its attacks, rounded down."
    )
    figures = _figures(
        Modifier(Message("Charging"), melee.CHARGED.amount),  # here, "Charged" could mean either side
        melee.ENEMY_FLANK,
        melee.ENEMY_REAR,
        melee.ENEMY_UNSTEADY,
        UNSTEADY,
        melee.ENEMY_UPHILL,
        melee.ENEMY_BEHIND_OBSTACLE,
        melee.ENEMY_IN_BUILDING,
    )
    weapons = book().melee_weapons
    to_wound = Message(
        "Great Weapon %(great_weapon)s. Lance %(lance)s when charging.",
        great_weapon=signed(weapons["great-weapon"].to_wound),
        lance=signed(weapons["lance"].charging_to_wound),
    )
    rules = [
        Term(Message("To wound"), to_wound),
        Term(Message("Obstacles and buildings"), Message("They cancel charge bonuses and support.")),
    ]
    return Panel(Message("Melee"), page_range(21, 26), lead, figures=figures, rules=rules)


def _wounds() -> Panel:
    lead = Message("A unit keeps all of its stands until its last wound goes.")
    rules = [Term(Message("Unsteady"), Message("A unit of several stands with half of its wounds left, or fewer."))]
    return Panel(Message("Wounds"), page(20), lead, rules=rules)


def _break_test() -> Panel:
    lead = Message(
        "The side that dealt more wounds wins the melee. If both still stand, it rolls 2D6 + the margin against "
        "each loser. Over its T&L, that unit is removed. Otherwise it fights on."
    )
    rules = [
        Term(Message("Naturals"), Message("A 2 never breaks, and a 12 always does.")),
        Term(Message("Stubborn"), Message("Leave out the margin.")),
        Term(Message("Unbreakable"), Message("It is never tested.")),
    ]
    return Panel(Message("Break test"), page(25), lead, rules=rules)


def _leadership_tests() -> Panel:
    lead = Message(
        "Pass on 2D6 at or under T&L. Test to evade, to charge Terror, "
        "to charge a front if Cowardly, and to reform a Warband or Swarm."
    )
    rules = [Term(Message("Leaders"), Message('A character within 1" lends its T&L, for break tests too.'))]
    return Panel(Message("T&L tests"), page_range(28, 31), lead, rules=rules)


def _magic() -> Panel:
    lead = Message(
        "Spend from 1 mana up to the mage's level + 1, and roll that many D6. "
        "A spell of level %(levels)s needs %(scores)s.",
        levels=any_of(str(level) for level in SPELL_LEVELS),
        scores=any_of(str(casting_score(level)) for level in SPELL_LEVELS),
    )
    rules = [
        Term(Message("Dispelling"), Message("The same roll, against a spell still in play.")),
        Term(Message("Limits"), Message("Mana never returns. No magic from melee.")),
    ]
    return Panel(Message("Magic"), page_range(40, 43), lead, rules=rules)


def _game_end() -> Panel:
    figures = [
        Term(Message("After turn 6, on a D6"), "1"),
        Term(Message("After turn 7, on a D6"), Message("1 to 5")),
        Term(Message("After turn 8"), Message("always")),
    ]
    return Panel(Message("The game ends"), page(6), figures=figures)


def _victory() -> Panel:
    figures = [
        Term(Message("Enemy unit destroyed or broken"), Message("its points")),
        Term(Message("Enemy unit at half wounds or fewer"), Message("half its points")),
        Term(Message("Yours is the smaller army"), Message("half the difference")),
        Term(Message("Table quarter held, if agreed"), Message("your secret figure")),
    ]
    result = Message("The higher score wins, and double or more is a Smashing Victory. Equal scores draw.")
    return Panel(Message("Victory"), two_pages(48, 49), figures=figures, rules=[Term(Message("Result"), result)])


def _score(own: int, other: int) -> Text:
    return f"{score_against(own, other)}+"


def _figures(*modifiers: Modifier) -> list[Term]:
    return [
        Term(modifier.reason, Message("%(amount)s to hit", amount=signed(modifier.amount))) for modifier in modifiers
    ]
