"""All that a visitor's device may hold. The worker keeps nothing that is not listed here."""

from dataclasses import asdict

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import get_language

from armybuilder.armies.loading import title_of
from armybuilder.core.access import has_frozen_rosters, own_armies, visitor_keys
from armybuilder.device.battles import battle_entries, battle_fallbacks, battles_version
from armybuilder.device.entries import Entry, Group, version_of
from armybuilder.device.events import event_entries
from armybuilder.device.reference import reference_entries
from armybuilder.device.release import current_release
from armybuilder.events.listing import recent_events
from armybuilder.games.registry import GAMES
from armybuilder.models import Army
from rules.catalogue import current_revision

MOST_ARMIES = 8


def list_for(request: HttpRequest) -> dict[str, object]:
    """As static/js/device/worker/refreshing.js reads it."""
    release = current_release().name
    keys = visitor_keys(request)
    common_version = version_of(release, get_language(), keys)
    return {
        "release": release,
        "visitorKeys": keys,
        "entries": [_as_sent(entry, common_version) for entry in _entries(request)],
        "fallbacks": [asdict(fallback) for fallback in battle_fallbacks()],
    }


def _entries(request: HttpRequest) -> list[Entry]:
    """They are fetched in this order, so what matters most at the table comes first."""
    revision = current_revision()
    armies = _recent_armies(request)
    return [
        Entry(reverse("device:offline")),
        *event_entries(request),
        *battle_entries(request, armies, revision),
        *(_roster_entry(army, revision) for army in armies),
        _home_entry(request, revision),
        Entry(reverse("device:this-device")),
        *reference_entries(revision),
    ]


def _as_sent(entry: Entry, common_version: str) -> dict[str, object]:
    return {
        **asdict(entry),
        "source": entry.source or entry.address,
        "version": version_of(common_version, entry.version),
    }


def _recent_armies(request: HttpRequest) -> list[Army]:
    books = [key for key, game in GAMES.items() if game.is_list]
    return list(own_armies(request).exclude(game__in=books).order_by("-updated")[:MOST_ARMIES])


def _roster_entry(army: Army, revision: str) -> Entry:
    """The builder needs the server, so with none the army's own address shows its roster."""
    return Entry(
        army.get_absolute_url(),
        version_of(army.version, revision),
        source=reverse("device:roster", args=[army.slug]),
        title=str(title_of(army)),
        group=Group.ARMIES,
    )


def _home_entry(request: HttpRequest, revision: str) -> Entry:
    armies = list(own_armies(request).order_by("pk").values_list("pk", "version"))
    battles = battles_version(request)
    binned = own_armies(request, binned=True).count()
    events = [(each.address, each.event.name, each.event.date, each.player) for each in recent_events(request)]
    version = version_of(revision, armies, battles, events, binned, has_frozen_rosters(request))
    return Entry(reverse("armies:home"), version)
