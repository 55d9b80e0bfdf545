"""Each kind of invention, as a book or an army stores it. Its fields are those of entries.py, and it names by key."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, Field, Strict, TypeAdapter, field_validator

from rules.engine.books import Invention, Reference
from rules.engine.documents import Flag, InvalidValue, Name, Notes, RequiredName, between, blank_or_one_of, one_of
from rules.engine.legions.effects import Effects
from rules.engine.legions.entries import ARMOUR_SLOTS, DURATIONS, ITEM_KINDS, PLANES
from rules.engine.legions.stats import STATS, range_of
from rules.engine.legions.weapon_price import MAX_RANGE, band_faults, machine_faults, parse_hits
from rules.engine.messages import Message, Text, text_of
from rules.engine.text import quoted

MAX_POINTS = 9_999
MAX_SUMMARY = 1_000  # characters
MAX_NAMED = 50  # traits that one invention brings, levels of a trait, and former names


def _short(summary: str) -> str:
    if len(summary) > MAX_SUMMARY:
        raise InvalidValue(
            Message("can have at most %(most)s characters", most=MAX_SUMMARY),
            Message("That is too long. It can have at most %(most)s characters.", most=MAX_SUMMARY),
        )
    return summary


def _tidied_roll(text: str) -> str:
    try:
        return text and str(parse_hits(text))
    except ValueError as error:
        clause = Message("%(text)s is not a roll such as D6, D3-1 or 2D6-2", text=quoted(text))
        raise InvalidValue(clause, text_of(error)) from None


Points = Annotated[int, between(0, MAX_POINTS)]
Bonus = Annotated[int, between(0, 12)]
SmallBonus = Annotated[int, between(0, 6)]
RollBonus = Annotated[int, between(0, 5)]
Inches = Annotated[int, between(1, MAX_RANGE)] | None
Hits = Annotated[Name, AfterValidator(_tidied_roll)]
Named = Annotated[str, Field(strict=True, max_length=200)]
ManyNamed = Annotated[tuple[Named, ...], Field(max_length=MAX_NAMED)]
TraitLevel = Annotated[str, Field(strict=True, max_length=3)]


class Invented(Invention):
    # Each field that names other entries, and the Catalogue attribute that holds those.
    REFERENCES: ClassVar[dict[str, str]] = {}
    GROUP: ClassVar[str]  # the attribute that holds this kind, within which a name is its alone

    section: str
    name: RequiredName
    former_names: Annotated[tuple[Name, ...], Field(max_length=MAX_NAMED)] = ()
    summary: Annotated[Notes, AfterValidator(_short)] = ""

    def references(self) -> Iterator[Reference]:
        for field, group in self.REFERENCES.items():
            named = getattr(self, field)
            keys = [named] if isinstance(named, str) else named
            yield from ((group, key) for key in keys if key)

    def references_to_it(self, key: str) -> Iterator[Reference]:
        yield self.GROUP, key

    def faults(self) -> dict[str, Text]:
        """What is wrong between its fields, by the field to mend."""
        return {}


class InventedRace(Invented):
    GROUP = "races"
    REFERENCES = {"traits": "grades"}

    section: Literal["races"]
    move: Annotated[int, range_of("move")]
    combat_skill: Annotated[int, range_of("combat_skill")]
    attacks: Annotated[int, range_of("attacks")]
    missile_skill: Annotated[int, range_of("missile_skill")]
    missile_attacks: Annotated[int, range_of("missile_attacks")]
    might: Annotated[int, range_of("might")]
    protection: Annotated[int, range_of("protection")]
    wounds: Annotated[int, range_of("wounds")]
    leadership: Annotated[int, range_of("leadership")]
    traits: ManyNamed = ()


class InventedMount(Invented):
    GROUP = "mounts"

    section: Literal["mounts"]
    move: Annotated[int, range_of("move")]
    combat_skill: Bonus = 0
    attacks: SmallBonus = 0
    might: Bonus = 0
    protection: Bonus = 0
    wounds: SmallBonus = 0
    leadership: Bonus = 0


class InventedArmour(Invented):
    GROUP = "armour"

    section: Literal["armour"]
    slot: Annotated[Name, one_of(ARMOUR_SLOTS, Message("no slot %(name)s."))]
    protection: Bonus = 0


class InventedMeleeWeapon(Invented):
    GROUP = "weapons"

    section: Literal["melee_weapons"]
    points: Points | None = None
    for_mages: Flag = False
    paired: Flag = False
    two_handed: Flag = False
    braces: Flag = False
    attacks: SmallBonus = 0
    to_wound: RollBonus = 0
    charging_to_wound: RollBonus = 0


class InventedShootingWeapon(Invented):
    GROUP = "weapons"

    points: Points | None = None  # None for the formula's
    might: Annotated[int, between(0, STATS["might"].highest)]
    close: Inches = None
    long: Inches = None


class InventedMissileWeapon(InventedShootingWeapon):
    section: Literal["missile_weapons"]
    move_or_fire: Flag = False

    def faults(self) -> dict[str, Text]:
        return band_faults(self.close, self.long)


class InventedWarMachine(InventedShootingWeapon):
    section: Literal["war_machines"]
    minimum: Inches = None
    close_hits: Hits = ""
    long_hits: Hits = ""
    indirect: Flag = False
    breath: Flag = False

    def faults(self) -> dict[str, Text]:
        return machine_faults(self.minimum, self.close, self.long, self.close_hits, self.long_hits)


class InventedTrait(Invented):
    GROUP = "traits"
    REFERENCES = {"includes": "grades"}

    section: Literal["traits"]
    points: Points = 0
    levels: Annotated[tuple[tuple[TraitLevel, Points], ...], Field(max_length=MAX_NAMED)] = ()
    includes: ManyNamed = ()
    effects: Effects = ()

    @field_validator("levels", mode="before")
    @classmethod
    def _levels_as_text(cls, levels: object) -> object:
        """A file can write a level as 2 or as "2"."""
        if not isinstance(levels, list):
            return levels
        return [[str(pair[0]), *pair[1:]] if isinstance(pair, list) and pair else pair for pair in levels]

    def references_to_it(self, key: str) -> Iterator[Reference]:
        yield "grades", key
        yield from (("grades", f"{key}:{level}") for level, _points in self.levels)

    def faults(self) -> dict[str, Text]:
        levels = [level for level, _points in self.levels]
        if not all(level.isascii() and level.removesuffix("+").isdigit() for level in levels):
            return {"levels": Message('Write each level like "2" or "5+".')}
        if len(set(levels)) < len(levels):
            return {"levels": Message("A level is listed twice.")}
        return {}


class InventedItem(Invented):
    GROUP = "items"
    REFERENCES = {"traits": "grades", "against_race": "races"}

    section: Literal["items"]
    kind: Annotated[Name, one_of(ITEM_KINDS, Message("no kind of item %(name)s."))]
    points: Points = 0
    protection: Bonus = 0
    traits: ManyNamed = ()
    for_mages: Flag = False
    two_handed: Flag = False
    mage_levels: RollBonus = 0
    combat_skill: Bonus = 0
    might: Bonus = 0
    to_hit: RollBonus = 0
    to_wound: RollBonus = 0
    shooting_to_hit: RollBonus = 0
    shot_at: Annotated[int, between(-5, 5)] = 0
    break_dice: Annotated[int, between(2, 4)] = 2
    steady: Flag = False
    great_weapon: Flag = False
    against_race: Named = ""
    against_combat_skill: Bonus = 0
    against_to_wound: RollBonus = 0
    effects: Effects = ()


class InventedRealm(Invented):
    GROUP = "realms"

    section: Literal["realms"]
    plane: Annotated[Name, one_of(PLANES, Message("no plane %(name)s."))]


class InventedSpell(Invented):
    GROUP = "spells"
    REFERENCES = {"realm": "realms"}

    section: Literal["spells"]
    realm: RequiredName
    level: Annotated[int, Strict(), Field(ge=1, le=5)]
    lasts: Annotated[Name, blank_or_one_of(DURATIONS, Message("no duration %(name)s."))] = ""

    @property
    def part_of(self) -> str:
        return self.realm


MODELS: dict[str, type[Invented]] = {
    "races": InventedRace,
    "mounts": InventedMount,
    "armour": InventedArmour,
    "melee_weapons": InventedMeleeWeapon,
    "missile_weapons": InventedMissileWeapon,
    "war_machines": InventedWarMachine,
    "traits": InventedTrait,
    "items": InventedItem,
    "realms": InventedRealm,
    "spells": InventedSpell,
}

AnyInvented = Annotated[
    InventedRace
    | InventedMount
    | InventedArmour
    | InventedMeleeWeapon
    | InventedMissileWeapon
    | InventedWarMachine
    | InventedTrait
    | InventedItem
    | InventedRealm
    | InventedSpell,
    Field(discriminator="section"),
]
STORED: TypeAdapter[Mapping[str, Invented]] = TypeAdapter(dict[str, AnyInvented])
