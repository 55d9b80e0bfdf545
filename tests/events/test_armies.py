from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from armybuilder.armies.samples import samples
from armybuilder.armies.services import create_army
from armybuilder.events.handed_in import summary_of
from armybuilder.events.settings import event_games
from armybuilder.models import Army, Event, Pack
from armybuilder.packs.services import change_pack
from armybuilder.sharing.snapshots import roster_in
from rules.catalogue import current_revision
from tests.events.club import Club
from tests.helpers import (
    WARRIORS,
    confirm,
    give_army,
    roster_of,
)

pytestmark = pytest.mark.django_db


def problems_of(player):
    roster = roster_in(player.entrant.snapshot)
    return {problem.code for holder in (roster, *roster.cards) for problem in holder.problems}


def pass_the_deadline(club):
    Event.objects.filter(slug=club.slug).update(deadline=timezone.now() - timedelta(seconds=1))


@pytest.fixture
def pack():
    return Pack.objects.create(document={"name": "No horses", "points_limit": 3_000, "max_copies": 2})


def test_an_army_is_checked_against_the_events_limit_and_not_its_own():
    club = Club("Ann", points_limit="2000")

    club["Ann"].hand_in(points_limit=10_000)

    assert "over-limit" in problems_of(club["Ann"])


def test_a_players_own_pack_and_lifted_caps_do_not_count(club):
    club["Ann"].hand_in(lift_caps=True, rule_pack={"points_limit": 10, "lift_caps": True})

    assert problems_of(club["Ann"]) == set()
    assert "Lifted caps" not in str([str(rule.label) for rule in roster_in(club["Ann"].entrant.snapshot).house_rules])


def test_the_organiser_sees_who_is_missing_and_who_is_not_legal_and_why(pack):
    club = Club("Ann Bo Cy", pack=pack.token)
    club["Ann"].hand_in()
    club["Bo"].hand_in({**WARRIORS, "copies": 3})

    response = club.organiser.get(club.url("players"))

    states = [(entry.entrant.name, entry.state) for entry in response.context["entries"]]
    assert states == [("Bo", "not-legal"), ("Cy", "missing"), ("Ann", "legal")]
    assert str(summary_of(club["Bo"].entrant).problems[0]).split(".")[0] in response.text


def test_a_later_edit_does_not_reach_the_event_and_the_player_is_told(club):
    ann = club["Ann"]
    ann.hand_in()
    snapshot = ann.entrant.snapshot

    ann.client.post(reverse("builder:remove-unit", args=[ann.army.slug, ann.army.units.last().pk]), {"id": "1"})

    assert ann.entrant.snapshot == snapshot
    assert "You have edited the army since" in ann.page()


def test_an_army_that_is_started_from_the_event_is_under_its_rules(club):
    response = club["Ann"].client.post(club["Ann"].url("start-army"))

    assert roster_of(Army.objects.get(slug=response.url.split("/")[2])).limit == 3_000


def test_the_builder_leads_back_to_handing_in(club):
    response = club["Ann"].client.post(club["Ann"].url("start-army"), follow=True)

    assert club["Ann"].url("hand-in") in response.text


def test_editing_from_the_event_puts_the_army_under_its_rules(club):
    club["Ann"].hand_in(points_limit=9_000)

    club["Ann"].client.post(club["Ann"].url("edit-army"))

    assert roster_of(club["Ann"].army).limit == 3_000


def test_an_army_can_be_replaced_until_the_deadline(club):
    club["Ann"].hand_in(name="First")
    club["Ann"].hand_in(name="Second")
    pass_the_deadline(club)

    response = club["Ann"].hand_in(name="Third")

    assert "The time for handing in armies is over" in response.text
    assert summary_of(club["Ann"].entrant).name == "Second"


def test_the_first_round_closes_handing_in(club):
    club.start_round()

    assert "The time for handing in armies is over" in club["Ann"].hand_in().text


def test_an_army_that_is_sent_back_can_be_replaced_once_after_the_deadline(club):
    club["Ann"].hand_in(name="First")
    pass_the_deadline(club)
    club.review("Ann", "sent-back", "Too many boars")
    assert "Too many boars" in club["Ann"].page()

    club["Ann"].hand_in(name="Second")
    club["Ann"].hand_in(name="Third")

    assert summary_of(club["Ann"].entrant).name == "Second"


def test_sending_back_needs_a_note(club):
    club["Ann"].hand_in()

    assert list(club.review("Ann", "sent-back").context["review"].errors) == ["note"]


def test_a_replacement_is_not_accepted_unseen(club):
    club["Ann"].hand_in(name="First")
    seen = club.organiser.get(club.url("player", club["Ann"].slug)).context["stamp"]
    club["Ann"].hand_in(name="Second")

    response = club.post("player", club["Ann"].slug, verdict="accepted", seen=seen)

    assert "has handed in another army" in response.text
    assert club["Ann"].entrant.review == ""


