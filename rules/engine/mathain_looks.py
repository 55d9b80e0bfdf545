"""The icons, emblems and colours that Muster chooses in Mathain, for a player who has not."""

from rules.engine.looks import PLAIN_LOOK, Look

_FACTION_LOOKS = {
    "mathain": Look("crown", "blue"),
    "thirion": Look("oak-leaf", "forest"),
    "morga": Look("raven", "charcoal"),
}
_CATEGORY_ICONS = {"commander": "crown", "infantry": "swordman", "cavalry": "horse-head", "special": "barbute"}
_TROOP_ICONS = {
    "mathain-priest": "pointy-hat",
    "mathain-standard-bearer": "flying-flag",
    "mathain-archers": "bowman",
    "mathain-knights": "mounted-knight",
    "mathain-chariot": "chariot",
    "mathain-crossbowmen": "crossbow",
    "thirion-merlin": "pointy-hat",
    "thirion-woodsmen": "battle-axe",
    "thirion-woods-archers": "bowman",
    "thirion-hunters": "hood",
    "thirion-forest-heavy-cavalry": "mounted-knight",
    "thirion-forest-spirit": "evil-tree",
    "thirion-stone-thrower": "catapult",
    "thirion-giant": "giant",
    "morga-druid": "pointy-hat",
    "morga-hornblower": "hunting-horn",
    "morga-raiders": "battle-axe",
    "morga-archers": "bowman",
    "morga-giant": "giant",
}


def troop_icon(key: str, category: str) -> str:
    return _TROOP_ICONS.get(key, _CATEGORY_ICONS[category])


def faction_look(key: str) -> Look:
    return _FACTION_LOOKS.get(key, PLAIN_LOOK)
