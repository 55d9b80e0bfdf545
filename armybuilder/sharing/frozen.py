"""Lists of frozen rosters. Each keeps a summary, since a large army's snapshot runs to megabytes."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from pydantic import TypeAdapter

from armybuilder.core.storage import if_there_is_room
from armybuilder.models import FrozenRoster, Owner
from armybuilder.sharing.snapshots import roster_in
from rules.engine.messages import Text
from rules.engine.roster import Roster


@dataclass(frozen=True)
class Summary:
    name: Text
    game: str  # its title
    points_text: Text
    verdict: Text


_SUMMARY = TypeAdapter(Summary)


def summary_to_store(roster: Roster) -> object:
    return _SUMMARY.dump_python(Summary(roster.name, roster.game, roster.points_text, roster.verdict), mode="json")


def frozen_rosters_of(owner: Owner) -> QuerySet[FrozenRoster]:
    """Those that they froze, and those that anybody froze of their armies."""
    return FrozenRoster.objects.filter(Q(owner=owner) | Q(army_owner=owner))


def newest_first(frozen: QuerySet[FrozenRoster]) -> QuerySet[FrozenRoster]:
    return frozen.defer("snapshot").order_by("-created")


def with_summaries(rosters: Iterable[FrozenRoster]) -> list[tuple[FrozenRoster, Summary]]:
    return [(frozen, _SUMMARY.validate_python(frozen.summary or _first_summary(frozen))) for frozen in rosters]


def _first_summary(frozen: FrozenRoster) -> object:
    """For one that an earlier release froze."""
    row = FrozenRoster.objects.filter(pk=frozen.pk)
    summary = summary_to_store(roster_in(row.values_list("snapshot", flat=True).get()))
    with if_there_is_room():
        row.update(summary=summary)
    return summary
