"""A player's choices, as validated documents. They name catalogue entries by key and hold no prices."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, Strict, create_model, field_validator, model_validator

from rules.documents import MAX_UNITS, Copies, Document, Flag, Name, Notes, PointsLimit, Whole
from rules.legions.stats import STATS

GAME = "legions-of-battle"
HAND_WEAPON = "hand-weapon"
DEFAULT_LIMIT = 6_000
MAX_MANA = 999
MAX_EXTRA_POINTS = 9_999
MAX_BASE_WIDTH = 9_999
MAX_LIST = 200  # entries in any one of a unit's lists

Kind = Literal["multi", "single", "character"]
Category = Literal["heroes", "common", "uncommon", "rare"]
Level = Annotated[int, Strict(), Field(ge=1, le=5)]
Keys = Annotated[tuple[Annotated[str, Strict()], ...], Field(max_length=MAX_LIST)]

_stat_fields: dict[str, Any] = {
    stat.key: (Annotated[int, Strict(), Field(ge=stat.lowest, le=stat.highest)], None) for stat in STATS.values()
}
OwnValues = create_model("OwnValues", __base__=Document, **_stat_fields)


def _named(name: str) -> str:
    if not name:
        raise ValueError("is missing")
    return name


class Mage(Document):
    level: Level = 1
    mana: Annotated[Whole, Field(le=MAX_MANA)] = 0
    realms: Keys = ()


class Scroll(Document):
    realm: Annotated[str, Strict()]
    level: Level


class Extra(Document):
    name: Annotated[Name, AfterValidator(_named)]
    points: Annotated[Whole, Field(le=MAX_EXTRA_POINTS)] = 0
    text: Notes = ""


class Design(Document):
    """One unit."""

    name: Name = ""
    race: Annotated[str, Strict()]
    kind: Kind = "multi"
    stands: Annotated[int, Strict()] = 4
    copies: Copies = 1
    category: Category = "common"
    base_width: Annotated[Whole, Field(le=MAX_BASE_WIDTH)] | None = None  # None: the usual one for its kind
    stats: dict[str, int] = {}  # own values, before mount and armour
    mount: Annotated[str, Strict()] | None = None
    armour: Keys = ()
    weapons: Keys = (HAND_WEAPON,)
    traits: Keys = ()
    mage: Mage | None = None
    items: Keys = ()
    scrolls: Annotated[tuple[Scroll, ...], Field(max_length=MAX_LIST)] = ()
    extras: Annotated[tuple[Extra, ...], Field(max_length=MAX_LIST)] = ()
    notes: Notes = ""

    @model_validator(mode="before")
    @classmethod
    def _defaults_of_its_kind(cls, fields: Any) -> Any:
        if not isinstance(fields, dict) or fields.get("kind") not in ("single", "character"):
            return fields
        return {"stands": 1, "category": "heroes" if fields["kind"] == "character" else "common", **fields}

    @field_validator("stands")
    @classmethod
    def _stands_fit_the_kind(cls, stands: int, info: Any) -> int:
        kind = info.data.get("kind")
        if kind == "multi" and stands not in (4, 6):
            raise ValueError('must be 4 or 6. For one stand, set "kind" to "single" or "character"')
        if kind in ("single", "character") and stands != 1:
            raise ValueError(f"must be 1 for a {kind}")
        return stands

    @field_validator("stats", mode="before")
    @classmethod
    def _own_values(cls, stats: Any) -> dict[str, int]:
        return OwnValues.model_validate(stats).model_dump(exclude_unset=True)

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

    def entries(self) -> Iterator[tuple[str, str]]:
        """Each entry that it names, as the Catalogue attribute that holds it and its key there."""
        yield "races", self.race
        if self.mount:
            yield "mounts", self.mount
        realms = [*(self.mage.realms if self.mage else ()), *(scroll.realm for scroll in self.scrolls)]
        lists = {"armour": self.armour, "weapons": self.weapons, "grades": self.traits, "items": self.items}
        for group, keys in {**lists, "realms": realms}.items():
            yield from ((group, key) for key in keys)


class ArmySettings(Document):
    name: Name = ""
    points_limit: PointsLimit | None = DEFAULT_LIMIT
    lift_caps: Flag = False
    notes: Notes = ""

    @property
    def title(self) -> str:
        return self.name or "Unnamed army"


class ArmyDesign(ArmySettings):
    units: Annotated[tuple[Design, ...], Field(max_length=MAX_UNITS)] = ()
