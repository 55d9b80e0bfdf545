"""One unit as the page's dice need it: its figures, its facts and its modifiers. modifiers.py explains those."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.engine.legions.cards import known_spells, one_use_things
from rules.engine.legions.design import Scroll
from rules.engine.legions.effects import IN_SHOOTING, Effect
from rules.engine.legions.entries import Item, MissileWeapon, Trait, WarMachine
from rules.engine.legions.odds.fighter import USUAL_BREAK_DICE, magic_weapons
from rules.engine.legions.odds.shooting import CHARACTER_SIZES, shooting_weapons
from rules.engine.legions.play.modifiers import Modifier, On
from rules.engine.legions.play.phases import Phase
from rules.engine.legions.play.spells import SpellRule, item_rule, spell_rule
from rules.engine.legions.stand import Stand
from rules.engine.legions.weapon_price import parse_hits
from rules.engine.messages import Message, Text
from rules.engine.roster import Term
from rules.engine.text import fold

FLYING_MOVE = 12
_CHARGING = ("charging",)

# By the keys of the rulebook's traits. A trait with levels adds its level, and any other 1.
_TRAIT_MODIFIERS = {
    "shock": Modifier("to_hit", 1, when=_CHARGING, group="shock"),
    "trample": Modifier("attacks", 1, when=_CHARGING, group="trample"),
    "phalanx": Modifier("support", 1),
    "crew": Modifier("shot_at", -1),
    "poisoned-attacks": Modifier("poison", 1, how="set"),
    "regeneration": Modifier("regeneration", 1, how="set"),
}
# The rulebook's items that do what no field of an item says.
_ITEM_MODIFIERS = {
    "banner-of-command": Modifier("test_dice", 3, how="set"),
    "mage-bane": Modifier("casting_at", 8, when=("attack-spell",)),
}
_ITEM_FACTS = {"taskmasters-lash": "lashes:race:vermin", "stormbringer": "drains-with:stormbringer"}

# The traits and items that a player has to remember, by the phase in which they do.
_REMEMBERED = {
    Phase.MAGIC: ("staff-of-life", "flame-lance", "mage-bane"),
    Phase.CHARGES: ("bloodlust", "cowardly", "feigned-flight", "flying", "hatred", "light-troops", "stakes", "terror"),
    Phase.MOVE_AND_FIRE: ("aquatic", "drilled", "ethereal", "flying", "light-troops", "war-machine", "warband"),
    Phase.COMBAT: ("horde", "stubborn", "unbreakable", "goblin-war-drums", "taskmasters-lash", "potion-of-might"),
}


@dataclass(frozen=True)
class Band:
    """A weapon's close or long range. A machine rolls `hits` for each stand, and makes no roll to hit."""

    inches: int
    is_long: bool
    hits: str = ""


@dataclass(frozen=True)
class Missile:
    name: Text
    might: int
    bands: tuple[Band, ...]
    facts: tuple[str, ...]
    text: Text


@dataclass(frozen=True)
class MagicWeapon:
    key: str
    name: Text


@dataclass(frozen=True)
class OneUse:
    """A potion has one spell, and a scroll those of its realm and level."""

    spells: tuple[str, ...]
    is_potion: bool


@dataclass(frozen=True)
class Reminder:
    name: Text
    phase: Phase


@dataclass(frozen=True)
class Profile:
    stats: dict[str, int]  # the stat line, and its stands
    lifts_caps: bool
    facts: tuple[str, ...]
    modifiers: tuple[Modifier, ...]
    missiles: tuple[Missile, ...]
    melee_weapons: tuple[MagicWeapon, ...]  # the first is used unless the player picks another
    shooting_weapons: tuple[MagicWeapon, ...]
    casting_dice: int  # the most
    spells: tuple[str, ...]
    staffs: tuple[str, ...]
    one_use: tuple[OneUse, ...]  # in the order of its card's
    distances: tuple[Term, ...]
    reminders: tuple[Reminder, ...]


