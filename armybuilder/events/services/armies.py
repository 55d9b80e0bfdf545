"""Handing an army in, and what the organiser says of it."""

from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _

from armybuilder.armies.loading import design_of
from armybuilder.armies.services import create_army_once
from armybuilder.core.errors import Refused, TooBig
from armybuilder.events.handed_in import ArmySummary, checked, choices_handed_in, digest_of, summary_of
from armybuilder.events.rules import rules_of
from armybuilder.events.services.changing import afresh, changing
from armybuilder.events.services.rounds import matches_of
from armybuilder.games.registry import GAMES
from armybuilder.models import Army, Entrant, Event, Owner
from armybuilder.sharing.snapshots import FrozenChoices
from rules.engine.documents import MAX_NAME, ArmyDocument
from rules.engine.messages import Message
from rules.engine.packs import under_pack

# So that the event file, with all of its armies, can always be imported again.
MAX_KILOBYTES_OF_AN_ARMY = 400
MAX_MEGABYTES_OF_ARMIES = 6


def takes_armies(event: Event) -> bool:
    """Until the deadline, or with none until armies are revealed. The first round ends it in any case."""
    is_too_late = timezone.now() > event.deadline if event.deadline else event.armies_revealed
    return not is_too_late and not event.rounds.filter(is_published=True).exists()


def may_hand_in(entrant: Entrant) -> bool:
    return entrant.may_be_late or takes_armies(entrant.event)


def start_army(entrant: Entrant, player: Owner, command_id: str) -> Army:
    """An empty one of the player's own, under the event's rules. It is not handed in."""
    with changing(entrant.event_id) as event:
        name = _("%(player)s's army") % {"player": entrant.name}
        empty = GAMES[event.game].army_model(name=name[:MAX_NAME])
        army = create_army_once(player, under_pack(empty, rules_of(event)), command_id)
        event.entrants.filter(pk=entrant.pk, handed_in=None).update(army=army)
        return army


def _with_a_name(design: ArmyDocument, entrant: Entrant) -> ArmyDocument:
    """Or the standings and a battle's two sides could all say "Unnamed army".

    It is just the player's name, which is the same in every language.
    """
    return design if design.name else design.changed(name=entrant.name)


def copy_of_handed_in(entrant: Entrant, player: Owner, command_id: str) -> Army:
    """For a device that does not have the army which it was made from."""
    with changing(entrant.event_id) as event:
        entrant = afresh(event.entrants.filter(handed_in__isnull=False), entrant.pk)
        army = create_army_once(player, under_pack(choices_handed_in(entrant).design, rules_of(event)), command_id)
        event.entrants.filter(pk=entrant.pk).update(army=army)
        return army


def has_been_edited(army: Army, entrant: Entrant) -> bool:
    """Since it was handed in."""
    summary = summary_of(entrant)
    design = _with_a_name(design_of(army, army.units.all()), entrant)
    return summary is not None and digest_of(design) != summary.digest


def hand_in(entrant: Entrant, choices: FrozenChoices, army: Army | None, *, by_an_organiser: bool = False) -> None:
    """An illegal army is taken too. `army` is where the choices are from, if the player can go on editing them."""
    with changing(entrant.event_id) as event:
        entrant = afresh(event.entrants.all(), entrant.pk)
        check_is_an_army_for(event, choices)
        handed = checked(replace(choices, design=_with_a_name(choices.design, entrant)), rules_of(event))
        if handed.snapshot != entrant.snapshot or entrant.review == Entrant.Review.SENT_BACK:
            if not by_an_organiser and not may_hand_in(entrant):
                raise Refused(Message("The time for handing in armies is over. Ask the organiser."))
            check_room_for(handed.summary, _bytes_of_other_armies(entrant))
            _delete_unplayed_battles(entrant)
            entrant.handed_in = timezone.now()
            entrant.may_be_late = False
            entrant.review = Entrant.Review.NONE
            entrant.note = ""
        handed.put_on(entrant)
        entrant.army = army
        entrant.save()


def _delete_unplayed_battles(entrant: Entrant) -> None:
    """Play then begins one with the new army. A battle in which anything has happened goes on with the old."""
    slugs = matches_of(entrant).values("battle_slug")
    for battle in entrant.event.battles.filter(slug__in=slugs).defer("armies"):
        if not battle.taps.exclude(document__do="join").exists():
            battle.delete()


def check_is_an_army_for(event: Event, choices: FrozenChoices) -> None:
    name = choices.design.title
    if choices.game.is_list:
        raise Refused(Message("%(name)s is an army book. Build an army from it, and hand that in.", name=name))
    if choices.game.key != event.game:
        raise Refused(
            Message(
                "%(army)s is for %(game)s, and this event plays %(events_game)s.",
                army=name,
                game=choices.game.title,
                events_game=GAMES[event.game].title,
            )
        )
    if not choices.design.units:
        raise Refused(Message("%(army)s has no units yet.", army=name))


def _bytes_of_other_armies(entrant: Entrant) -> int:
    others = map(summary_of, entrant.event.entrants.exclude(pk=entrant.pk).defer("snapshot"))
    return sum(other.file_bytes for other in others if other)


def check_room_for(army: ArmySummary, bytes_of_others: int) -> None:
    if army.file_bytes > 1_000 * MAX_KILOBYTES_OF_AN_ARMY:
        raise TooBig(
            Message("An event takes an army whose file has at most %(most)s KB.", most=MAX_KILOBYTES_OF_AN_ARMY)
        )
    if army.file_bytes + bytes_of_others > 1_000_000 * MAX_MEGABYTES_OF_ARMIES:
        raise TooBig(Message("An event holds at most %(most)s MB of army files.", most=MAX_MEGABYTES_OF_ARMIES))


def check_all_again(event: Event) -> None:
    """After its rules have changed. An army that has new problems is no longer accepted."""
    rules = rules_of(event)
    for entrant in event.entrants.filter(handed_in__isnull=False).iterator(chunk_size=1):
        before = summary_of(entrant)
        assert before is not None
        handed = checked(choices_handed_in(entrant), rules)
        handed.put_on(entrant)
        if entrant.review == Entrant.Review.ACCEPTED and not set(handed.summary.problems) <= set(before.problems):
            entrant.review = Entrant.Review.NONE
        entrant.save()


def army_stamp(entrant: Entrant) -> str:
    """Tells one army that a player has handed in from their next."""
    return entrant.handed_in.isoformat() if entrant.handed_in else ""


def review(entrant: Entrant, verdict: Entrant.Review, note: str, stamp_seen: str) -> None:
    """An army that is sent back can be replaced, even after the deadline."""
    with changing(entrant.event_id) as event:
        entrant = afresh(event.entrants.defer("snapshot"), entrant.pk)
        if not entrant.handed_in or army_stamp(entrant) != stamp_seen:
            raise Refused(
                Message("%(player)s has handed in another army. Look at this one first.", player=entrant.name)
            )
        entrant.review = verdict
        entrant.note = note
        entrant.may_be_late = verdict == Entrant.Review.SENT_BACK
        entrant.save(update_fields=["review", "note", "may_be_late"])


def allow_late_army(entrant: Entrant) -> None:
    with changing(entrant.event_id) as event:
        event.entrants.filter(pk=entrant.pk).update(may_be_late=True)
