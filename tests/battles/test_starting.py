import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.urls import reverse

from armybuilder.armies.samples import samples
from armybuilder.battles import services
from armybuilder.models import Battle
from rules.catalogue import current_revision
from rules.engine.legions.play.state import ENEMY
from tests.battles.phones import Phone, log_in, start
from tests.commands import type_in
from tests.helpers import TUSKERS, give_army, url
from tests.made_up_language import widened

PHONES_SLUG = "0123456789ab"


# The opponent


def test_a_read_only_link_brings_the_opponents_units(battle):
    assert [piece.name for piece in log_in(battle).state.pieces_of(ENEMY)] == ["Dwarf Tuskers"]


def test_a_frozen_link_brings_the_roster_as_it_was_frozen(owner, stranger, army, rivals):
    stranger.post(url("sharing:freeze", rivals))
    type_in(stranger, rivals.units.get(), copies=3)

    battle = start(owner, army, link=f"/f/{rivals.frozen.get().token}/")

    assert len(log_in(battle).state.pieces_of(ENEMY)) == 1


def test_an_opponent_with_no_link_is_a_name_and_points(owner, army):
    enemy = log_in(start(owner, army, name="Grob", points="1001")).state.sides[ENEMY]

    assert enemy.name == "Grob"
    assert enemy.points == 1001


def test_an_opponent_with_no_points_has_as_many_as_you(owner, army):
    own, enemy = log_in(start(owner, army)).state.sides

    assert enemy.points == own.points


@pytest.mark.parametrize(
    ("link", "fault"), [("/r/nothing/", "No army on this site"), ("/r/dwarf-holds/", "not to a Legions of Battle army")]
)
def test_a_bad_link_starts_nothing(owner, army, link, fault):
    page = owner.post(url("battles:new", army), {"link": link})

    assert fault in page.text
    assert not Battle.objects.exists()


def test_an_empty_army_starts_nothing(owner):
    page = owner.post(url("battles:new", give_army(owner, name="Nobody")))

    assert "A side needs from 1 to 150 units, and Nobody has 0." in page.text


def test_an_owner_keeps_only_so_many_battles(owner, army, battle, monkeypatch):
    monkeypatch.setattr(services, "MAX_BATTLES", 1)

    assert "You can keep 1 battle." in owner.post(url("battles:new", army)).text


def test_later_changes_to_the_armies_do_not_reach_the_battle(owner, unit, rivals, battle):
    before = Phone(owner, battle).page_data()

    type_in(owner, unit, copies=9)
    rivals.delete()

    assert Phone(owner, battle).page_data() == before


def test_the_opponent_can_be_another_of_your_armies(owner, army):
    other = give_army(owner, TUSKERS, name="The Low Hold")

    assert log_in(start(owner, army, opponent=other.slug)).state.sides[ENEMY].name == "The Low Hold"


def test_the_opponent_can_be_a_sample(owner, army):
    enemy = log_in(start(owner, army, opponent="sample-orc-warhost")).state.sides[ENEMY]

    assert enemy.points == samples(current_revision())["orc-warhost"].roster.total


def test_the_opponent_cannot_be_picked_from_somebody_elses_armies(owner, army, rivals):
    page = owner.post(url("battles:new", army), {"opponent": rivals.slug})

    assert "That army is no longer there." in page.text
    assert not Battle.objects.exists()


def test_a_form_that_is_sent_twice_starts_one_battle(owner, army):
    slug = owner.get(url("battles:new", army)).context["form"]["battle"].value()

    start(owner, army, battle=slug)
    start(owner, army, battle=slug)

    assert [battle.slug for battle in Battle.objects.all()] == [slug]


def test_a_form_whose_address_is_taken_can_be_sent_again(stranger, rivals, battle):
    refused = stranger.post(url("battles:new", rivals), {"battle": battle.slug})

    start(stranger, rivals, battle=refused.context["form"]["battle"].value())

    assert rivals.owner.battles.count() == 1


# Begun on a phone with no signal


