"""Catalogue entries in their frozen form. Field names are those of the database models and the book's data file."""

from dataclasses import dataclass, field
from functools import cached_property

from rules.engine.legions.effects import IN_SHOOTING, Effect
from rules.engine.legions.stats import MOUNT_BONUSES, STATS
from rules.engine.legions.weapon_price import formula_price
from rules.engine.messages import Message, Text, joined, plural, shipped, with_full_stop
from rules.engine.roster import Term
from rules.engine.shipped_notes import as_read
from rules.engine.text import signed

ARMOUR_SLOTS = {"body": Message("body armour"), "shield": Message("shield"), "barding": Message("barding")}
ITEM_KINDS = {
    "banner": Message("Banner"),
    "weapon": Message("Magic weapon"),
    "armour": Message("Magic armour"),
    "shield": Message("Magic shield"),
    "staff": Message("Staff"),
    "potion": Message("Potion"),
    "arcane": Message("Arcane item"),
}
PLANES = ("Heavens", "Earth", "Underworld")
# How long a spell lasts, and what that means (pp. 40 to 43). Of two spells the book does not say.
DURATIONS = {
    "instant": Term(Message("Instant"), Message("It is over at once, so it cannot be dispelled.")),
    "turn": Term(Message("For a turn"), Message("It ends with the turn in which it is cast.")),
    "lasting": Term(
        Message("Lasting"),
        Message(
            "It stays until it is dispelled, or its owner cancels it in their own half of a magic phase. "
            "It outlives its caster, and casting it twice adds nothing."
        ),
    ),
    "aura": Term(
        Message("Aura"),
        Message("It covers the whole table until it is dispelled or cancelled. An army has one at a time."),
    ),
}


@dataclass(frozen=True, kw_only=True)
class Entry:
    """Two entries are equal if they play the same: names and wording do not count."""

    key: str
    name: str = field(compare=False)
    former_names: tuple[str, ...] = field(default=(), compare=False)
    summary: str = field(default="", compare=False)
    page: int | None = field(default=None, compare=False)
    ruling: str = field(default="", compare=False)
    retired: bool = field(default=False, compare=False)
    custom: bool = field(default=False, compare=False)
    edited: bool = field(default=False, compare=False)  # a book entry whose figures an admin has changed
    invented: bool = field(default=False, compare=False)  # a player's own. It counts as custom too.
    stamp: str = field(default="", compare=False)  # an invention's: see Provenance

    @cached_property
    def description(self) -> Text:
        """The summary, for showing. The book's can be translated, and a custom entry's is its author's own."""
        return as_read(self.summary) if self.custom else shipped(self.summary)

    @property
    def figures(self) -> Text:
        """What its fields say, in words."""
        return ""

    @cached_property
    def reminder(self) -> Text:
        return joined(" ", [self.figures, self.description])


@dataclass(frozen=True, kw_only=True)
class Race(Entry):
    move: int
    combat_skill: int
    attacks: int
    missile_skill: int
    missile_attacks: int
    might: int
    protection: int
    wounds: int
    leadership: int
    traits: tuple[str, ...] = ()

    @cached_property
    def line(self) -> dict[str, int]:
        return {key: getattr(self, key) for key in STATS}


@dataclass(frozen=True, kw_only=True)
class Mount(Entry):
    move: int
    combat_skill: int = 0
    attacks: int = 0
    might: int = 0
    protection: int = 0
    wounds: int = 0
    leadership: int = 0

    @cached_property
    def bonuses(self) -> dict[str, int]:
        return {key: getattr(self, key) for key in MOUNT_BONUSES if getattr(self, key)}

    @property
    def figures(self) -> Text:
        bonuses = [f"+{bonus} {STATS[key].short}" for key, bonus in self.bonuses.items()]
        return ", ".join([f"Mv {self.move}", *bonuses]) + "."


@dataclass(frozen=True, kw_only=True)
class Armour(Entry):
    slot: str
    protection: int

    @property
    def figures(self) -> Text:
        return f"+{self.protection} Pr."


@dataclass(frozen=True, kw_only=True)
class Weapon(Entry):
    points: int | None = None

    @cached_property
    def price(self) -> int:
        return self.points or 0


@dataclass(frozen=True, kw_only=True)
class MeleeWeapon(Weapon):
    for_mages: bool = False
    paired: bool = False
    two_handed: bool = False
    braces: bool = False
    attacks: int = 0
    to_wound: int = 0
    charging_to_wound: int = 0

    @property
    def figures(self) -> Text:
        """The book's own summaries say all of this, unless an admin has changed the figures."""
        if not (self.custom or self.edited):
            return ""
        rules = [
            (self.attacks, plural("+%(count)s attack a stand.", "+%(count)s attacks a stand.", self.attacks)),
            (self.to_wound, Message("+%(bonus)s to wound.", bonus=self.to_wound)),
            (self.charging_to_wound, Message("+%(bonus)s to wound when charging.", bonus=self.charging_to_wound)),
            (self.braces, Message("Holding against a frontal charge denies the charger its +1 to hit.")),
            (self.two_handed, Message("Needs both hands.")),
            (self.paired, Message("One in each hand.")),
            (self.for_mages, Message("Mages can use it.")),
        ]
        return joined(" ", [rule for applies, rule in rules if applies])


@dataclass(frozen=True, kw_only=True)
class MissileWeapon(Weapon):
    might: int
    close: int | None = None
    long: int | None = None
    move_or_fire: bool = False

    @property
    def formula_price(self) -> int:
        return formula_price(self.close, self.long, self.might)

    @cached_property
    def price(self) -> int:
        return self.formula_price if self.points is None else self.points

    @property
    def figures(self) -> Text:
        parts: list[Text] = [f"Mt {self.might}"]
        if self.close:
            parts.append(Message('close %(inches)s"', inches=self.close))
        if self.long:
            parts.append(Message('long %(inches)s"', inches=self.long))
        restriction = Message("Move or fire.") if self.move_or_fire else ""
        return joined(" ", [with_full_stop(joined(", ", parts)), restriction])


