"""What the rulebook's spells, potions and staffs do to the dice (pp. 44 to 46, 55), by their keys.

One that is not here, as every invented one, is cast and dispelled as any other, and stays as a reminder.
docs/spells-in-play.md lists which are which, and a test holds it to that.
"""

from dataclasses import dataclass, replace
from typing import Literal

from rules.engine.legions.entries import Item, Spell
from rules.engine.legions.play.modifiers import Modifier, On
from rules.engine.messages import Text

_CHARACTER = ("own:character",)
_NO_CHARACTER = ("!own:character",)


@dataclass(frozen=True)
class Working:
    aim: Literal["friend", "enemy", "caster", "army"] = "friend"  # who is offered first as its target
    modifiers: tuple[Modifier, ...] = ()  # for its target, or for the caster's army
    on_enemies: tuple[Modifier, ...] = ()  # for the other army
    facts: tuple[str, ...] = ()
    hits: str = ""  # a roll. Each hit then rolls to wound with `might`.
    might: int = 0
    wounds: str = ""  # a roll of those that its target loses outright
    leeches: bool = False  # those are lost only on a failed T&L test, and go to the caster
    heals: int = 0
    rolls_its_effect: bool = False

    @property
    def counts_in_the_dice(self) -> bool:
        return bool(self.modifiers or self.on_enemies or self.facts or self.hits or self.wounds or self.heals)


def _missile(hits: str, might: int) -> Working:
    return Working("enemy", hits=hits, might=might)


def _each(amount: int, *rolls: On, faces: tuple[int, ...] = ()) -> tuple[Modifier, ...]:
    return tuple(Modifier(on, amount, faces=faces) for on in rolls)


def _to_hit(amount: int, faces: tuple[int, ...] = ()) -> tuple[Modifier, ...]:
    return _each(amount, "to_hit", "shooting_to_hit", faces=faces)


def _to_wound(amount: int, faces: tuple[int, ...] = ()) -> tuple[Modifier, ...]:
    return _each(amount, "to_wound", "shooting_to_wound", faces=faces)


def _set(on: On, value: int, when: tuple[str, ...] = ()) -> tuple[Modifier, ...]:
    return (Modifier(on, value, when=when, how="set"),)


_SHOCK = Modifier("to_hit", 1, when=("charging", *_NO_CHARACTER), group="shock")
_TRAMPLE = Modifier("attacks", 1, when=("charging", *_NO_CHARACTER), group="trample")

