"""All that a player can have, and what becomes of it on signing in, on deleting the account and in the download.

Every field that links to Owner needs its Belonging in BELONGINGS. tests/accounts/test_belongings.py fails without.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.db.models import QuerySet
from django.urls import reverse

from armybuilder.armies.loading import LoadedArmy, load_each, title_of
from armybuilder.battles.loading import log_of
from armybuilder.battles.page_data import taps_to_download
from armybuilder.battles.services import give_up_battle
from armybuilder.events.files import write_event_file
from armybuilder.events.handed_in import choices_handed_in
from armybuilder.events.overview import overview_of
from armybuilder.events.services.entrants import forget_account
from armybuilder.events.services.events import delete_event
from armybuilder.events.sheets import games_csv, standings_csv
from armybuilder.exchange.downloads import file_name
from armybuilder.exchange.formats.text import roster_text
from armybuilder.figures.services import hand_over
from armybuilder.figures.stock import figures_file
from armybuilder.games.army_file import write_army_file
from armybuilder.models import Army, Battle, Event, FrozenRoster, Owner, PublishedBook, latest_editions
from armybuilder.packs.files import as_army_file, as_text
from armybuilder.sharing.snapshots import in_english_format, roster_in
from rules.engine.messages import Text


class File(NamedTuple):
    path: str  # within the zip
    text: str


class Belonging(ABC):
    """One way in which rows link to an Owner."""

    link: str  # the field, as "app.Model.field"

    @abstractmethod
    def adopt(self, guest: Owner, account: Owner) -> None:
        """Hands the guest's to the account that they have signed in to."""

    @abstractmethod
    def delete(self, owner: Owner, *, with_frozen: bool) -> None:
        """Removes what goes with an account. `with_frozen` is the player's answer on the form."""

    @abstractmethod
    def files(self, owner: Owner) -> Iterable[File]:
        """Its part of Download everything."""


class OwnArmies(Belonging):
    """The armies and books that the player made."""

    link = "armybuilder.Army.owner"

    def adopt(self, guest: Owner, account: Owner) -> None:
        guest.armies.update(owner=account)

    def delete(self, owner: Owner, *, with_frozen: bool) -> None:
        owner.armies.all().delete()
        PublishedBook.objects.delete_abandoned()

    def files(self, owner: Owner) -> Iterable[File]:
        return []  # an army's owner always holds it, so HeldArmies has it


class HeldArmies(Belonging):
    """The armies and books that the player can edit: their own, and those whose edit links they have opened."""

    link = "armybuilder.Army.holders"

    def adopt(self, guest: Owner, account: Owner) -> None:
        account.held.add(*guest.held.all())
        guest.held.clear()

    def delete(self, owner: Owner, *, with_frozen: bool) -> None:
        owner.held.clear()  # someone else's army stays theirs

    def files(self, owner: Owner) -> Iterator[File]:
        for army, loaded in load_each(owner.held.order_by("pk")):
            name = file_name(title_of(army), "json")
            if loaded:
                yield File(f"{self._folder(loaded)}/{name}", write_army_file(loaded.design, loaded.catalogue))
            else:
                yield File(f"damaged/{name}", self._as_stored(army))

    def _as_stored(self, army: Army) -> str:
        return json.dumps({"settings": army.document, "units": [unit.document for unit in army.units.all()]})

    def _folder(self, loaded: LoadedArmy) -> str:
        if loaded.army.binned:
            return "bin"
        return "lists" if loaded.roster.is_list else "armies"


class FollowedBooks(Belonging):
    link = "armybuilder.PublishedBook.followers"

    def adopt(self, guest: Owner, account: Owner) -> None:
        account.followed.add(*guest.followed.all())
        guest.followed.clear()

    def delete(self, owner: Owner, *, with_frozen: bool) -> None:
        owner.followed.clear()
        PublishedBook.objects.delete_abandoned()

    def files(self, owner: Owner) -> Iterator[File]:
        newest = latest_editions().filter(book__followers=owner).values("rows")
        for rows, loaded in load_each(Army.objects.filter(pk__in=newest).order_by("pk")):
            if loaded:
                name = file_name(title_of(rows), "json")
                yield File(f"followed/{name}", write_army_file(loaded.design, loaded.catalogue))


class RulePacks(Belonging):
    link = "armybuilder.Pack.owner"

    def adopt(self, guest: Owner, account: Owner) -> None:
        guest.packs.update(owner=account)

    def delete(self, owner: Owner, *, with_frozen: bool) -> None:
        owner.packs.all().delete()  # each army and event keeps its own copy

    def files(self, owner: Owner) -> Iterator[File]:
        for pack in owner.packs.order_by("pk"):
            yield File(f"packs/{file_name(pack.rules.title, 'json')}", as_army_file(pack.rules))
            yield File(f"packs/{file_name(pack.rules.title, 'txt')}", as_text(pack))


class Figures(Belonging):
    link = "armybuilder.OwnedFigures.owner"

    def adopt(self, guest: Owner, account: Owner) -> None:
        hand_over(guest, account)

    def delete(self, owner: Owner, *, with_frozen: bool) -> None:
        owner.figures.all().delete()

    def files(self, owner: Owner) -> Iterator[File]:
        if text := figures_file(owner):
            yield File("figures.json", text)


class UndoSteps(Belonging):
    """The player's steps in the history of any army, their own or not."""

    link = "armybuilder.Step.author"

    def adopt(self, guest: Owner, account: Owner) -> None:
        guest.steps.update(author=account)

    def delete(self, owner: Owner, *, with_frozen: bool) -> None:
        owner.steps.all().delete()

    def files(self, owner: Owner) -> Iterable[File]:
        return []  # an army is downloaded as it stands


