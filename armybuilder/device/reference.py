"""The pages of the reference that a device holds. The rulebook's are Legions of Battle only."""

from django.urls import reverse
from django.utils.translation import gettext as _

from armybuilder.device.entries import Entry, Group
from armybuilder.games.legions.reference.sections import SECTIONS
from armybuilder.games.registry import SMALLER_GAMES


def reference_entries(revision: str) -> list[Entry]:
    """`revision` is the catalogue's."""
    entries = [
        Entry(reverse("reference:rulebook"), revision),
        Entry(reverse("reference:quick"), revision, title=_("Quick reference"), group=Group.RULEBOOK),
        Entry(reverse("reference:first-game"), revision, title=_("Your first game"), group=Group.RULEBOOK),
    ]
    for key, section in SECTIONS.items():
        address = reverse("reference:rulebook", args=[key])
        entries.append(Entry(address, revision, title=str(section.title), group=Group.RULEBOOK))

    entries.append(Entry(reverse("reference:other-games")))
    for game in SMALLER_GAMES:
        address = reverse("reference:other-game", args=[game.key])
        entries.append(Entry(address, revision, title=game.title, group=Group.OTHER_GAMES))
    return entries
