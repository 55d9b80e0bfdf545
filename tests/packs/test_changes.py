"""A change to a pack reaches each army that follows it, and its players are told."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from armybuilder.armies.services import create_army, put_in_bin
from armybuilder.models import Army, Pack
from rules.engine.packs import under_pack
from rules.models import Trait
from tests.commands import page_of, redo, send, type_in, undo
from tests.helpers import WARRIORS, players_armies, read, roster_of, url
from tests.made_up_language import unmarked_words
from tests.packs.writing import change, pick


def notice_for(client, army):
    return [str(line) for line in client.get(page_of(army)).context["rule_changes"]]


def mark_on_page(client, army):
    return client.get(page_of(army)).context["rules_mark"]


def test_the_notice_says_what_changed_and_what_that_did(owner, organiser, follower, pack):
    change(organiser, pack, points_limit="2,900")

    assert notice_for(owner, follower) == [
        "Winter Open no longer says: “An army has at most 4,000 points.”",
        "Winter Open now says: “An army has at most 2,900 points.”",
        "That made it illegal.",
        *(problem.message for problem in roster_of(follower).problems),
    ]


def test_the_notice_names_a_unit_that_a_ban_hits(owner, organiser, follower, pack):
    change(organiser, pack, banned="mounts/boar")

    assert notice_for(owner, follower) == [
        "Winter Open now says: “No unit has the mount Boar.”",
        "There is a new problem with Dwarf Tuskers.",
        "That made it illegal.",
    ]


def test_a_harmless_change_says_so(owner, organiser, follower, pack):
    change(organiser, pack, max_mage_level="0")

    assert notice_for(owner, follower)[-1] == "The army is still legal."


def test_a_new_name_is_told(owner, organiser, follower, pack):
    change(organiser, pack, name="Spring Open")

    assert notice_for(owner, follower)[0] == "Winter Open is now called Spring Open."


def test_a_smaller_game_is_not_told_of_rules_that_it_does_not_take(owner, organiser, pack):
    owner.post(f"/p/{pack.token}/start/", {"game": "mathain"})

    change(organiser, pack, banned="mounts/boar")

    assert notice_for(owner, players_armies().get()) == []


def test_the_home_page_shows_the_change(owner, organiser, follower, pack):
    change(organiser, pack, points_limit="2,900")

    ((_army, summary),) = owner.get("/").context["armies"]
    assert summary.rules_changed
    assert not summary.legal


def test_the_shared_roster_has_the_change_before_its_player_has_looked(organiser, follower, pack):
    change(organiser, pack, points_limit="2,900")

    assert organiser.get(f"/r/{follower.share_token}/").context["roster"].limit == 2900


def test_a_frozen_roster_stays_as_it_was(owner, organiser, follower, pack):
    owner.post(url("sharing:freeze", follower))

    change(organiser, pack, points_limit="2,900")

    assert organiser.get(f"/f/{follower.frozen.get().token}/").context["roster"].limit == 4000


def test_an_army_in_the_bin_follows_too(organiser, follower, pack):
    put_in_bin(follower)

    change(organiser, pack, points_limit="2,900")

    assert roster_of(follower).limit == 2900


def test_a_copy_of_the_army_follows_too(owner, organiser, follower, pack):
    owner.post(url("armies:duplicate", follower))

    change(organiser, pack, points_limit="2,900")

    assert roster_of(players_armies().latest("pk")).limit == 2900


def test_an_army_that_has_left_the_pack_is_not_touched(owner, organiser, follower, pack):
    pick(owner, follower, "no-magic")

    change(organiser, pack, points_limit="2,900")

    assert Army.objects.get(pk=follower.pk).version == follower.version


def test_a_copy_with_a_blank_token_follows_nothing(organiser, pack):
    army = create_army(pack.owner, under_pack(read(WARRIORS), pack.rules.changed(token="")))

    change(organiser, pack, points_limit="2,900")

    assert roster_of(army).limit == 4000


def test_a_damaged_army_holds_up_no_other(owner, organiser, follower, pack):
    owner.post(url("armies:duplicate", follower))
    Army.objects.filter(pk=follower.pk).update(document={**follower.document, "points_limit": "broken"})

    change(organiser, pack, points_limit="2,900")

    assert roster_of(players_armies().latest("pk")).limit == 2900


def test_an_army_that_was_missed_catches_up_at_its_next_edit(owner, follower, pack):
    Pack.objects.filter(pk=pack.pk).update(document={**pack.document, "points_limit": 3000})

    type_in(owner, follower, name="Late")

    assert "Winter Open now says: “An army has at most 3,000 points.”" in notice_for(owner, follower)


def test_a_catalogue_change_before_it_is_told_once(owner, organiser, follower, pack):
    trait = Trait.objects.get(key="steadfast")
    trait.points = 26
    trait.save()

    change(organiser, pack, max_mage_level="0")

    assert notice_for(owner, follower).count("The total went from 2,924 to 3,052.") == 1


def test_a_dismissed_notice_goes(owner, organiser, follower, pack):
    change(organiser, pack, points_limit="2,900")

    send(owner, "builder:accept-rules", follower, revision=mark_on_page(owner, follower))

    assert notice_for(owner, follower) == []


def test_dismissing_does_not_hide_a_change_that_was_not_shown(owner, organiser, follower, pack):
    change(organiser, pack, points_limit="2,900")
    shown = mark_on_page(owner, follower)
    change(organiser, pack, points_limit="2,800")

    send(owner, "builder:accept-rules", follower, revision=shown)

    assert "Winter Open now says: “An army has at most 2,800 points.”" in notice_for(owner, follower)


def test_the_choice_of_a_pack_can_be_undone_after_it_has_changed(owner, organiser, follower, pack):
    change(organiser, pack, points_limit="2,900")

    undo(owner, follower)

    assert "rule_pack" not in follower.document


def test_undoing_another_setting_does_not_bring_the_old_rules_back(owner, organiser, follower, pack):
    type_in(owner, follower, name="Renamed")
    change(organiser, pack, points_limit="2,900")

    undo(owner, follower)

    assert roster_of(follower).limit == 2900


def test_redo_brings_the_pack_back_as_it_is_today(owner, organiser, follower, pack):
    undo(owner, follower)
    change(organiser, pack, points_limit="2,900")

    redo(owner, follower)

    assert roster_of(follower).limit == 2900


def test_a_stored_notice_is_in_its_readers_language(owner, organiser, follower, pack, request):
    change(organiser, pack, points_limit="2,900")

    request.getfixturevalue("made_up_language")

    assert unmarked_words(" ".join(notice_for(owner, follower)), allowed=["Winter Open"]) == []


@pytest.mark.parametrize("edits_a_unit", [True, False])
def test_a_click_on_an_army_with_no_pack_asks_nothing_about_packs(owner, army, unit, edits_a_unit):
    with CaptureQueriesContext(connection) as captured:
        type_in(owner, unit if edits_a_unit else army, name="Renamed")

    assert [query["sql"] for query in captured if "armybuilder_pack" in query["sql"]] == []