class FrozenRosters(Belonging):
    """Those that the player froze."""

    link = "armybuilder.FrozenRoster.owner"

    def adopt(self, guest: Owner, account: Owner) -> None:
        guest.frozen.update(owner=account)

    def delete(self, owner: Owner, *, with_frozen: bool) -> None:
        """Organisers hold their links, so they stay, with no owner, unless the player asks."""
        if with_frozen:
            owner.frozen.all().delete()

    def files(self, owner: Owner) -> Iterator[File]:
        return _frozen_files(owner.frozen.all())


class FrozenOfOwnArmies(Belonging):
    """Those of the player's armies, whichever device froze them."""

    link = "armybuilder.FrozenRoster.army_owner"

    def adopt(self, guest: Owner, account: Owner) -> None:
        guest.frozen_of_own_armies.update(army_owner=account)

    def delete(self, owner: Owner, *, with_frozen: bool) -> None:
        if with_frozen:
            owner.frozen_of_own_armies.all().delete()

    def files(self, owner: Owner) -> Iterator[File]:
        return _frozen_files(owner.frozen_of_own_armies.exclude(owner=owner))


def _frozen_files(rosters: QuerySet[FrozenRoster]) -> Iterator[File]:
    # One at a time, since the snapshot of a large army runs to megabytes.
    for frozen in rosters.order_by("pk").iterator(chunk_size=1):
        roster = roster_in(frozen.snapshot)
        name = file_name(roster.name, "txt")
        address = reverse("sharing:frozen", args=[frozen.token])
        heading = f"Frozen on {frozen.created:%Y-%m-%d at %H:%M} UTC, at {address}"
        yield File(f"frozen/{frozen.created:%Y-%m-%d} {name}", f"{heading}\n\n{roster_text(roster)}")


class Battles(Belonging):
    link = "armybuilder.Battle.owner"

    def adopt(self, guest: Owner, account: Owner) -> None:
        guest.battles.update(owner=account)

    def delete(self, owner: Owner, *, with_frozen: bool) -> None:
        owner.battles.filter(event=None).delete()
        for battle in owner.battles.defer("armies"):
            give_up_battle(battle, side=0)  # the other player in an event keeps it

    def files(self, owner: Owner) -> Iterator[File]:
        return _battle_files(owner.battles.all(), side=0)


class JoinedBattles(Belonging):
    link = "armybuilder.Battle.opponent"

    def adopt(self, guest: Owner, account: Owner) -> None:
        guest.battles_joined.update(opponent=account)

    def delete(self, owner: Owner, *, with_frozen: bool) -> None:
        for battle in owner.battles_joined.defer("armies"):
            give_up_battle(battle, side=1)  # whoever began it keeps it

    def files(self, owner: Owner) -> Iterator[File]:
        return _battle_files(owner.battles_joined.exclude(owner=owner), side=1)


def _battle_files(battles: QuerySet[Battle], side: int) -> Iterator[File]:
    for battle in battles.order_by("-created").iterator(chunk_size=1):
        name = file_name(battle.heading, "json")
        # An opponent with no link is only a name and points.
        armies = [in_english_format(army) if "roster" in army else army for army in battle.armies]
        with log_of(battle) as log:
            record = json.dumps({"armies": armies, "taps": taps_to_download(log, side)}, ensure_ascii=False)
        yield File(f"battles/{battle.created:%Y-%m-%d} {name}", record)


class OrganisedEvents(Belonging):
    link = "armybuilder.Event.organisers"

    def adopt(self, guest: Owner, account: Owner) -> None:
        account.organised.add(*guest.organised.all())
        guest.organised.clear()

    def delete(self, owner: Owner, *, with_frozen: bool) -> None:
        """An event stays for as long as it has another organiser, or standings to show."""
        for event in owner.organised.all():
            event.organisers.remove(owner)
            if not event.organisers.exists() and not event.rounds.filter(is_published=True).exists():
                delete_event(event)

    def files(self, owner: Owner) -> Iterator[File]:
        for event in owner.organised.order_by("pk"):
            yield File(_event_path(event, event.name, "json"), write_event_file(event))
            yield from _event_sheets(event)


class PlacesInEvents(Belonging):
    link = "armybuilder.Entrant.holders"

    def adopt(self, guest: Owner, account: Owner) -> None:
        account.entered.add(*guest.entered.all())
        guest.entered.clear()

    def delete(self, owner: Owner, *, with_frozen: bool) -> None:
        forget_account(owner)

    def files(self, owner: Owner) -> Iterator[File]:
        """Of the armies, only their own."""
        for event in Event.objects.filter(entrants__holders=owner).exclude(organisers=owner).distinct().order_by("pk"):
            yield from _event_sheets(event)
        for entrant in owner.entered.filter(handed_in__isnull=False).select_related("event").order_by("pk"):
            choices = choices_handed_in(entrant)
            path = _event_path(entrant.event, choices.design.title, "json")
            yield File(path, write_army_file(choices.design, choices.catalogue))


def _event_path(event: Event, name: Text, extension: str) -> str:
    folder = file_name(f"{event.date} {event.name}", "").removesuffix(".")
    return f"events/{folder}/{file_name(name, extension)}"


def _event_sheets(event: Event) -> Iterator[File]:
    overview = overview_of(event)
    yield File(_event_path(event, "standings", "csv"), standings_csv(overview))
    yield File(_event_path(event, "games", "csv"), games_csv(overview))


BELONGINGS: list[Belonging] = [
    OwnArmies(),
    HeldArmies(),
    FollowedBooks(),
    RulePacks(),
    Figures(),
    UndoSteps(),
    FrozenRosters(),
    FrozenOfOwnArmies(),
    Battles(),
    JoinedBattles(),
    PlacesInEvents(),  # before the events, since it asks who organises them
    OrganisedEvents(),
]