def test_replacing_an_accepted_army_needs_a_new_answer(club):
    club["Ann"].hand_in(name="First")
    club.review("Ann", "accepted")

    club["Ann"].hand_in(name="Second")

    assert club["Ann"].entrant.review == ""


def test_new_rules_check_every_army_again(club):
    club["Ann"].hand_in()
    club.review("Ann", "accepted")

    club.change(points_limit="2000")

    assert "over-limit" in problems_of(club["Ann"])
    assert club["Ann"].entrant.review == ""


def test_a_changed_pack_waits_for_the_organiser(pack):
    club = Club("Ann", pack=pack.token)
    change_pack(pack, pack.rules.changed(max_copies=1), pack.version)
    club["Ann"].hand_in()
    assert problems_of(club["Ann"]) == set()
    assert "New: " in club.organiser.get(club.url("desk")).text

    club.post("take-pack")

    assert problems_of(club["Ann"]) == {"max-copies"}


def test_the_organiser_hands_in_a_frozen_link_for_a_player_with_no_phone(club, owner, army):
    owner.post(reverse("sharing:freeze", args=[army.slug]))
    club.post("players", names="Ed")
    ed = club.event.entrants.get(name="Ed")
    pass_the_deadline(club)

    club.post("hand-in-for", ed.slug, link=f"http://testserver/f/{army.frozen.get().token}/")

    ed.refresh_from_db()
    assert summary_of(ed).name == "The Deep Hold"


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [({"game": "mathain"}, "and this event plays"), ({"type": "list"}, "is an army book"), ({}, "has no units yet")],
)
def test_what_is_no_army_for_this_event_is_refused_beside_its_link(club, owner, fields, refusal):
    army = give_army(owner, **fields)

    response = club["Ann"].client.post(club["Ann"].url("hand-in"), {"link": army.share_token})

    assert refusal in response.context["form"].errors["link"][0]


def test_an_army_too_large_for_the_event_file_is_refused(club):
    response = club["Ann"].hand_in(*[{"race": "Elf", "notes": "x" * 5_000}] * 90)

    assert "at most 400 KB" in response.text


def test_every_army_prints_at_once(club):
    for player in club.players.values():
        player.hand_in()

    page = club.organiser.get(club.url("print-armies")).text

    assert all(f"{name} · Host of {name}" in page for name in club.players)


@pytest.mark.parametrize("game", event_games())
def test_every_game_has_events_with_typed_scores(game):
    club = Club("Ann Bo", game=game, points_limit="10")
    design = next(each.design for each in samples(current_revision()).values() if each.design.game == game)
    for player in club.players.values():
        army = create_army(player.entrant.holders.get(), design)
        player.client.post(player.url("hand-in"), {"army": army.slug})
    club.start_round(reveal="on")
    has_play = ">Play<" in club["Ann"].page().replace("\n", "")

    club["Ann"].report(5, 4)
    club["Bo"].report(4, 5)

    assert club.points == {"Ann": 3, "Bo": 0}
    assert club["Ann"].client.get(club.public("roster", club["Bo"].slug)).status_code == 200
    assert has_play == (game == "legions-of-battle")


def test_only_opening_the_army_from_the_event_is_no_edit(club):
    club["Ann"].hand_in(name="")

    club["Ann"].client.post(club["Ann"].url("edit-army"))

    assert "You have edited the army since" not in club["Ann"].page()


def test_an_army_with_no_name_gets_its_players(club):
    club["Ann"].hand_in(name="")

    assert summary_of(club["Ann"].entrant).name == "Ann"


def test_a_new_phone_edits_a_copy_of_what_was_handed_in(club, stranger):
    club["Ann"].hand_in()
    stranger.post(reverse("events:private-link", args=[club["Ann"].entrant.token]))

    page = stranger.post(club["Ann"].url("edit-army"), follow=True)

    assert "Dwarf Tuskers" in page.text


def test_a_limit_that_the_organiser_types_replaces_the_packs(pack):
    club = Club("Ann", pack=pack.token, points_limit="300")

    club["Ann"].hand_in()

    assert roster_in(club["Ann"].entrant.snapshot).limit == 300


def test_with_no_deadline_nobody_hands_in_after_seeing_the_others(playing):
    confirm(playing.organiser, playing.url("take-back", playing.last_round.slug))

    assert "The time for handing in armies is over" in playing["Ann"].hand_in(name="Tailored").text


def test_an_event_that_names_books_leads_a_new_army_to_them():
    pack = Pack.objects.create(document={"books": [{"key": "wild-herds"}]})
    ann = Club("Ann", pack=pack.token)["Ann"]
    army = ann.client.post(ann.url("start-army")).url

    assert "Pick your first unit" in ann.client.get(army).text
    assert ann.client.get(f"{army}add/common/").text.count("(not allowed)") == 8