def profile_of(stand: Stand) -> Profile:
    return Profile(
        stats={**stand.line, "stands": stand.design.stands},
        lifts_caps=stand.lift_caps,
        facts=tuple(_facts(stand)),
        modifiers=(*_trait_modifiers(stand), *_weapon_modifiers(stand), *_carried_modifiers(stand)),
        missiles=tuple(map(_missile, shooting_weapons(stand))),
        melee_weapons=_magic_weapons(stand, shooting=False),
        shooting_weapons=_magic_weapons(stand, shooting=True),
        casting_dice=stand.mage_level + 1 if stand.design.mage else 0,
        spells=tuple(spell.key for spell in known_spells(stand)),
        staffs=tuple(item.key for item in stand.items if item.kind == "staff" and item_rule(item)),
        one_use=tuple(_one_use(stand, thing) for _name, thing in one_use_things(stand)),
        distances=tuple(_distances(stand)),
        reminders=tuple(_reminders(stand)),
    )


def spells_used_by(stand: Stand) -> dict[str, SpellRule]:
    """All that its profile names, by key."""
    catalogue = stand.catalogue
    spells = known_spells(stand)
    for scroll in set(stand.design.scrolls):
        spells += catalogue.spells_of(scroll.realm, scroll.level)
    rules = {spell.key: spell_rule(spell, catalogue.realms[spell.realm].name) for spell in spells}
    for item in stand.items:
        if rule := item_rule(item):
            rules[item.key] = rule
    return rules


def _facts(stand: Stand) -> Iterator[str]:
    yield stand.design.kind
    yield f"race:{stand.race.key}"
    yield from (f"race-name:{fold(name)}" for name in (stand.race.name, *stand.race.former_names))
    # An admin's trait could have the key of a fact of the table, such as "column".
    yield from (key for key, grade in stand.traits.items() if not grade.trait.custom)
    yield from (_ITEM_FACTS[item.key] for item in stand.items if item.key in _ITEM_FACTS)
    if "steadfast" in stand.traits or any(weapon.braces for weapon in stand.melee):
        yield "braces"


def _trait_modifiers(stand: Stand) -> Iterator[Modifier]:
    for grade in stand.traits_by_name:
        if modifier := _TRAIT_MODIFIERS.get(grade.trait.key):
            amount = int(grade.level.rstrip("+")) if grade.level else modifier.amount
            yield replace(modifier, name=grade.name, amount=amount)
        yield from (_of_effect(effect, grade.name) for effect in grade.trait.effects)
    if stand.design.kind == "character" and stand.target_size in CHARACTER_SIZES:
        size = CHARACTER_SIZES[stand.target_size]
        yield Modifier("shot_at", size.amount, size.reason)


def _of_effect(effect: Effect, name: Text) -> Modifier:
    conditions = {
        "always": (),
        "charging": _CHARGING,
        "charged": ("charged",),
        "against": (f"enemy:race-name:{fold(effect.race)}",),
    }
    on: On = "break_leadership" if effect.on == "leadership" else effect.on
    return Modifier(on, effect.amount, name, conditions[effect.when])


def _weapon_modifiers(stand: Stand) -> Iterator[Modifier]:
    """A stand strikes with one melee weapon, so those of a kind share a group."""
    for weapon in stand.melee:
        modifiers = (
            Modifier("attacks", weapon.attacks, weapon.name, group="weapon"),
            Modifier("to_wound", weapon.to_wound, weapon.name, group="weapon"),
            Modifier("to_wound", weapon.charging_to_wound, weapon.name, _CHARGING, group="lance"),
        )
        yield from (modifier for modifier in modifiers if modifier.amount)


