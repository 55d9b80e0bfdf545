"""A player's choices, as validated documents. They name catalogue entries by key and hold no prices."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field, Strict, ValidationInfo, field_validator, model_validator

from rules.engine.books import MAX_TROOP_TYPES, BookSettings, BookTroopType, TroopOrigin
from rules.engine.documents import (
    MAX_UNITS,
    UNWRITTEN_IF_BLANK,
    ArmyDocument,
    Document,
    Flag,
    KeysOf,
    Name,
    Notes,
    PointsLimit,
    RequiredName,
    UnitDesign,
    Whole,
    between,
)
from rules.engine.legions.homebrew.documents import AnyInvented
from rules.engine.legions.stats import range_of
from rules.engine.messages import Message
from rules.engine.packs import SettingsWithPack

GAME = "legions-of-battle"
HAND_WEAPON = "hand-weapon"
DEFAULT_LIMIT = 6_000
MAX_MANA = 999
MAX_EXTRA_POINTS = 9_999
MAX_BASE_WIDTH = 9_999
MAX_STAT_STEPS = 2  # by which an upgrade can better a stat
MAX_LIST = 200  # entries in any one of a unit's lists

Kind = Literal["multi", "single", "character"]
Category = Literal["heroes", "common", "uncommon", "rare"]
Level = Annotated[int, Strict(), Field(ge=1, le=5)]
Keys = Annotated[tuple[Annotated[str, Strict()], ...], Field(max_length=MAX_LIST)]


class OwnValues(Document):
    """What a design's `stats` can hold. Only the keys that are given are kept, so the defaults mean nothing."""

    move: Annotated[int, range_of("move")] = 0
    combat_skill: Annotated[int, range_of("combat_skill")] = 0
    attacks: Annotated[int, range_of("attacks")] = 0
    missile_skill: Annotated[int, range_of("missile_skill")] = 0
    missile_attacks: Annotated[int, range_of("missile_attacks")] = 0
    might: Annotated[int, range_of("might")] = 0
    protection: Annotated[int, range_of("protection")] = 0
    wounds: Annotated[int, range_of("wounds")] = 0
    leadership: Annotated[int, range_of("leadership")] = 0


class Mage(Document):
    level: Level = 1
    mana: Annotated[Whole, Field(le=MAX_MANA)] = 0
    realms: Keys = ()


class Scroll(Document):
    realm: Annotated[str, Strict()]
    level: Level


class Extra(Document):
    name: RequiredName
    points: Annotated[Whole, Field(le=MAX_EXTRA_POINTS)] = 0
    text: Notes = ""


class Design(UnitDesign):
    """One unit."""

    has_stands = True

    race: Annotated[str, Strict()]
    kind: Kind = "multi"
    stands: Annotated[int, Strict()] = 4
    category: Category = "common"
    base_width: Annotated[Whole, Field(le=MAX_BASE_WIDTH)] | None = None  # None: the usual one for its kind
    stats: Annotated[dict[str, int], KeysOf(OwnValues)] = {}  # own values, before mount and armour
    mount: Annotated[str, Strict()] | None = None
    armour: Keys = ()
    weapons: Keys = (HAND_WEAPON,)
    traits: Keys = ()
    hates: Annotated[Name, UNWRITTEN_IF_BLANK] = ""  # whom; it counts only while the unit has Hatred
    mage: Mage | None = None
    items: Keys = ()
    scrolls: Annotated[tuple[Scroll, ...], Field(max_length=MAX_LIST)] = ()
    extras: Annotated[tuple[Extra, ...], Field(max_length=MAX_LIST)] = ()
    from_list: "Origin | None" = None

    @model_validator(mode="before")
    @classmethod
    def _defaults_of_its_kind(cls, fields: object) -> object:
        if not isinstance(fields, dict) or fields.get("kind") not in ("single", "character"):
            return fields
        category = "heroes" if fields["kind"] == "character" else "common"
        return {"stands": 1, "category": category, **fields}

    @field_validator("stands")
    @classmethod
    def _stands_fit_the_kind(cls, stands: int, info: ValidationInfo) -> int:
        kind = info.data.get("kind")
        if kind == "multi" and stands not in (4, 6):
            raise ValueError(Message('must be 4 or 6. For one stand, set "kind" to "single" or "character"'))
        if kind == "single" and stands != 1:
            raise ValueError(Message("must be 1 for a single"))
        if kind == "character" and stands != 1:
            raise ValueError(Message("must be 1 for a character"))
        return stands

    @field_validator("weapons")
    @classmethod
    def _never_unarmed(cls, weapons: tuple[str, ...]) -> tuple[str, ...]:
        return weapons or (HAND_WEAPON,)

    @property
    def usual_base_width(self) -> int:
        return 25 if self.kind == "character" else 40

    @property
    def base(self) -> int:
        return self.usual_base_width if self.base_width is None else self.base_width

    @property
    def stand_count(self) -> int:
        return self.stands

    @property
    def usual_figures_a_stand(self) -> int:
        """The rules leave it to the player. Their picture has four on foot, and a rider takes the room of two."""
        if self.kind != "multi":
            return 1
        return 2 if self.mount else 4

    @property
    def known_realms(self) -> tuple[str, ...]:
        return self.mage.realms if self.mage else ()

    def entries(self) -> Iterator[tuple[str, str]]:
        yield from self.chosen()
        if self.from_list:
            yield from self.from_list.troop_type.entries()

    def chosen(self) -> Iterator[tuple[str, str]]:
        yield "races", self.race
        if self.mount:
            yield "mounts", self.mount
        yield from (("armour", key) for key in self.armour)
        yield from (("weapons", key) for key in self.weapons)
        yield from (("grades", key) for key in self.traits)
        yield from (("items", key) for key in self.items)
        yield from (("realms", key) for key in self.known_realms)
        yield from (("realms", scroll.realm) for scroll in self.scrolls)


