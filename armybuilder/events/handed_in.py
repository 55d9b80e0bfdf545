"""An army as an event holds it: frozen under the event's rules, with a summary for the pages that list many."""

import json
from collections import defaultdict
from dataclasses import dataclass
from hashlib import sha256

from pydantic import TypeAdapter

from armybuilder.armies.claims import with_claims_checked
from armybuilder.armies.loading import load
from armybuilder.armies.services import check_is_whole
from armybuilder.games.army_file import keeping_custom, read_army_document, write_army_file
from armybuilder.games.registry import GAMES
from armybuilder.models import Army, Entrant
from armybuilder.sharing.snapshots import FrozenChoices, Snapshot, choices_in, snapshot_of
from rules.catalogue import current_revision
from rules.engine.books import inventions_of
from rules.engine.documents import ArmyDocument
from rules.engine.messages import Text, all_of
from rules.engine.packs import RulePack, under_pack
from rules.engine.roster import Roster, labelled

MOST_PROBLEMS_LISTED = 12  # the roster has the rest


@dataclass(frozen=True)
class ArmySummary:
    name: Text
    emblem: str
    colour: str
    points_text: Text
    legal: bool
    verdict: Text
    problems: tuple[Text, ...]
    unlisted_problems: int
    file_bytes: int  # what it adds to the event file
    digest: str  # of its choices, which tells whether the player has edited their own army since


_SUMMARY = TypeAdapter(ArmySummary)


@dataclass(frozen=True)
class CheckedArmy:
    snapshot: Snapshot
    summary: ArmySummary

    def put_on(self, entrant: Entrant) -> None:
        entrant.snapshot = self.snapshot
        entrant.summary = _SUMMARY.dump_python(self.summary, mode="json")


def summary_of(entrant: Entrant) -> ArmySummary | None:
    return None if entrant.summary is None else _SUMMARY.validate_python(entrant.summary)


def checked(choices: FrozenChoices, rules: RulePack) -> CheckedArmy:
    """Priced under these rules, in place of whatever its player had chosen."""
    game = choices.game
    design = under_pack(choices.design, rules)
    roster = game.price(design, choices.catalogue)
    problems = _problems_of(roster)
    summary = ArmySummary(
        name=roster.name,
        emblem=roster.emblem,
        colour=roster.colour,
        points_text=roster.points_text,
        legal=roster.legal,
        verdict=roster.verdict,
        problems=tuple(problems[:MOST_PROBLEMS_LISTED]),
        unlisted_problems=len(problems[MOST_PROBLEMS_LISTED:]),
        file_bytes=len(compact_json(army_file_of(choices)).encode()),
        digest=digest_of(design),
    )
    return CheckedArmy(snapshot_of(game, design, roster, choices.catalogue), summary)


def _problems_of(roster: Roster) -> list[Text]:
    """The army's, and then its units'. One that several units have is told once."""
    units_by_problem: dict[Text, list[Text]] = defaultdict(list)
    for card in roster.cards:
        for problem in card.problems:
            units_by_problem[problem.message].append(card.name)
    of_units = [labelled(all_of(dict.fromkeys(names)), problem) for problem, names in units_by_problem.items()]
    return [*(problem.message for problem in roster.problems), *of_units]


def digest_of(design: ArmyDocument) -> str:
    return sha256(json.dumps(under_pack(design, None).model_dump(mode="json"), sort_keys=True).encode()).hexdigest()


def compact_json(document: object) -> str:
    return json.dumps(document, separators=(",", ":"), ensure_ascii=False)


def army_file_of(choices: FrozenChoices) -> dict[str, object]:
    """With no pack, since the event file has the rules once for all of its armies."""
    document: dict[str, object] = json.loads(write_army_file(under_pack(choices.design, None), choices.catalogue))
    return document


# Where an army comes from


def choices_of_army(army: Army) -> FrozenChoices:
    loaded = load(army)
    check_is_whole(loaded.roster)
    return FrozenChoices(loaded.game, loaded.design, loaded.catalogue)


def choices_of_file(document: dict[str, object]) -> FrozenChoices:
    """At this site's present prices. Raises BadFile."""
    revision = current_revision()
    design = with_claims_checked(read_army_document(keeping_custom(document, revision), revision), revision)
    game = GAMES[design.game]
    return FrozenChoices(game, design, game.with_inventions(game.catalogue(revision), inventions_of(design)))


def choices_handed_in(entrant: Entrant) -> FrozenChoices:
    choices = choices_in(entrant.snapshot)
    assert choices is not None  # only snapshots of format 1 have none, and it had no events
    return choices
