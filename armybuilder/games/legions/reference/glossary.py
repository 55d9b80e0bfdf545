"""What the game's words mean, in our own. Traits, weapons and items have their own tables."""

from armybuilder.games.legions.reference.citing import page, page_range, two_pages
from armybuilder.games.tables import Row, Table
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.stats import STATS
from rules.engine.messages import Message, Text, in_english
from rules.engine.searching import without_accents


def glossary_tables(catalogue: Catalogue) -> list[Table]:
    return [glossary()]


def glossary() -> Table:
    """In the order of its reader's alphabet."""
    words = [*_ARMIES, *_STATS, *_MOVING, *_FIGHTING, *_MAGIC, *_THE_GAME]
    rows = sorted(words, key=lambda row: without_accents(str(row.name)))
    note = Message("The game's words, explained in ours. Traits, weapons and items have their own pages.")
    return Table(Message("Glossary"), columns=(), rows=rows, note=note)


def _word(name: Text, meaning: Text, source: Text = "", ruling: str = "") -> Row:
    """In any language, a search finds it by the rulebook's English too."""
    english = in_english(name)
    anchor = english.lower().replace("&", "").replace(" ", "-")
    return Row(anchor, name, cells=(), text=meaning, source=source, ruling=ruling, former_names=(english,))


def _stat(key: str, meaning: Text) -> Row:
    """A search finds it by its name or by its heading on a stat line."""
    stat = STATS[key]
    return Row(key, stat.label, cells=(stat.short,), text=meaning, source=page(3), former_names=(stat.short,))


_ARMIES = [
    _word(
        Message("Stand"),
        Message("One base of figures, however many are on it. A stat line and its price are for one stand."),
        page_range(3, 5),
    ),
    _word(
        Message("Unit"),
        Message("Four or six identical stands that move and fight together. They share one pool of wounds."),
        page_range(3, 5),
    ),
    _word(
        Message("Single stand"),
        Message("A monster, chariot or machine that acts alone, on a base at least 40 mm wide."),
        page(33),
    ),
    _word(
        Message("Character"),
        Message('A hero or mage on a base of its own. It never joins a unit, but lends its T&L to those within 1".'),
        page_range(36, 38),
        ruling="engaged-leader",
    ),
    _word(
        Message("Trait"),
        Message("A special rule that a stand has, such as Stubborn. Most add to its price."),
        page_range(29, 32),
    ),
    _word(
        Message("Category"),
        Message("Common, Uncommon, Rare, or Heroes & Legends. Each has a limit on its share of an army's points."),
        page(52),
    ),
    _word(Message("Line"), Message("The formation with all of a unit's stands side by side."), page_range(3, 5)),
    _word(
        Message("Column"),
        Message("The formation with half of a unit's stands in front, and half behind them in support."),
        page_range(3, 5),
    ),
]

_STATS = [
    _stat("move", Message("How many inches it goes in an ordinary move.")),
    _stat("combat_skill", Message("How well it fights. Compare it with the enemy's for the score to hit in melee.")),
    _stat("attacks", Message("The dice that each fighting stand rolls in melee. It is in brackets after Cs.")),
    _stat("missile_skill", Message("The score that it needs to hit when it shoots, so lower is better.")),
    _stat("missile_attacks", Message("The dice that each stand rolls when it shoots. It is in brackets after Ms.")),
    _stat("might", Message("How hard it hits. Compare it with the enemy's Pr for the score to wound.")),
    _stat("protection", Message("How hard it is to wound. Armour is part of it, so there is no saving throw.")),
    _stat(
        "wounds",
        Message(
            "The harm that each stand can take. A unit adds them up, keeps all of its stands as it loses them, "
            "and is destroyed when none is left."
        ),
    ),
    _stat("leadership", Message("Its discipline and nerve. T&L tests and break tests are rolled against it.")),
]

_MOVING = [
    _word(
        Message("Wheel"),
        Message("To swing round on a front corner. It costs the distance that the outermost stand travels."),
        page_range(12, 15),
    ),
    _word(
        Message("Double"),
        Message('A move of up to twice Mv, over open ground and more than 6" from every enemy. No shooting follows.'),
        page_range(12, 15),
    ),
    _word(Message("Retire"), Message("To move straight back, at half speed."), page_range(12, 15)),
    _word(
        Message("Reform"), Message("To change formation, facing or both. It takes the whole move."), page_range(12, 15)
    ),
    _word(
        Message("Rough going"),
        Message("Woods, marsh, scrub and the like. It stops most troops from doubling, and does not slow them."),
        two_pages(14, 47),
    ),
    _word(
        Message("Obstacle"),
        Message(
            "A wall, hedge or fence. Most troops cannot double over one. In melee its defender is harder to hit, "
            "and nobody gets support or a charge bonus."
        ),
        page(47),
        ruling="walls",
    ),
    _word(
        Message("Arc"),
        Message("The ground within 45° of straight ahead. A target has to be in it, to be charged or shot at."),
        page_range(13, 19),
    ),
    _word(
        Message("Charge"),
        Message(
            "A move of up to twice Mv into contact with an enemy, which starts a melee. "
            "A charger that falls short goes as far as it can, and neither moves again nor shoots that turn."
        ),
        page_range(13, 15),
    ),
    _word(
        Message("Hold"),
        Message("To meet a charge by staying put. Steadfast, Spear and Pike work only for a unit that holds."),
        page_range(13, 15),
    ),
    _word(
        Message("Stand and shoot"),
        Message("To meet a charge with missiles. The unit fires in its own side's shooting step, before the melee."),
        page(18),
    ),
    _word(
        Message("Counter-charge"),
        Message("To meet a frontal charge with another. Both units count as charging."),
        page(14),
        ruling="counter-charge",
    ),
    _word(
        Message("Evade"),
        Message(
            "To run twice Mv straight away from a charge, on a passed T&L test. "
            "Only characters, Light Troops and troops with Feigned Flight can."
        ),
        page(14),
    ),
]

