"""Where a player is inventing: in a book, for a unit, or for nothing in particular."""

from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse

from armybuilder.armies.loading import LoadedArmy
from armybuilder.editions.offering import offer_for
from armybuilder.editions.shelf import drafts_of
from armybuilder.games.legions.game import LEGIONS, LEGIONS_LIST
from armybuilder.models import Army, Owner
from rules.catalogue import catalogue_at, current_revision
from rules.engine.books import Inventions
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import ArmyDesign, Design, ListDesign
from rules.engine.legions.homebrew.documents import STORED, Invented
from rules.engine.legions.homebrew.overlay import with_inventions
from rules.engine.packs import RulePack, pack_of
from rules.engine.roster import Card


@dataclass(frozen=True)
class OpenUnit:
    id: int
    design: Design
    card: Card


class Workshop:
    def __init__(self, player: Owner | None, army: LoadedArmy | None = None, unit_id: int | None = None) -> None:
        """`army` can be a book. Raises Gone for a unit that is no longer there."""
        self.player = player
        self.army = army
        self.unit = None
        if army and unit_id:
            index = army.index_of(unit_id)
            self.unit = OpenUnit(unit_id, Design.model_validate(army.design.units[index]), army.roster.cards[index])

        revision = army.revision if army else current_revision()
        rules = offer_for(player, LEGIONS, revision, army).rules
        self.site = catalogue_at(revision)
        self.catalogue: Catalogue = rules.catalogue  # with every invention that is on offer here
        self.on_offer = STORED.validate_python(rules.inventions)

    @property
    def open_book(self) -> Army | None:
        return self.army.army if self.army and self.army.army.is_book else None

    @property
    def caps_are_lifted(self) -> bool:
        design = self.army.design if self.army else None
        return isinstance(design, ArmyDesign | ListDesign) and design.caps_are_lifted

    @property
    def forbidding_pack(self) -> RulePack | None:
        """The army's rule pack, if it allows no inventions."""
        pack = pack_of(self.army.design) if self.army else None
        return pack if pack and not pack.homebrew else None

    @cached_property
    def books(self) -> list[Army]:
        """Those in which a new invention could be kept."""
        if self.open_book:
            return [self.open_book]
        return list(drafts_of(self.player).filter(game=LEGIONS_LIST.key).defer("inventions"))

    def home_of(self, key: str) -> Army | None:
        """The book in which this invention can be edited, if the player has it."""
        if key not in self.on_offer:
            return None
        source = self.on_offer[key].from_list
        if self.open_book or source is None:
            return self.open_book if source is None else None
        own = drafts_of(self.player).filter(slug=source.book).first()
        return own if own and key in own.inventions else None

    def catalogue_with(self, new: dict[str, Invented], book: Inventions) -> Catalogue:
        """As it would be. A book's own form of an invention counts, and not an army's older copy."""
        return with_inventions(self.site, STORED.validate_python({**self.on_offer, **book, **new}))

    def way_back(self, section: str) -> str:
        """`section` is the designer's."""
        if self.army and self.unit:
            return reverse("builder:unit", args=[self.army.army.slug, self.unit.id], fragment=section or None)
        if self.army:
            return reverse("inventing:index", args=[self.army.army.slug])
        return reverse("reference:rulebook", args=["weapons"], fragment="calculator")
