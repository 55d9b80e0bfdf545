"""The armies and books from which a player can pick units: their own, a shared one, the samples and the starters."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from django.db.models import QuerySet

from armybuilder.armies.loading import design_of, title_of
from armybuilder.armies.samples import samples
from armybuilder.core.access import as_shared, frozen_rosters_with, shared_armies
from armybuilder.games.game import Feature
from armybuilder.games.registry import GAMES
from armybuilder.models import Army, Edition, FrozenRoster
from armybuilder.sharing.frozen import with_summaries
from armybuilder.sharing.snapshots import choices_in, roster_in
from rules.catalogue import catalogue_at, current_revision
from rules.engine.documents import ArmyDocument
from rules.engine.legions.army import stands_of
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.printed_stands import stand_from_card
from rules.engine.legions.stand import Stand
from rules.engine.messages import Message, Text, in_context
from rules.engine.roster import with_aside
from rules.engine.text import numbered

GAMES_WITH_ODDS = [key for key, game in GAMES.items() if Feature.ODDS in game.features]

logger = logging.getLogger(__name__)


class Group(Enum):
    """The headings in the menu of sources."""

    OWN = in_context("armies and books", "Yours")
    FOLLOWED = Message("Books that you follow")
    SHARED = Message("Shared with you")
    SAMPLES = Message("Sample armies")
    STARTER_LISTS = Message("Starter books")


@dataclass(eq=False)
class Source(ABC):
    """An army or a book. A menu needs only its title, so its units are read when they are first asked for."""

    key: str  # its name in an address
    group: Group
    title: Text
    catalogue: Catalogue

    @abstractmethod
    def read_stands(self) -> dict[str, Stand]: ...

    @cached_property
    def stands(self) -> dict[str, Stand]:
        """Its units, each by its name in an address."""
        try:
            return self.read_stands()
        except Exception:  # a damaged army must not take down a page that only offers it
            logger.exception("An army cannot be read for its odds.")
            return {}

    @cached_property
    def unit_names(self) -> dict[str, str]:
        """By the same keys. Units that share a name are numbered."""
        names = numbered([str(stand.name) for stand in self.stands.values()])
        return dict(zip(self.stands, names, strict=True))

    @property
    def is_own(self) -> bool:
        return self.group is Group.OWN


@dataclass(eq=False)
class StoredSource(Source):
    army: Army

    def read_stands(self) -> dict[str, Stand]:
        army = self.army if self.is_own else as_shared(self.army)
        units = list(army.units.all())
        stands = stands_of(design_of(army, units), self.catalogue)
        return {str(unit.pk): stand for unit, stand in zip(units, stands, strict=True)}


@dataclass(eq=False)
class SampleSource(Source):
    design: ArmyDocument

    def read_stands(self) -> dict[str, Stand]:
        return {str(place): stand for place, stand in enumerate(stands_of(self.design, self.catalogue))}


@dataclass(eq=False)
class FrozenSource(Source):
    frozen: FrozenRoster

    def read_stands(self) -> dict[str, Stand]:
        choices = choices_in(self.frozen.snapshot)
        if choices:
            assert isinstance(choices.catalogue, Catalogue)
            stands = stands_of(choices.design, choices.catalogue)
        else:
            stands = [stand_from_card(card, self.catalogue) for card in roster_in(self.frozen.snapshot).cards]
        return {str(place): stand for place, stand in enumerate(stands)}


def find_sources(own_armies: QuerySet[Army], followed: QuerySet[Edition], tokens: Collection[str]) -> dict[str, Source]:
    """All that a visitor can pick from, by key and in the order of the menu."""
    revision = current_revision()
    catalogue = catalogue_at(revision)
    public_armies = shared_armies().filter(game__in=GAMES_WITH_ODDS)
    sources: list[Source] = []

    for army in own_armies.filter(game__in=GAMES_WITH_ODDS).order_by("-updated"):
        sources.append(_stored(army, army.slug, Group.OWN, catalogue))

    for edition in followed.filter(book__game__in=GAMES_WITH_ODDS, book__is_starter=False).defer("rows__inventions"):
        sources.append(_stored(edition.rows, str(edition.rows.share_token), Group.FOLLOWED, catalogue))

    for army in public_armies.filter(share_token__in={*tokens} - {source.key for source in sources}):
        if not army.starter:  # as a filter, this would have SQLite read every army
            sources.append(_stored(army, str(army.share_token), Group.SHARED, catalogue))

    titles = [GAMES[key].title for key in GAMES_WITH_ODDS]
    for frozen, summary in with_summaries(frozen_rosters_with(tokens)):
        if summary.game in titles:
            title = with_aside(summary.name, Message("frozen"))
            sources.append(FrozenSource(frozen.token, Group.SHARED, title, catalogue, frozen))

    for sample in samples(revision).values():
        design = sample.design
        if design.game in GAMES_WITH_ODDS:
            sources.append(SampleSource(f"sample-{sample.key}", Group.SAMPLES, design.title, catalogue, design))

    for army in public_armies.filter(starter__gt=""):
        sources.append(_stored(army, str(army.starter), Group.STARTER_LISTS, catalogue))

    return {source.key: source for source in sources}


def _stored(army: Army, key: str, group: Group, catalogue: Catalogue) -> Source:
    return StoredSource(key, group, title_of(army), catalogue, army)
