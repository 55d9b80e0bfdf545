"""Putting an army under a rule pack."""

import re

import pytest

from armybuilder.armies.loading import load
from armybuilder.models import Army, Pack
from armybuilder.packs.examples import EXAMPLES, seed_example_packs
from armybuilder.packs.forms import ARMY_GAMES
from armybuilder.packs.offering import pack_in, packs_for
from tests.commands import page_of, redo, refusal, undo
from tests.helpers import WARRIORS, confirm, give_army, players_armies, roster_of, url
from tests.packs.writing import pick, players_packs, sentences_on

STARTER_BOOKS = [
    "dwarf-holds",
    "elven-courts",
    "human-kingdom",
    "marsh-broods",
    "orc-warhost",
    "restless-dead",
    "the-tidewrack",
    "warren-swarm",
    "wild-herds",
]


def test_own_packs_are_offered_before_the_examples(pack):
    assert [each.token for each in packs_for(pack.owner)] == [pack.token, *EXAMPLES]


def test_seeding_again_adds_no_example(db):
    seed_example_packs()

    assert Pack.objects.count() == 3


@pytest.mark.parametrize("text", ["no-magic", " https://muster.example/p/no-magic/?x=1 ", "muster.example/p/no-magic"])
def test_a_pack_is_found_by_its_link_or_its_token(db, text):
    assert pack_in(text).rules.name == "No magic"


@pytest.mark.parametrize("text", ["", "/r/no-magic/", "/p/nothing/", "no-magic\0"])
def test_other_text_finds_no_pack(db, text):
    assert pack_in(text) is None


def test_an_army_takes_the_packs_limit(follower):
    assert roster_of(follower).limit == 4000


def test_the_armys_page_names_its_pack_and_links_to_its_rules(owner, follower):
    page = owner.get(page_of(follower)).text

    assert re.search(rf'href="{url("packs:for-army", follower)}">\s*<b>Winter Open</b>', page)


def test_choosing_a_pack_is_no_change_of_the_rules_to_announce(owner, follower):
    assert owner.get(page_of(follower)).context["rule_changes"] == []


def test_the_armys_page_offers_mending_for_a_banned_entry(owner):
    army = give_army(owner, WARRIORS, rule_pack={"banned": ["Shield"]})

    assert re.search(r'id="finish"[^>]*>\s*Mend', owner.get(page_of(army)).text)


def test_a_link_to_no_pack_is_refused_and_kept(owner, army):
    page = pick(owner, army, "https://muster.example/p/nothing/")

    assert 'value="https://muster.example/p/nothing/"' in page.text
    assert "No rule pack on this site has that link." in page.text


def test_a_second_tap_is_no_second_step(owner, follower, pack):
    pick(owner, follower, pack.token)

    assert follower.steps.count() == 1


def test_undo_takes_the_pack_off(owner, army):
    before = army.document
    pick(owner, army, "small-game")

    undo(owner, army)

    assert army.document == before


def test_redo_puts_it_back(owner, follower):
    undo(owner, follower)

    redo(owner, follower)

    assert roster_of(follower).limit == 4000


def test_undo_leaves_a_pack_that_a_friend_has_since_chosen(owner, friend, follower):
    pick(friend, follower, "no-magic")

    assert "Somebody has since changed this: Rule pack." in refusal(undo(owner, follower))


def test_with_no_pack_the_armys_own_limit_is_back(owner):
    army = give_army(owner, WARRIORS, points_limit=1234)
    pick(owner, army, "small-game")

    owner.post(url("packs:for-army", army), {"no_pack": ""})

    assert roster_of(army).limit == 1234


@pytest.mark.parametrize("game", ARMY_GAMES)
def test_an_army_of_any_game_starts_under_a_pack(owner, pack, game):
    page = owner.post(f"/p/{pack.token}/start/", {"game": game}, follow=True)

    assert page.context["pack"] == pack.rules


@pytest.mark.parametrize("game", sorted(ARMY_GAMES.keys() - {"battlelust"}))
def test_an_army_of_any_game_with_points_takes_the_limit_of_the_pack_that_it_chooses(owner, game):
    owner.post("/armies/new/", {"game": game})
    army = players_armies().get()

    pick(owner, army, "small-game")

    assert roster_of(army).limit == 3000


def test_a_second_tap_starts_no_second_army(owner):
    for _ in range(2):
        owner.post("/p/small-game/start/", {"game": "legions-of-battle", "command_id": "1"})

    assert players_armies().count() == 1


def test_a_packs_page_puts_one_of_your_armies_under_it(owner, army, pack):
    owner.post(f"/p/{pack.token}/use/", {"army": army.slug})

    assert roster_of(army).limit == 4000


def test_a_book_can_have_no_pack(owner):
    assert pick(owner, give_army(owner, type="list"), "small-game").status_code == 404


def test_an_army_reads_the_rules_of_a_deleted_pack(owner, organiser, follower, pack):
    confirm(organiser, f"/packs/{pack.slug}/delete/")

    assert "An army has at most 4,000 points." in sentences_on(owner.get(url("packs:for-army", follower)))


def test_an_army_reads_the_rules_that_its_file_had(owner):
    army = give_army(owner, WARRIORS, rule_pack={"max_mage_level": 0})

    assert "There are no mages." in sentences_on(owner.get(url("packs:for-army", army)))


def test_a_new_pack_can_start_from_an_armys_copy(owner):
    army = give_army(owner, WARRIORS, rule_pack={"max_copies": 7})

    form = owner.get(f"/packs/new/?army={army.slug}").context["form"]

    assert form["max_copies"].value() == 7
    assert not players_packs().exists()


@pytest.mark.parametrize("book", STARTER_BOOKS)
@pytest.mark.parametrize("example", EXAMPLES)
def test_each_example_is_playable_from_each_starter_book(owner, example, book):
    owner.post(f"/p/{example}/start/", {"game": "legions-of-battle"})
    army = players_armies().get()
    finish = f"{url('books:finish', army)}?list={Army.objects.get(starter=book).slug}"

    owner.post(finish, {"proposal": owner.get(finish).context["proposals"][0].key})

    roster = load(players_armies().get()).roster
    assert roster.legal
    assert roster.total >= 0.95 * roster.limit
