"""The icons that a unit can have, and the emblems and colours that an army can.

Keys are permanent, since armies and snapshots store them. That of an icon or an emblem is its name at game-icons.net,
and its picture is static/icons/KEY.svg. A colour is the class `colour-KEY` in static/css/base.css.
"""

from typing import NamedTuple

from rules.engine.messages import Message, Text

# In the order in which they are offered: leaders, arms, missiles, mounts, machines, peoples and monsters.
ICONS: dict[str, Text] = {
    "crown": Message("Crown"),
    "barbute": Message("Helmet"),
    "pointy-hat": Message("Wizard's hat"),
    "hood": Message("Hood"),
    "crowned-skull": Message("Crowned skull"),
    "flying-flag": Message("Flag"),
    "hunting-horn": Message("Horn"),
    "broadsword": Message("Sword"),
    "swordman": Message("Sword and shield"),
    "crossed-swords": Message("Crossed swords"),
    "plain-dagger": Message("Dagger"),
    "battle-axe": Message("Axe"),
    "warhammer": Message("Hammer"),
    "spiked-mace": Message("Mace"),
    "war-pick": Message("Pick"),
    "halberd": Message("Halberd"),
    "spears": Message("Spears"),
    "pikeman": Message("Pike"),
    "pitchfork": Message("Pitchfork"),
    "round-shield": Message("Shield"),
    "bowman": Message("Archer"),
    "crossbow": Message("Crossbow"),
    "sling": Message("Sling"),
    "thrown-spear": Message("Javelin"),
    "blunderbuss": Message("Gun"),
    "mounted-knight": Message("Knight"),
    "horse-head": Message("Horse"),
    "wolf-head": Message("Wolf"),
    "boar": Message("Boar"),
    "rat": Message("Rat"),
    "long-legged-spider": Message("Spider"),
    "velociraptor": Message("Great lizard"),
    "chariot": Message("Chariot"),
    "ballista": Message("Bolt thrower"),
    "catapult": Message("Catapult"),
    "cannon": Message("Cannon"),
    "dwarf-face": Message("Dwarf"),
    "elf-helmet": Message("Elven helmet"),
    "orc-head": Message("Orc"),
    "goblin-head": Message("Goblin"),
    "lizardman": Message("Lizardman"),
    "minotaur": Message("Minotaur"),
    "centaur": Message("Centaur"),
    "death-skull": Message("Skull"),
    "shambling-zombie": Message("Zombie"),
    "ghost": Message("Ghost"),
    "troll": Message("Troll"),
    "ogre": Message("Ogre"),
    "giant": Message("Giant"),
    "rock-golem": Message("Golem"),
    "evil-tree": Message("Tree spirit"),
    "spiked-dragon-head": Message("Dragon"),
    "elephant": Message("Elephant"),
    "triple-claws": Message("Claws"),
    "gecko": Message("Lizard"),
    "feathered-wing": Message("Wing"),
    "pegasus": Message("Winged horse"),
    "eagle-head": Message("Eagle"),
    "bat": Message("Bat"),
}

EMBLEMS: dict[str, Text] = {
    "knight-banner": Message("Banner"),
    "crossed-swords": Message("Crossed swords"),
    "crown": Message("Crown"),
    "tower-flag": Message("Tower"),
    "fleur-de-lys": Message("Fleur-de-lis"),
    "anvil": Message("Anvil"),
    "dwarf-helmet": Message("Dwarven helmet"),
    "elf-helmet": Message("Elven helmet"),
    "orc-head": Message("Orc"),
    "crowned-skull": Message("Crowned skull"),
    "lion": Message("Lion"),
    "eagle-head": Message("Eagle"),
    "raven": Message("Raven"),
    "wolf-head": Message("Wolf"),
    "boar": Message("Boar"),
    "ram-profile": Message("Ram"),
    "rat": Message("Rat"),
    "gecko": Message("Lizard"),
    "snake": Message("Serpent"),
    "spiked-dragon-head": Message("Dragon"),
    "oak-leaf": Message("Oak leaf"),
    "sun": Message("Sun"),
    "flame": Message("Flame"),
    "anchor": Message("Anchor"),
}

# Each is dark enough for white text. None is red, which is for problems.
COLOURS: dict[str, Text] = {
    "slate": Message("Slate"),
    "navy": Message("Navy"),
    "blue": Message("Blue"),
    "teal": Message("Teal"),
    "forest": Message("Forest green"),
    "olive": Message("Olive"),
    "ochre": Message("Ochre"),
    "brown": Message("Brown"),
    "wine": Message("Wine"),
    "purple": Message("Purple"),
    "charcoal": Message("Charcoal"),
}


class Look(NamedTuple):
    """The emblem and the colour that Muster gives an army whose player has not chosen."""

    emblem: str
    colour: str


PLAIN_LOOK = Look("knight-banner", "slate")
