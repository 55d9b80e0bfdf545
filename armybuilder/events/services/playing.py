"""A game that is played with Play, in a game that has it."""

from armybuilder.battles.event_seats import events_battle, take_seat
from armybuilder.core.errors import Refused
from armybuilder.events.services.results import report_from_a_battle
from armybuilder.games.game import Feature
from armybuilder.games.registry import GAMES
from armybuilder.models import Battle, Event, Match, Owner
from armybuilder.sharing.snapshots import Snapshot
from rules.engine.messages import Message, Text


def has_play(event: Event) -> bool:
    return Feature.PLAY in GAMES[event.game].features


def why_not_playable(event: Event, both_have_armies: bool) -> Text:
    """Or "" if it is."""
    if not has_play(event):
        return Message("Muster has no Play for this game. Type the score in.")
    if not event.armies_revealed:
        return Message("Play opens once the organiser has revealed the armies.")
    if not both_have_armies:
        return Message("Play needs an army from each of you.")
    return ""


def armies_for(match: Match, event: Event) -> list[Snapshot]:
    assert match.second is not None
    armies = [match.first.snapshot, match.second.snapshot]
    if reason := why_not_playable(event, both_have_armies=all(armies)):
        raise Refused(reason)
    return armies


def open_battle(match: Match, event: Event, side: int, player: Owner, *, played_alone: bool = False) -> Battle:
    battle = events_battle(event, match.battle_slug, lambda: armies_for(match, event))
    return take_seat(battle, side, player, played_alone=played_alone)


def fill_in_the_score(sender: object, battle: Battle, side: int, **_signal: object) -> None:
    """Receives battles.signals.result_changed."""
    assert battle.event_id is not None
    report_from_a_battle(battle.event_id, battle.slug, side, battle.scores if battle.is_finished else None)
