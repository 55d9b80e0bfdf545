"""A rule pack: a club's rules for an army of any game. An army keeps its own copy, as it does of a troop type.

Legions of Battle follows the whole pack, in legions/pack_rules.py. A smaller game takes only its points limit.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, TypeVar

from pydantic import Field

from rules.engine.books import Key, Provenance
from rules.engine.documents import (
    MAX_UNITS,
    UNWRITTEN_IF_BLANK,
    ArmyDocument,
    Document,
    Flag,
    KeysOf,
    Name,
    PointsLimit,
    Settings,
    between,
)
from rules.engine.legions.stats import MAX_STAT
from rules.engine.messages import Message, Text, plural
from rules.engine.roster import Roster, Term

ArmyT = TypeVar("ArmyT", bound=ArmyDocument)

MAX_BANNED = 500
MAX_BOOKS = 50
MAX_MAGE_LEVEL = 5
MAX_ALIKE = MAX_UNITS  # the highest `max_copies`
SITE_ONLY = frozenset({"books", "token"})  # the fields that an army file leaves out

UNWRITTEN_IF_UNSET = Field(exclude_if=lambda value: value is None)  # where 0 means something

Percent = Annotated[int, between(0, 100)]
Figure = Annotated[int, between(0, MAX_STAT)]
# A catalogue's attribute and a key in it, as in "races/dwarf". "traits/shock" is every level, "grades/shock:2" one.
Ban = Annotated[str, Field(strict=True, max_length=300)]


class Shares(Document):
    """What a pack's `shares` can hold. Only the keys that are given are kept, so the defaults mean nothing."""

    heroes: Percent = 0
    common: Percent = 0
    uncommon: Percent = 0
    rare: Percent = 0


class StatLimits(Document):
    """Likewise for `stat_limits`: any stat but Missile skill, where lower is better."""

    move: Figure = 0
    combat_skill: Figure = 0
    attacks: Figure = 0
    missile_attacks: Figure = 0
    might: Figure = 0
    protection: Figure = 0
    wounds: Figure = 0
    leadership: Figure = 0


class AllowedBook(Document):
    key: Key  # the book's permanent one, which its units' provenance has
    name: Name = ""  # only for showing


class RulePack(Document):
    """A field at its default sets no rule, and is not written."""

    name: Annotated[Name, UNWRITTEN_IF_BLANK] = ""
    points_limit: Annotated[PointsLimit | None, UNWRITTEN_IF_UNSET] = None
    shares: Annotated[dict[str, int], KeysOf(Shares), UNWRITTEN_IF_BLANK] = {}
    banned: Annotated[tuple[Ban, ...], Field(max_length=MAX_BANNED), UNWRITTEN_IF_BLANK] = ()
    max_mage_level: Annotated[Annotated[int, between(0, MAX_MAGE_LEVEL)] | None, UNWRITTEN_IF_UNSET] = None
    max_copies: Annotated[Annotated[int, between(1, MAX_ALIKE)] | None, UNWRITTEN_IF_UNSET] = None
    max_unit_share: Annotated[Annotated[int, between(1, 100)] | None, UNWRITTEN_IF_UNSET] = None
    stat_limits: Annotated[dict[str, int], KeysOf(StatLimits), UNWRITTEN_IF_BLANK] = {}
    homebrew: Annotated[Flag, Field(exclude_if=bool)] = True
    lift_caps: Annotated[Flag, UNWRITTEN_IF_BLANK] = False

    books: Annotated[tuple[AllowedBook, ...], Field(max_length=MAX_BOOKS), UNWRITTEN_IF_BLANK] = ()  # none: any army
    token: Key = ""  # the share token of the site's pack that this is a copy of

    @property
    def title(self) -> Text:
        return self.name or Message("Unnamed rule pack")

    def names_book(self, key: str) -> bool:
        return any(book.key == key for book in self.books)

    def allows_book(self, source: Provenance) -> bool:
        """Whether units can be picked from there. A draft is no edition, so the site cannot vouch for it."""
        return not self.books or (source.checked and self.names_book(source.book))


class SettingsWithPack(Settings):
    """The settings of an army of any game. A book has no pack."""

    if TYPE_CHECKING:
        points_limit: int | None = None  # its player's own. Each game declares it, with its own default.

    rule_pack: Annotated[RulePack | None, UNWRITTEN_IF_UNSET] = None

    @property
    def pack_sets_limit(self) -> bool:
        return self.rule_pack is not None and self.rule_pack.points_limit is not None

    @property
    def limit_in_force(self) -> int | None:
        if self.rule_pack and self.pack_sets_limit:
            return self.rule_pack.points_limit
        return self.points_limit

    def in_force(self) -> dict[str, object]:
        """The settings that a pack can replace, as they apply. For whatever is made of an army and has no pack."""
        return {"points_limit": self.limit_in_force}


def pack_of(settings: Settings) -> RulePack | None:
    """For code that serves books too."""
    return settings.rule_pack if isinstance(settings, SettingsWithPack) else None


def settings_in_force(settings: Settings) -> dict[str, object]:
    return settings.in_force() if isinstance(settings, SettingsWithPack) else {}


def under_pack(design: ArmyT, pack: RulePack | None) -> ArmyT:
    """The same army under this pack, in place of any that it has."""
    assert isinstance(design, SettingsWithPack)
    return design.model_copy(update={"rule_pack": pack})


def limit_sentence(pack: RulePack) -> Text:
    if pack.points_limit is None:
        return Message("Each army sets its own points limit.")
    return plural("An army has at most %(count)s point.", "An army has at most %(count)s points.", pack.points_limit)


def naming_pack(roster: Roster, pack: RulePack | None, sentences: Sequence[Text] = ()) -> Roster:
    """Anybody can give a pack another's name, so a roster has its `sentences` too."""
    if pack is None:
        return roster
    house_rules = (Term(Message("Rule pack"), pack.title), *roster.house_rules)
    return replace(roster, pack=pack.title, pack_rules=tuple(sentences), house_rules=house_rules)
