"""The parts of the list that tells a device what to hold."""

from dataclasses import dataclass
from enum import StrEnum
from hashlib import sha256


class Group(StrEnum):
    """The heading that an entry's link stands under, in templates/device/held_links.html."""

    EVENTS = "events"
    BATTLES = "battles"
    ARMIES = "armies"
    RULEBOOK = "rulebook"
    OTHER_GAMES = "other-games"


@dataclass(frozen=True)
class Entry:
    """An address that answers a GET with no server: a page, a script or JSON."""

    address: str
    version: str = ""  # it is fetched again when this changes, and with each release, language and visitor
    source: str = ""  # where its copy is fetched from, if that is not its address
    title: str = ""  # of its link
    group: Group | None = None  # with none, no link is shown


@dataclass(frozen=True)
class Fallback:
    """With no server, a page that is not held and whose path matches `pattern` is answered by another that is."""

    pattern: str  # a regular expression, as JavaScript reads them
    address: str  # an Entry's


def version_of(*parts: object) -> str:
    """Give it all that a page depends on."""
    return sha256(repr(parts).encode()).hexdigest()[:12]