@dataclass(frozen=True, kw_only=True)
class WarMachine(Weapon):
    might: int
    minimum: int | None = None
    close: int | None = None
    close_hits: str = ""
    long: int | None = None
    long_hits: str = ""
    indirect: bool = False
    breath: bool = False

    @property
    def formula_price(self) -> int:
        return formula_price(self.close, self.long, self.might, self.close_hits, self.long_hits)

    @cached_property
    def price(self) -> int:
        return self.formula_price if self.points is None else self.points

    @property
    def figures(self) -> Text:
        parts: list[Text] = [f"Mt {self.might}"]
        for hits, inches in ((self.close_hits, self.close), (self.long_hits, self.long)):
            if inches:
                parts.append(Message('%(roll)s hits to %(inches)s"', roll=hits, inches=inches))
        if self.minimum:
            parts.append(Message('minimum %(inches)s"', inches=self.minimum))
        sight = Message("Needs no line of sight.") if self.indirect else ""
        return joined(" ", [with_full_stop(joined(", ", parts)), sight])


@dataclass(frozen=True, kw_only=True)
class Trait(Entry):
    points: int = 0
    levels: tuple[tuple[str, int], ...] = ()
    includes: tuple[str, ...] = ()
    effects: tuple[Effect, ...] = ()

    @property
    def figures(self) -> Text:
        return joined(" ", (effect.rule for effect in self.effects))

    @cached_property
    def grades(self) -> tuple["Grade", ...]:
        if not self.levels:
            return (Grade(key=self.key, trait=self, level="", name=self.name, points=self.points),)
        return tuple(
            Grade(key=f"{self.key}:{level}", trait=self, level=level, name=f"{self.name} {level}", points=points)
            for level, points in self.levels
        )


@dataclass(frozen=True, slots=True)
class Grade:
    """A trait as a unit has it: at one level, if it has levels."""

    key: str
    trait: Trait
    level: str
    name: str
    points: int


@dataclass(frozen=True, kw_only=True)
class Item(Entry):
    kind: str
    points: int
    protection: int = 0
    traits: tuple[str, ...] = ()
    for_mages: bool = False
    two_handed: bool = False
    mage_levels: int = 0
    # The rest change dice rolls, never the stat line or its price.
    combat_skill: int = 0
    might: int = 0
    to_hit: int = 0
    to_wound: int = 0
    shooting_to_hit: int = 0
    shot_at: int = 0
    break_dice: int = 2
    steady: bool = False
    great_weapon: bool = False
    against_race: str = ""
    against_combat_skill: int = 0
    against_to_wound: int = 0
    effects: tuple[Effect, ...] = ()

    @cached_property
    def slot(self) -> str:
        return {"armour": "body", "shield": "shield"}.get(self.kind, "")

    @property
    def is_bow(self) -> bool:
        return self.kind == "weapon" and self.shooting_to_hit > 0

    @property
    def works_in_melee(self) -> bool:
        in_melee = (self.combat_skill, self.might, self.to_hit, self.to_wound, self.great_weapon, self.against_race)
        has_a_melee_effect = any(effect.on not in IN_SHOOTING for effect in self.effects)
        return not self.works_in_shooting or any(in_melee) or has_a_melee_effect

    @property
    def works_in_shooting(self) -> bool:
        return self.is_bow or any(effect.on == "shooting_to_hit" for effect in self.effects)

    @property
    def figures(self) -> Text:
        """As for a melee weapon. What it adds to the stat line shows there."""
        if not (self.custom or self.edited):
            return ""
        rules: list[tuple[int, Text]] = [
            (self.combat_skill, f"+{self.combat_skill} Cs."),
            (self.might, f"+{self.might} Mt."),
            (self.to_hit, Message("+%(bonus)s to hit.", bonus=self.to_hit)),
            (self.to_wound, Message("+%(bonus)s to wound.", bonus=self.to_wound)),
            (self.shooting_to_hit, Message("+%(bonus)s to hit when shooting.", bonus=self.shooting_to_hit)),
            (self.shot_at, Message("Shots at its bearer are at %(bonus)s.", bonus=signed(self.shot_at))),
            (self.break_dice > 2, Message("Breaks enemies on the best two of %(dice)sD6.", dice=self.break_dice)),
            (self.steady, Message("Losses never make the unit Unsteady.")),
            (self.great_weapon, Message("Counts as a great weapon.")),
            (self.two_handed, Message("Needs both hands.")),
            *((True, effect.rule) for effect in self.effects),
        ]
        return joined(" ", [rule for applies, rule in rules if applies])


@dataclass(frozen=True, kw_only=True)
class Realm(Entry):
    plane: str


@dataclass(frozen=True, kw_only=True)
class Spell(Entry):
    realm: str
    level: int
    lasts: str = field(default="", compare=False)  # a key of DURATIONS. Like the summary, it only informs.

    @property
    def cast_on(self) -> int:
        return 4 * self.level

    @property
    def figures(self) -> Text:
        return with_full_stop(DURATIONS[self.lasts].label) if self.lasts else ""


SECTIONS: dict[str, type[Entry]] = {
    "races": Race,
    "mounts": Mount,
    "armour": Armour,
    "melee_weapons": MeleeWeapon,
    "missile_weapons": MissileWeapon,
    "war_machines": WarMachine,
    "traits": Trait,
    "items": Item,
    "realms": Realm,
    "spells": Spell,
}
SECTION_OF = {kind: section for section, kind in SECTIONS.items()}