_FIGHTING = [
    _word(
        Message("Comparison"),
        Message(
            "Setting Cs against Cs, or Mt against Pr, to find the score that a die needs. "
            "The quick reference has the table."
        ),
        two_pages(17, 23),
    ),
    _word(
        Message("Natural roll"),
        Message(
            "What the dice show before any modifier. To hit or to wound, a 1 always fails and a 6 always succeeds."
        ),
        two_pages(17, 23),
        ruling="wound-naturals",
    ),
    _word(
        Message("Long range"),
        Message("Past a weapon's close range, but still in its reach. Shots are less likely to hit there."),
        page_range(16, 19),
    ),
    _word(
        Message("Cover"),
        Message("Scenery that makes a target harder to shoot. Agree what is light and what is heavy before the game."),
        two_pages(17, 47),
        ruling="cover-and-size",
    ),
    _word(
        Message("Move or fire"),
        Message("Said of a weapon that cannot shoot in a turn in which its unit has moved or turned."),
        page(32),
    ),
    _word(
        Message("Melee"),
        Message(
            "The fight between enemies in contact. Both sides strike at once, every turn, "
            "until one is destroyed or broken."
        ),
        page_range(21, 26),
    ),
    _word(
        Message("Overlap"),
        Message("A stand just past the end of the enemy's front. One at each end fights, though it touches nobody."),
        page(22),
        ruling="frontage",
    ),
    _word(
        Message("Support"),
        Message("What a column's rear stand adds to the one fighting in front of it: half its attacks, rounded down."),
        page(22),
        ruling="support-attacks",
    ),
    _word(
        Message("Flank"),
        Message("Either side of a unit. Attacked there, it is easier to hit, and only the stands on that face fight."),
        page_range(21, 26),
    ),
    _word(
        Message("Rear"),
        Message("The back of a unit. Attacked there, it is easiest of all to hit, and gets no support."),
        page_range(21, 26),
    ),
    _word(
        Message("Unsteady"),
        Message(
            "A unit of several stands is Unsteady when it has half of its wounds left, or fewer. "
            "It is at −1 to hit, shooting or fighting, and enemies in melee are at +1 to hit it."
        ),
        page(20),
        ruling="single-unsteady",
    ),
    _word(Message("Margin"), Message("How many more wounds the winner of a melee dealt than it took."), page(25)),
    _word(
        Message("Break test"),
        Message(
            "The winner of a melee rolls 2D6 and adds the margin. If that beats the loser's T&L, "
            "the loser is broken and leaves the table at once. Nobody flees, rallies or pursues."
        ),
        page(25),
    ),
    _word(
        Message("T&L test"),
        Message("A unit's own player rolls 2D6, and passes at or under its T&L. Evading and some traits call for one."),
        page(28),
    ),
]

_MAGIC = [
    _word(
        Message("Mage"),
        Message("A character who knows every spell of one or two realms, and can cast or dispel once a turn."),
        page_range(40, 43),
    ),
    _word(
        Message("Mana"),
        Message("A mage's store of power for the whole game. Each point buys one D6 to cast or dispel with."),
        page_range(40, 43),
    ),
    _word(Message("Realm"), Message("A family of five spells, one of each level."), page_range(40, 46)),
    _word(
        Message("Plane"), Message("A group of realms. Both of a mage's realms have to be of the same one."), page(40)
    ),
    _word(
        Message("Dispel"),
        Message("To end a spell that is still in play, by spending mana and reaching the score that casts it."),
        page(42),
    ),
    _word(
        Message("Magic missile"),
        Message("A spell that strikes an enemy in range and in sight. Its target cannot be in melee."),
        page_range(40, 43),
    ),
    _word(
        Message("Scroll"),
        Message("One spell that any mage can try once, with no mana. It rolls a D6 for each of the spell's levels."),
        two_pages(54, 55),
    ),
]

_THE_GAME = [
    _word(
        Message("D6"), Message("An ordinary die. 2D6 is two of them added up, and a D3 is one halved and rounded up.")
    ),
    _word(
        Message("Initiative"),
        Message(
            "Who goes first this turn. Each side draws from its own cards, numbered 1 to 8, and the higher wins. "
            "A card is used only once."
        ),
        page(11),
    ),
    _word(
        Message("Victory points"),
        Message(
            "What decides the game. You score an enemy unit's price for removing it, "
            "and half for leaving it with half of its wounds or fewer."
        ),
        two_pages(48, 49),
    ),
    _word(
        Message("Table quarter"),
        Message(
            "An optional objective, worth a figure that you choose in secret. "
            "You hold one if only you have a unit wholly inside it."
        ),
        two_pages(48, 49),
        ruling="quarter-values",
    ),
]
