"""A game's scores. Two players who agree settle them, and an organiser can always overrule."""

from armybuilder.core.errors import Refused
from armybuilder.events.access import published_games
from armybuilder.events.services.changing import afresh, changing
from armybuilder.events.services.record import put_on_record
from armybuilder.events.services.rounds import redraw_draft
from armybuilder.models import Event, Match
from rules.engine.events.documents import ChangeKind
from rules.engine.messages import Message

Scores = list[float]  # the first player's, and the second's
FIRST = 0


def report(match: Match, side: int, scores: Scores) -> None:
    """Confirming the other player's report is reporting the same. A player can change theirs until it is settled."""
    with changing(match.round.event_id) as event:
        match = afresh(published_games(event), match.pk)
        if match.scores is None:
            _set_report(match, side, scores)
        elif match.scores != scores:
            raise Refused(Message("This game's score is settled. If it is wrong, ask the organiser to correct it."))


def report_from_a_battle(event_id: int, battle_slug: str, side: int, scores: Scores | None) -> None:
    """The player who ends a battle, or changes an ended one, reports its score. Reopening it takes that back."""
    with changing(event_id) as event:
        match = published_games(event).filter(battle_slug=battle_slug).first()
        if match is None or match.scores is not None:
            return
        # Whatever the battle last said was its players' word only while it said so.
        if match.first_report == match.battle_scores:
            match.first_report = None
        if match.second_report == match.battle_scores:
            match.second_report = None
        match.battle_scores = scores
        if scores:
            _set_report(match, side, scores)
        else:
            match.save()


def _set_report(match: Match, side: int, scores: Scores) -> None:
    if side == FIRST:
        match.first_report = scores
    else:
        match.second_report = scores
    if match.first_report == match.second_report:
        _settle(match, scores)
    else:
        match.save()


def _settle(match: Match, scores: Scores | None) -> None:
    match.scores = scores
    match.first_report = match.second_report = None
    match.save()


def result_stamp(match: Match) -> str:
    """Tells whether a result is still the one that a page showed."""
    return " ".join(str(float(score)) for score in match.scores or ())


def overrule(match: Match, scores: Scores | None, stamp_seen: str, reason: str) -> None:
    """By an organiser. With no `scores` the game is unfinished again."""
    with changing(match.round.event_id) as event:
        match = afresh(published_games(event), match.pk)
        has_nothing_to_clear = not (match.first_report or match.second_report)
        if match.scores == scores and (scores or has_nothing_to_clear):
            return
        if result_stamp(match) != stamp_seen:
            raise Refused(Message("This result changed while you were typing. It is shown above: check it first."))
        if scores is None and match.scores and is_of_an_earlier_round(match, event):
            raise Refused(Message("Later rounds were drawn from this result, so it can be corrected but not cleared."))
        put_on_record(event, match, _kind_of_change(match, scores), scores, reason)
        _settle(match, scores)
        redraw_draft(event)


def is_of_an_earlier_round(match: Match, event: Event) -> bool:
    return event.rounds.filter(is_published=True, number__gt=match.round.number).exists()


def _kind_of_change(match: Match, scores: Scores | None) -> ChangeKind:
    if scores is None:
        return "cleared"
    if match.scores:
        return "corrected"
    return "decided" if match.first_report and match.second_report else "entered"


def forfeit(match: Match, absent_id: int) -> None:
    """One of its players did not play, so the other has a bye."""
    with changing(match.round.event_id) as event:
        match = afresh(published_games(event), match.pk)
        if match.first_id == absent_id:
            assert match.second is not None
            match.first, match.second = match.second, match.first
            match.scores = match.scores and match.scores[::-1]
        put_on_record(event, match, "forfeit", after=None)
        match.second = match.table = match.battle_scores = None
        _settle(match, None)
        redraw_draft(event)
