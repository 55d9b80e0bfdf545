"""What players make. Choices are stored as validated documents, and prices never are."""

from armybuilder.models.armies import AppliedCommand, Army, EntryUse, StarterList, Step, Unit
from armybuilder.models.battles import Battle, StoredTap
from armybuilder.models.books import Edition, PublishedBook, latest_editions
from armybuilder.models.events import Entrant, Event, Match, Round, ScoreChange
from armybuilder.models.figures import OwnedFigures
from armybuilder.models.frozen_rosters import FrozenRoster
from armybuilder.models.owners import Owner
from armybuilder.models.packs import Pack
from armybuilder.models.tokens import new_slug, new_token

# A released migration imports new_slug and new_token from here.
__all__ = [
    "AppliedCommand",
    "Army",
    "Battle",
    "Edition",
    "Entrant",
    "EntryUse",
    "Event",
    "FrozenRoster",
    "Match",
    "OwnedFigures",
    "Owner",
    "Pack",
    "PublishedBook",
    "Round",
    "ScoreChange",
    "StarterList",
    "Step",
    "StoredTap",
    "Unit",
    "latest_editions",
    "new_slug",
    "new_token",
]
