"""Where the odds pages find units: your armies and lists, the starter lists, the samples and shared links."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from django.http import HttpRequest

from armybuilder.armies.loading import design_of, title_of
from armybuilder.armies.samples import samples
from armybuilder.core.access import own_armies
from armybuilder.core.links import token_in
from armybuilder.games.registry import GAMES
from armybuilder.models import Army
from rules.catalogue import catalogue_at, current_revision
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.stand import Stand, build_stand
from rules.engine.messages import Text
from rules.engine.text import numbered

WITH_ODDS = [key for key, game in GAMES.items() if "odds" in game.features]
Units = tuple[Any, list[str]]  # an army's design, and a lasting key for each of its units


@dataclass(eq=False)
class Source:
    key: str
    group: str
    title: Text
    _units: Callable[[], Units]
    _catalogue: Catalogue

    @cached_property
    def stands(self) -> dict[str, Stand]:
        army, keys = self._units()
        return {key: build_stand(u, self._catalogue, army.lift_caps) for key, u in zip(keys, army.units, strict=True)}

    @cached_property
    def names(self) -> dict[str, str]:
        return dict(zip(self.stands, numbered([str(stand.name) for stand in self.stands.values()]), strict=True))


def _stored(army: Army) -> Units:
    units = list(army.units.all())
    return design_of(army, units), [str(unit.pk) for unit in units]


def _numbered(design: Any) -> Units:
    return design, [str(place) for place in range(len(design.units))]


def sources(request: HttpRequest) -> dict[str, Source]:
    """A share token in the query, bare or in its link, adds that army."""
    return {source.key: source for source in _sources(request)}


def _sources(request: HttpRequest) -> Iterator[Source]:
    catalogue = catalogue_at(revision := current_revision())
    armies = Army.objects.filter(game__in=WITH_ODDS, binned=None)
    for army in own_armies(request).filter(game__in=WITH_ODDS).order_by("-updated"):
        yield Source(army.slug, "Yours", title_of(army), partial(_stored, army), catalogue)
    tokens = [token_in(request.GET.get(name, "")) for name in ("a", "b", "link")]
    for army in armies.filter(share_token__in=tokens):
        if not army.starter:  # as a filter, this would have SQLite read every army
            yield Source(str(army.share_token), "Shared with you", title_of(army), partial(_stored, army), catalogue)
    for key, design, _ in samples(revision).values():
        if design.game in WITH_ODDS:
            yield Source(f"sample-{key}", "Sample armies", design.title, partial(_numbered, design), catalogue)
    for army in armies.filter(starter__gt=""):
        yield Source(str(army.starter), "Starter lists", title_of(army), partial(_stored, army), catalogue)


def chosen_sources(request: HttpRequest, found: dict[str, Source]) -> tuple[Source, Source, list[str]]:
    """The two sides' sources, and what could not be found. A pasted link becomes the second."""
    samples = [source for source in found.values() if source.group == "Sample armies"]
    asked = {name: token_in(request.GET.get(name, "")) for name in ("a", "b", "link")}
    faults = [NOT_FOUND[name] for name, key in asked.items() if request.GET.get(name, "").strip() and key not in found]
    first = found.get(asked["a"]) or next((source for source in found.values() if source.stands), samples[0])
    return first, found.get(asked["link"]) or found.get(asked["b"]) or samples[1], list(dict.fromkeys(faults))


_GONE = "One of those armies is not yours, or is no longer shared, so another stands in for it."
NOT_FOUND = {
    "a": _GONE,
    "b": _GONE,
    "link": "That is not the read-only link of a Legions of Battle army or list here. A frozen link has no odds.",
}
