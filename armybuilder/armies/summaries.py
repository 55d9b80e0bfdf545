"""What the home page and the bin show of an army, kept in `Army.summary` so that they need not price its units.

It is written at each edit, and worked out again when it is read after the catalogue has changed.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from django.conf import settings
from pydantic import TypeAdapter

from armybuilder.armies.loading import LoadedArmy, load_each, title_of
from armybuilder.armies.lone_units import holds_a_lone_unit
from armybuilder.armies.rule_changes import rules_notice
from armybuilder.core.storage import if_there_is_room
from armybuilder.games.registry import GAMES
from armybuilder.models import Army
from rules.catalogue import current_revision
from rules.engine.looks import PLAIN_LOOK
from rules.engine.messages import Message, Text


@dataclass(frozen=True)
class Summary:
    revision: str
    name: Text
    game: str
    total: int
    points_text: Text
    legal: bool
    verdict: Text
    emblem: str
    colour: str
    rules_changed: bool
    digest: str = ""  # of all that a book holds, which tells whether its draft is still as it was published
    lone_unit: Text = ""  # its name, if the army is only there to hold it

    @property
    def is_damaged(self) -> bool:
        return not self.revision


_SUMMARY = TypeAdapter(Summary)


def to_store(loaded: LoadedArmy, rules_changed: bool) -> object:
    roster = loaded.roster
    summary = Summary(
        revision=_stamp(loaded.revision),
        name=roster.name,
        game=roster.game,
        total=roster.total,
        points_text=roster.points_text,
        legal=roster.legal,
        verdict=roster.verdict,
        emblem=roster.emblem,
        colour=roster.colour,
        rules_changed=rules_changed,
        digest=_digest(loaded) if roster.is_list else "",
        lone_unit=roster.cards[0].name if holds_a_lone_unit(loaded) else "",
    )
    return _SUMMARY.dump_python(summary, mode="json")


def summarised(armies: Sequence[Army]) -> list[tuple[Army, Summary]]:
    stamp = _stamp(current_revision())
    stored = {army.pk: army.summary for army in armies if army.summary.get("revision") == stamp}
    outdated = [army.pk for army in armies if army.pk not in stored]
    if outdated:
        each = load_each(Army.objects.filter(pk__in=outdated))
        stored |= {army.pk: _renew(loaded) for army, loaded in each if loaded}
    summaries = {pk: _SUMMARY.validate_python(summary) for pk, summary in stored.items()}
    return [(army, summaries.get(army.pk) or _damaged(army)) for army in armies]


def summary_of(army: Army) -> Summary:
    ((_army, summary),) = summarised([army])
    return summary


def _digest(loaded: LoadedArmy) -> str:
    return sha256(json.dumps(loaded.design.model_dump(mode="json"), sort_keys=True).encode()).hexdigest()


def _stamp(revision: str) -> str:
    """A release can correct a price too."""
    return f"{settings.VERSION} {revision}"


def _renew(loaded: LoadedArmy) -> object:
    """An edit that has come in the meantime has written a newer one, which stays."""
    summary = to_store(loaded, rules_changed=bool(rules_notice(loaded)))
    with if_there_is_room():
        Army.objects.filter(pk=loaded.army.pk, version=loaded.army.version).update(summary=summary)
    return summary


def _damaged(army: Army) -> Summary:
    return Summary(
        revision="",
        name=title_of(army),
        game=GAMES[army.game].title,
        total=0,
        points_text="",
        legal=False,
        verdict=Message("Cannot be opened"),
        emblem=PLAIN_LOOK.emblem,
        colour=PLAIN_LOOK.colour,
        rules_changed=False,
    )