def held_side(client, army):
    return client.get(url("battles:side", army)).json()


def begin(client, own, **fields):
    return client.post(reverse("battles:begun"), {"battle": PHONES_SLUG, "own": own["signed"], **fields})


def test_it_has_the_id_that_the_phone_gave_it(owner, army):
    begin(owner, held_side(owner, army))

    assert army.owner.battles.get().slug == PHONES_SLUG


def test_it_has_the_rosters_that_the_phone_showed(owner, army, unit):
    own = held_side(owner, army)
    enemy = owner.get(reverse("battles:sample-side", args=["orc-warhost"])).json()
    type_in(owner, unit, copies=9)

    begin(owner, own, enemy=enemy["signed"])

    sides = Phone(owner, Battle.objects.get()).page_data()["setup"]["sides"]
    assert json.loads(json.dumps(sides)) == [own["side"], enemy["side"]]


def test_it_outlives_an_army_that_was_deleted_meanwhile(owner, army):
    own = held_side(owner, army)
    army.delete()

    begin(owner, own)

    assert str(Battle.objects.get()) == "The Deep Hold against The enemy"


def test_its_enemy_can_be_typed_in(owner, army):
    begin(owner, held_side(owner, army), name="Grob", points=1001)

    assert Battle.objects.get().armies[ENEMY] == {"format": 1, "name": "Grob", "points": 1001}


def test_beginning_it_again_keeps_its_taps(owner, army):
    own = held_side(owner, army)
    begin(owner, own)
    Phone(owner, Battle.objects.get()).tap("wound", amount=1)

    reply = begin(owner, own)

    assert reply.status_code == 204
    assert Battle.objects.get().taps.count() == 1


def test_it_cannot_take_the_address_of_somebody_elses_battle(stranger, rivals, battle):
    reply = begin(stranger, held_side(stranger, rivals), battle=battle.slug)

    assert reply.json()["reason"] == "Another battle has this one's address. Start it again."
    assert Battle.objects.get().owner == battle.owner


def test_a_roster_that_this_site_did_not_hand_out_begins_nothing(owner, army):
    reply = begin(owner, {"signed": held_side(owner, army)["signed"][1:]})

    assert "does not recognise the armies" in reply.json()["reason"]
    assert not Battle.objects.exists()


def test_it_waits_while_its_player_is_signed_out(owner, army):
    form = {"battle": PHONES_SLUG, "own": held_side(owner, army)["signed"]}

    reply = owner.post(reverse("battles:begun"), form, headers={"Muster-Owner": "account-1"})

    assert reply.status_code == 401
    assert not Battle.objects.exists()


def test_its_address_gives_a_page_with_the_rules_before_the_server_has_heard_of_it(owner):
    page = owner.get(reverse("battles:battle", args=[PHONES_SLUG]))

    assert page.context["rules"]["last_turn"] == 8


def test_a_phone_is_told_why_an_army_cannot_take_the_field(owner):
    side = held_side(owner, give_army(owner, name="Nobody"))

    assert side == {"refusal": "A side needs from 1 to 150 units, and Nobody has 0."}


# Its title


def test_a_battle_is_named_for_its_two_armies(owner, battle):
    assert "The Deep Hold against Rivals" in owner.get(reverse("armies:home")).text


def test_the_title_is_in_its_readers_language(owner, battle, made_up_language):
    assert f"The Deep Hold {widened('against')} Rivals" in owner.get(reverse("armies:home")).text


def test_a_title_that_was_stored_whole_stays_as_it_is(owner, battle, made_up_language):
    Battle.objects.update(title="Holds against Orcs")

    assert "Holds against Orcs" in owner.get(reverse("armies:home")).text


def test_a_battles_file_is_named_in_english(owner, battle, made_up_language):
    archive = ZipFile(BytesIO(owner.get(reverse("accounts:download-everything")).getvalue()))

    assert f"battles/{battle.created:%Y-%m-%d} The Deep Hold against Rivals.json" in archive.namelist()
