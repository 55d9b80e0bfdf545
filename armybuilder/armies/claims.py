"""A file says which edition each unit and invention is from. This finds out whether that is so.

An edition never changes, so one check is enough. What the builder takes from an edition needs none.
"""

import re
from dataclasses import dataclass

from armybuilder.armies.loading import design_of, title_of
from armybuilder.games.book_game import AnyBookGame
from armybuilder.games.registry import BOOKS
from armybuilder.models import Edition, latest_editions
from rules.engine.books import Invention, Inventions, Provenance, TroopOrigin, inventions_of, with_provenances
from rules.engine.documents import ArmyDocument
from rules.engine.messages import in_english

MOST_EDITIONS_CHECKED = 20  # for one file


def provenance_of(edition: Edition) -> Provenance:
    return Provenance(
        list=in_english(title_of(edition.rows)),
        starter=edition.book.is_starter,
        book=edition.book.key,
        edition=edition.number,
        checked=True,
    )


def with_claims_checked(army: ArmyDocument, revision: str | None) -> ArmyDocument:
    """With no `revision` there is no site, and so nothing to check against."""
    if revision is None or army.game not in BOOKS:
        return army
    game = BOOKS[army.game]
    found: dict[tuple[object, ...], _Published | None] = {}

    def checked(claim: Provenance, invention_key: str) -> Provenance:
        source = (claim.book or claim.list, claim.starter, claim.edition)
        if source not in found and len(found) < MOST_EDITIONS_CHECKED:
            found[source] = _published(game, claim, revision)
        published = found.get(source)
        if published is None:
            return claim
        if isinstance(claim, TroopOrigin):
            return published.origin_like(claim) or claim
        return published.provenance if published.has(invention_key, inventions_of(army)) else claim

    return with_provenances(army, checked)


@dataclass(frozen=True)
class _Published:
    provenance: Provenance
    design: ArmyDocument
    origins: list[TroopOrigin]

    def origin_like(self, claim: TroopOrigin) -> TroopOrigin | None:
        """Its key does not count, since a file of format 1 has none, and another site's starter books have others."""
        claimed = claim.troop_type
        for origin in self.origins:
            if origin.troop_type.name == claimed.name and dict(origin.troop_type, key="") == dict(claimed, key=""):
                return origin
        return None

    def has(self, key: str, claimed: Inventions) -> bool:
        """Whether a file's invention is the edition's, and has all of its parts."""
        own = inventions_of(self.design)
        if key not in own or any(each.part_of == key and part not in claimed for part, each in own.items()):
            return False
        return _as_an_export_could_name_it(claimed[key]) == _as_an_export_could_name_it(own[key])


def _as_an_export_could_name_it(invention: Invention) -> dict[str, object]:
    """An export numbers a name that comes twice, a spreadsheet's drops its commas, and both note the former name."""
    fields = invention.model_dump(exclude={"from_list"})
    names = (fields.pop("name"), *fields.pop("former_names", ()))
    plain = [re.sub(r"[,;]| \[\d+\]$", "", name) for name in names]
    return {**fields, "name": plain[0], "names": set(plain)}


def _published(game: AnyBookGame, claim: Provenance, revision: str) -> _Published | None:
    edition = _edition_claimed(game, claim)
    if edition is None:
        return None
    provenance = provenance_of(edition)
    design = design_of(edition.rows, edition.rows.units.all())
    catalogue = game.with_inventions(game.catalogue(revision), inventions_of(design))
    origins = [game.origin_for(troop_type, design, catalogue, provenance) for troop_type in design.units]
    return _Published(provenance, design, origins)


def _edition_claimed(game: AnyBookGame, claim: Provenance) -> Edition | None:
    """A claim that names no edition is tried against the newest. One of format 1 knows a starter book by its name."""
    editions = Edition.objects.filter(number=claim.edition) if claim.edition else latest_editions()
    editions = editions.filter(book__game=game.key).select_related("book", "rows")
    if claim.book:
        return editions.filter(book__key=claim.book).first()
    starters = editions.filter(book__is_starter=True) if claim.starter else []
    return next((edition for edition in starters if provenance_of(edition).list == claim.list), None)