Steps = Annotated[int, between(1, MAX_STAT_STEPS)]


class StatSteps(Document):
    """What the `stats` of a list's upgrades can hold: any but Move. As in OwnValues, the defaults mean nothing."""

    combat_skill: Steps = 0
    attacks: Steps = 0
    missile_skill: Steps = 0
    missile_attacks: Steps = 0
    might: Steps = 0
    protection: Steps = 0
    wounds: Steps = 0
    leadership: Steps = 0


# Each list of Upgrades, and the Catalogue attribute that holds its entries.
OFFERED = {
    "mounts": "mounts",
    "armour": "armour",
    "weapons": "weapons",
    "traits": "grades",
    "items": "items",
    "realms": "realms",
}


class Upgrades(Document):
    """What a list's author offers. The engine prices each for the stand."""

    mounts: Keys = ()
    armour: Keys = ()
    weapons: Keys = ()
    traits: Keys = ()
    items: Keys = ()
    realms: Keys = ()
    stats: Annotated[dict[str, int], KeysOf(StatSteps)] = {}  # up to this many steps better
    mage_level: Level | None = None  # up to this one
    mana: Flag = False  # any amount
    scrolls: Flag = False  # any of them


class TroopType(Design, BookTroopType):
    """One entry of an army list (pp. 52, 53)."""

    copies: Literal[1] = 1
    from_list: None = None
    sizes: Annotated[tuple[Literal[4, 6], ...], Field(max_length=2)] = (4, 6)
    upgrades: Upgrades = Upgrades()

    @property
    def allowed_stands(self) -> list[int]:
        return sorted({self.stands, *self.sizes}) if self.kind == "multi" else [1]

    def entries(self) -> Iterator[tuple[str, str]]:
        yield from self.chosen()
        yield from ((group, key) for field, group in OFFERED.items() for key in getattr(self.upgrades, field))


class Origin(TroopOrigin):
    troop_type: TroopType


Design.model_rebuild()


class ArmySettings(SettingsWithPack):
    game = GAME

    points_limit: PointsLimit | None = DEFAULT_LIMIT
    lift_caps: Flag = False

    @property
    def caps_are_lifted(self) -> bool:
        """Any pack decides this, even one that does not mention it."""
        return self.rule_pack.lift_caps if self.rule_pack else self.lift_caps

    def in_force(self) -> dict[str, object]:
        return {**super().in_force(), "lift_caps": self.caps_are_lifted}


class LegionsDocument(ArmyDocument):
    """What an army and a book share. An army's inventions are its copies of those that it uses."""

    inventions: Annotated[dict[str, AnyInvented], UNWRITTEN_IF_BLANK] = {}


class ArmyDesign(LegionsDocument, ArmySettings):
    units: Annotated[tuple[Design, ...], Field(max_length=MAX_UNITS)] = ()


class ListSettings(BookSettings):
    game = f"{GAME}/list"

    lift_caps: Flag = False

    @property
    def caps_are_lifted(self) -> bool:
        return self.lift_caps


class ListDesign(LegionsDocument, ListSettings):
    units: Annotated[tuple[TroopType, ...], Field(max_length=MAX_TROOP_TYPES)] = ()
