"""The armies that a battle can be started with, and how a phone holds one so as to start it with no signal."""

from dataclasses import dataclass

from django.core import signing
from django.db.models import QuerySet
from django.urls import reverse

from armybuilder.armies.loading import load, title_of
from armybuilder.armies.samples import Sample, samples
from armybuilder.battles.page_data import side_data
from armybuilder.core.errors import Refused
from armybuilder.games.game import Feature
from armybuilder.games.registry import GAMES
from armybuilder.models import Army
from armybuilder.sharing.snapshots import Snapshot, snapshot_of, to_snapshot
from rules.catalogue import current_revision
from rules.engine.books import inventions_of
from rules.engine.messages import Message, Text

GAMES_WITH_PLAY = [key for key, game in GAMES.items() if Feature.PLAY in game.features]
_SALT = "a side of a battle"


@dataclass(frozen=True)
class OwnArmy:
    army: Army

    @property
    def key(self) -> str:
        return self.army.slug

    @property
    def name(self) -> Text:
        return title_of(self.army)

    @property
    def side_address(self) -> str:
        return reverse("battles:side", args=[self.army.slug])

    def snapshot(self) -> Snapshot:
        return to_snapshot(load(self.army))


@dataclass(frozen=True)
class SampleArmy:
    sample: Sample

    @property
    def key(self) -> str:
        return f"sample-{self.sample.key}"

    @property
    def name(self) -> Text:
        return self.sample.roster.name

    @property
    def side_address(self) -> str:
        return reverse("battles:sample-side", args=[self.sample.key])

    def snapshot(self) -> Snapshot:
        design = self.sample.design
        game = GAMES[design.game]
        catalogue = game.with_inventions(game.catalogue(current_revision()), inventions_of(design))
        return snapshot_of(game, design, self.sample.roster, catalogue)


def playable(armies: QuerySet[Army]) -> list[OwnArmy]:
    return [OwnArmy(army) for army in armies.filter(game__in=GAMES_WITH_PLAY).order_by("-updated")]


def sample_armies() -> list[SampleArmy]:
    return [SampleArmy(one) for one in samples(current_revision()).values() if one.design.game in GAMES_WITH_PLAY]


def for_a_phone(snapshot: Snapshot) -> dict[str, object]:
    """The phone hands the snapshot back when it has a signal. So the battle has the roster that the phone showed."""
    return {"side": side_data(snapshot), "signed": signing.dumps(snapshot, salt=_SALT, compress=True)}


def handed_back(signed: str) -> Snapshot:
    try:
        snapshot: Snapshot = signing.loads(signed, salt=_SALT)
    except signing.BadSignature:
        raise Refused(Message("This site does not recognise the armies that the battle was begun with.")) from None
    return snapshot
