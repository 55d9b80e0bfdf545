"""Walks the URL table, so that fuzzing and the browser's checks cover a new route without being told of it."""

from django.urls import URLResolver, get_resolver, reverse

from armybuilder.armies.loading import load
from armybuilder.battles.services import start_battle
from armybuilder.events.handed_in import choices_of_army
from armybuilder.events.services import armies, entrants, rounds
from armybuilder.models import Army
from armybuilder.sharing.services import freeze, make_recovery_link
from armybuilder.sharing.snapshots import to_snapshot


def routes(patterns=None, arguments=(), namespace=""):
    """Each named route outside the admin, with the names of its arguments."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        names = (*arguments, *pattern.pattern.regex.groupindex)
        if not isinstance(pattern, URLResolver):
            yield namespace + pattern.name, names
        elif pattern.app_name != "admin":
            yield from routes(pattern.url_patterns, names, f"{pattern.namespace}:")


def address(route, names, army):
    values = {"slug": army.slug, "unit_id": army.units.last().pk, "token": army.share_token, "section": "weapons"}
    values |= {
        "edit_token": army.edit_token,
        "uidb64": "MQ",
        "category": "common",
        "sample": "dwarf-holds",
        "game_key": "mathain",
        "kind": "trait",
        "key": "own.000000000000",
        "book_slug": army.slug,
    }
    if any(name.startswith("pack_") for name in names):
        pack = army.owner.packs.first() or army.owner.packs.create(document={"name": "Winter Open"})
        values |= {"pack_slug": pack.slug, "pack_token": pack.token}
    if "shelved_slug" in names:
        values["shelved_slug"] = Army.objects.get(starter="dwarf-holds").slug
    if "recovery_token" in names:
        make_recovery_link(army)
        values["recovery_token"] = Army.objects.get(pk=army.pk).recovery_token
    if "frozen_token" in names:
        values["frozen_token"] = (army.frozen.first() or freeze(army, army.owner)).token
    if route.startswith("events:") and names:
        values |= _of_an_event(army)
    elif any(name.startswith(("battle", "join")) for name in names):
        snapshot = to_snapshot(load(army))
        battle = army.owner.battles.first() or start_battle(army.owner, snapshot, snapshot)
        values |= {"battle_slug": battle.slug, "battle_token": battle.share_token, "join_token": battle.join_token}
    return reverse(route, kwargs={name: values[name] for name in names})


def _of_an_event(army):
    """It is in its first round. The army's owner organises it, and plays in it."""
    event = army.owner.organised.first()
    if event is None:
        event = army.owner.organised.create(
            name="Winter Open", game=army.game, date="2030-01-05", time_zone="UTC", planned_rounds=3, round_minutes=90
        )
        players = [entrants.join(event, "Holds", army.owner), *entrants.add_players(event, ["Raiders"])]
        for player in players:
            armies.hand_in(player, choices_of_army(army), army)
        draft = rounds.draw_round(event, 1)
        rounds.publish(event, draft.slug, rounds.pairs_stamp(draft), reveals_armies=True, starts_clock=True)
    played = event.rounds.get()
    entrant = event.entrants.get(holders=army.owner)
    return {
        "event_slug": event.slug,
        "event_token": event.share_token,
        "joining_token": event.join_token,
        "organiser_token": event.organiser_token,
        "entrant_slug": entrant.slug,
        "entrant_token": entrant.token,
        "round_slug": played.slug,
        "match_slug": played.matches.get().slug,
        "number": 1,
    }
