"""What the home page and the bin show of an army, kept in `Army.summary` so that they need not price its units.

It is written at each edit, and worked out again when it is read after the catalogue has changed.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter

from armybuilder.armies.loading import LoadedArmy, load_all
from armybuilder.armies.rule_changes import rules_notice
from armybuilder.models import Army
from rules.catalogue import current_revision
from rules.engine.messages import Text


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


_SUMMARY = TypeAdapter(Summary)


def to_store(loaded: LoadedArmy, rules_changed: bool) -> object:
    roster = loaded.roster
    summary = Summary(
        revision=loaded.revision,
        name=roster.name,
        game=roster.game,
        total=roster.total,
        points_text=roster.points_text,
        legal=roster.legal,
        verdict=roster.verdict,
        emblem=roster.emblem,
        colour=roster.colour,
        rules_changed=rules_changed,
    )
    return _SUMMARY.dump_python(summary, mode="json")


def summarised(armies: Sequence[Army]) -> list[tuple[Army, Summary]]:
    revision = current_revision()
    outdated = [army.pk for army in armies if army.summary.get("revision") != revision]
    stored = {army.pk: army.summary for army in armies if army.pk not in outdated}
    if outdated:
        stored |= {loaded.army.pk: _renew(loaded) for loaded in load_all(Army.objects.filter(pk__in=outdated))}
    return [(army, _SUMMARY.validate_python(stored[army.pk])) for army in armies if army.pk in stored]


def _renew(loaded: LoadedArmy) -> object:
    """An edit that has come in the meantime has written a newer one, which stays."""
    summary = to_store(loaded, rules_changed=bool(rules_notice(loaded)))
    Army.objects.filter(pk=loaded.army.pk, version=loaded.army.version).update(summary=summary)
    return summary