WORKINGS = {
    "spirit-1": _missile("D6", 4),
    "spirit-2": Working(facts=("braces",)),
    "spirit-3": Working(modifiers=_each(1, "to_hit")),
    "spirit-4": Working("caster"),
    "spirit-5": Working("army", _set("leadership", 11, _CHARACTER)),
    "air-1": _missile("D3", 6),
    "air-3": Working("enemy", _each(-2, "shooting_to_hit")),
    "air-4": Working("enemy", facts=("cannot-shoot",), hits="D3", might=8),
    "air-5": Working("army", _each(-2, "shooting_to_hit"), on_enemies=_each(-2, "shooting_to_hit")),
    "light-1": Working(facts=("fearless",)),
    "light-2": _missile("D3", 8),
    "light-3": Working(modifiers=_each(-1, "shot_at")),
    "light-4": Working("enemy", _to_hit(-1)),
    "light-5": Working("army", (Modifier("leadership", 1, when=_NO_CHARACTER),)),
    "life-1": Working(heals=1),
    "life-2": _missile("D6", 6),
    "life-3": Working(modifiers=_set("regeneration", 6)),
    "life-4": Working(modifiers=_each(1, "attacks", "shots")),
    "fire-1": _missile("D3", 6),
    "fire-2": Working(modifiers=_set("poison", 6, ("shooting",))),
    "fire-3": Working(modifiers=_set("protection", 12)),
    "fire-4": Working(modifiers=_set("combat_skill", 12)),
    "fire-5": Working("army", _set("regeneration", 6, _CHARACTER)),
    "earth-1": Working(facts=("stubborn",)),
    "earth-2": _missile("D6", 6),
    "earth-3": Working("army", _each(1, "attacks", "to_hit", "to_wound")),
    "earth-4": Working("enemy", _to_hit(-1)),
    "earth-5": Working("army", facts=("braces",)),
    "water-1": Working("enemy", _to_wound(-1)),
    "water-2": _missile("D3", 8),
    "water-3": Working("enemy"),
    "water-4": Working(modifiers=_each(-3, "shooting_to_hit", "shot_at")),
    "water-5": Working("army", (_SHOCK,)),
    "order-1": _missile("D6", 4),
    "order-2": Working(modifiers=_set("leadership", 12)),
    "order-3": Working(modifiers=_set("leadership", 12)),
    "order-5": Working("army", _each(-1, "dispelling"), on_enemies=_each(1, "casting")),
    "chaos-1": _missile("D6", 4),
    "chaos-2": Working("enemy", facts=("warband",)),
    "chaos-3": Working(modifiers=_set("hits_on", 4), wounds="D6"),
    "chaos-4": Working(
        modifiers=(*_to_hit(-1, (1,)), *_to_wound(-1, (2,)), *_to_hit(1, (4, 6)), *_to_wound(1, (5, 6))),
        rolls_its_effect=True,
    ),
    "beast-2": _missile("D3", 8),
    "beast-4": Working(modifiers=(Modifier("protection", 1.5, how="times"),)),
    "beast-5": Working("army", (_SHOCK, _TRAMPLE)),
    "death-1": _missile("D3", 6),
    "death-2": Working(heals=1),
    "death-3": Working(facts=("undead", "fearless", "unbreakable")),
    "death-4": Working("enemy", wounds="D3", leeches=True),
    "darkness-1": Working(modifiers=_each(-1, "shot_at")),
    "darkness-2": _missile("D6", 6),
    "darkness-3": Working("enemy", facts=("cowardly",)),
    "darkness-4": Working("enemy", _to_hit(-1)),
    "darkness-5": Working("army", on_enemies=_each(-1, "leadership")),
}
_POTIONS = {
    "potion-of-healing": Working("caster", heals=1),
    "potion-of-might": Working("caster", (Modifier("might", 2, group="potion"),)),
}


@dataclass(frozen=True)
class SpellRule:
    """A spell, a potion or a staff's power, as the page has it."""

    name: Text
    text: Text
    lasts: str
    working: Working
    realm: Text = ""
    level: int = 0
    cast_on: int = 0
    dice: int = 0  # for a staff, which brings its own


def spell_rule(spell: Spell, realm: Text) -> SpellRule:
    lasts = spell.lasts or "lasting"  # see the ruling "spell-duration"
    working = WORKINGS.get(spell.key, Working("army" if lasts == "aura" else "friend"))
    named = _named(working, spell.name)
    return SpellRule(spell.name, spell.description, lasts, named, realm, spell.level, spell.cast_on)


def item_rule(item: Item) -> SpellRule | None:
    """For a potion, or a staff that casts."""
    if item.kind == "potion":
        working = _POTIONS.get(item.key, Working("caster"))
        return SpellRule(item.name, item.reminder, "instant" if working.heals else "turn", _named(working, item.name))
    if item.key == "flame-lance":
        return SpellRule(item.name, item.reminder, "instant", _missile("1", 12), cast_on=16, dice=4)
    return None


def _named(working: Working, name: Text) -> Working:
    def named(modifier: Modifier) -> Modifier:
        # Of different spells on one roll, the best bonus counts, and the worst penalty. So Bless and Curse cancel.
        group = modifier.group or ("spell-bonus" if modifier.amount > 0 else "spell-penalty")
        return replace(modifier, name=name, group=group)

    return replace(
        working, modifiers=tuple(map(named, working.modifiers)), on_enemies=tuple(map(named, working.on_enemies))
    )