def _carried_modifiers(stand: Stand) -> Iterator[Modifier]:
    weapons = {item.key: item for item in stand.items if item.kind == "weapon"}  # two alike are wielded as one
    for item in [*weapons.values(), *(item for item in stand.items if item.kind != "weapon")]:
        wielded = (f"own:wields:{item.key}",) if item.kind == "weapon" else ()
        for modifier in _item_modifiers(item):
            if modifier.amount:
                yield replace(modifier, name=item.name, when=(*wielded, *modifier.when))


def _item_modifiers(item: Item) -> Iterator[Modifier]:
    its_race = f"enemy:race:{item.against_race}"
    yield Modifier("combat_skill", item.combat_skill, when=(f"!{its_race}",) if item.against_combat_skill else ())
    yield Modifier("combat_skill", item.against_combat_skill, when=(its_race,))
    yield Modifier("might", item.might)
    yield Modifier("to_hit", item.to_hit)
    yield Modifier("to_wound", item.to_wound)
    yield Modifier("to_wound", item.against_to_wound, when=(its_race,))
    yield Modifier("to_wound", int(item.great_weapon), group="weapon")
    yield Modifier("shooting_to_hit", item.shooting_to_hit)
    yield Modifier("shot_at", item.shot_at)
    yield from (_of_effect(effect, item.name) for effect in item.effects)
    if item.break_dice > USUAL_BREAK_DICE:
        yield Modifier("break_dice", item.break_dice, how="set")
    if item.key in _ITEM_MODIFIERS:
        yield _ITEM_MODIFIERS[item.key]


def _missile(weapon: MissileWeapon | WarMachine) -> Missile:
    rolls = (weapon.close_hits, weapon.long_hits) if isinstance(weapon, WarMachine) else ("", "")
    close_hits, long_hits = (str(parse_hits(roll)) if roll else "" for roll in rolls)
    bands = (Band(weapon.close or 0, False, close_hits), Band(weapon.long or 0, True, long_hits))
    facts = ("move-or-fire",) if isinstance(weapon, MissileWeapon) and weapon.move_or_fire else ()
    return Missile(weapon.name, weapon.might, tuple(band for band in bands if band.inches), facts, weapon.reminder)


def _magic_weapons(stand: Stand, shooting: bool) -> tuple[MagicWeapon, ...]:
    weapons = (MagicWeapon(item.key, item.name) for item in magic_weapons(stand, shooting=shooting))
    return tuple(dict.fromkeys(weapons))


def _one_use(stand: Stand, thing: Item | Scroll) -> OneUse:
    if isinstance(thing, Item):
        return OneUse((thing.key,), is_potion=True)
    return OneUse(tuple(spell.key for spell in stand.catalogue.spells_of(thing.realm, thing.level)), is_potion=False)


def _distances(stand: Stand) -> Iterator[Term]:
    move = stand.line["move"]
    yield Term(Message("Move"), f'{move}"')
    yield Term(Message("Charge or double"), f'{2 * move}"')
    yield Term(Message("Retire"), f'{move // 2}½"' if move % 2 else f'{move // 2}"')
    if "flying" in stand.traits:
        yield Term(Message("Fly"), f'{FLYING_MOVE}"')
        yield Term(Message("Flying charge"), f'{2 * FLYING_MOVE}"')


def _reminders(stand: Stand) -> Iterator[Reminder]:
    entries: list[tuple[Text, Trait | Item]] = [(grade.name, grade.trait) for grade in stand.traits_by_name]
    entries += [(item.name, item) for item in stand.items]
    for name, entry in dict.fromkeys(entries):
        phases = {phase for phase, keys in _REMEMBERED.items() if entry.key in keys}
        phases |= {Phase.MOVE_AND_FIRE if effect.on in IN_SHOOTING else Phase.COMBAT for effect in entry.effects}
        yield from (Reminder(name, phase) for phase in Phase if phase in phases)
    yield from (Reminder(weapon.name, Phase.MOVE_AND_FIRE) for weapon in shooting_weapons(stand))
    if stand.design.mage:
        yield Reminder(Message("Level %(level)s mage", level=stand.mage_level), Phase.MAGIC)
