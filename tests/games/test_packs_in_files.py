import json

import pytest

from armybuilder.exchange.formats.chat import chat_messages
from armybuilder.exchange.formats.markdown import roster_markdown
from armybuilder.exchange.formats.text import roster_text
from armybuilder.exchange.spreadsheet.writer import write_spreadsheet
from armybuilder.games.army_file import read_army_file, write_army_file
from armybuilder.games.registry import GAMES, SMALLER_GAMES, price_army
from rules.engine.files import BadFile
from rules.engine.legions.catalogue import book
from rules.engine.packs import RulePack, under_pack
from tests.helpers import HOMEBREW, NEWT_RIDERS, WARRIORS, codes, priced, read

WINTER_OPEN = {
    "name": "Winter Open", "points_limit": 4000, "shares": {"common": 33, "rare": 15},
    "banned": ["Flying", "Heavy Catapult", "Shock", "Trample 1"], "max_mage_level": 0, "max_copies": 2,
    "max_unit_share": 30, "stat_limits": {"protection": 9}, "homebrew": False, "lift_caps": True,
}  # fmt: skip
each_smaller_game = pytest.mark.parametrize("game", [game.key for game in SMALLER_GAMES])


def exported(army):
    return write_army_file(army, GAMES[army.game].catalogue(None))


def test_a_file_has_the_pack_as_it_was_given():
    assert json.loads(exported(read(rule_pack=WINTER_OPEN)))["rule_pack"] == WINTER_OPEN


def test_a_pack_with_no_keys_stays_a_pack():
    assert json.loads(exported(read(rule_pack={})))["rule_pack"] == {}


def test_a_file_leaves_out_what_only_a_site_knows():
    army = under_pack(read(), RulePack(name="Open", token="abc", books=[{"key": "holds"}]))

    assert json.loads(exported(army))["rule_pack"] == {"name": "Open"}


@pytest.mark.parametrize(
    ("pack", "fault"),
    [
        ({"banned": ["Dwarf", "Flyng"]}, r'rule_pack.banned\[1\]: no race, .* "Flyng". Did you mean "Flying"\?'),
        ({"banned": ["Flying", "flying"]}, r"rule_pack.banned\[1\]: .* is listed twice"),
        ({"banned": ["races/dwarf"]}, r"rule_pack.banned\[0\]: no race"),
        ({"banned": ["Dwarf", 7]}, r"rule_pack.banned\[1\]: must be text"),
        ({"banned": "Flying"}, "rule_pack.banned: must be a list"),
        ({"banned": ["Dwarf"] * 501}, "rule_pack.banned: can have at most 500"),
        ({"shares": {"rare": 101}}, "rule_pack.shares.rare: must be at most 100"),
        ({"shares": {"rare": 12.5}}, "rule_pack.shares.rare: must be a whole number"),
        ({"shares": {"hero": 10}}, 'rule_pack.shares.hero: there is no such key. Did you mean "heroes"'),
        ({"stat_limits": {"missile_skill": 3}}, "rule_pack.stat_limits.missile_skill: there is no such key"),
        ({"max_mage_level": 6}, "rule_pack.max_mage_level: must be at most 5"),
        ({"token": "abc"}, "rule_pack.token: only a pack that is kept on a site"),
        ({"books": []}, "rule_pack.books: only a pack that is kept on a site"),
        ("Winter Open", "rule_pack: must be an object"),
    ],
)
def test_a_faulty_pack_is_refused_at_its_place(pack, fault):
    with pytest.raises(BadFile, match=fault):
        read(rule_pack=pack)


def test_a_book_has_no_pack():
    with pytest.raises(BadFile, match="rule_pack: there is no such key"):
        read(type="list", rule_pack={})


def test_a_ban_on_another_sites_custom_entry_is_passed_over():
    army = read(rule_pack={"banned": ["Newt"]}, custom={"races": [{"name": "Newt"}]})

    assert army.rule_pack.banned == ()


def test_a_file_can_ban_its_own_entry():
    army = read(NEWT_RIDERS, homebrew=HOMEBREW, rule_pack={"banned": ["Reed Pipe"]})

    again = read_army_file(exported(army).encode(), None)

    assert codes(price_army(again, None).cards[0].problems) == ["banned"]


@pytest.mark.parametrize("ban", ["traits/flying", "races/dwarf"])
def test_an_invention_with_a_banned_name_stays_legal_through_a_file(ban):
    homebrew = {"traits": [{"name": "Flying", "points": 1}, {"name": "Dwarf", "points": 1}]}
    army = under_pack(read({"race": "Elf", "traits": ["Flying", "Dwarf"]}, homebrew=homebrew), RulePack(banned=[ban]))

    again = read_army_file(exported(army).encode(), None)

    assert price_army(again, None).cards[0].problems == ()


@each_smaller_game
def test_a_smaller_games_file_keeps_the_packs_name_and_limit(game):
    army = under_pack(read(game=game), read(rule_pack=WINTER_OPEN).rule_pack)

    assert read_army_file(exported(army).encode(), None).rule_pack == RulePack(name="Winter Open", points_limit=4000)


@each_smaller_game
def test_a_smaller_game_takes_a_packs_limit_if_it_has_points(game):
    assert priced(game=game, rule_pack=WINTER_OPEN).limit == (None if game == "battlelust" else 4000)


@each_smaller_game
def test_a_smaller_games_roster_names_the_pack(game):
    assert priced(game=game, rule_pack=WINTER_OPEN).house_rules[0].text == "Winter Open"


def test_the_api_answers_under_the_pack(client, db):
    answer = client.post("/api/price", {"rule_pack": WINTER_OPEN, "units": [WARRIORS]}, "application/json").json()

    assert answer["points_limit"] == 4000
    assert "Rule pack: Winter Open" in answer["house_rules"]


@pytest.mark.parametrize("export", [roster_text, roster_markdown, lambda roster: chat_messages(roster)[0]])
def test_an_export_for_people_names_the_pack(export):
    assert "Legal under Open" in export(priced(WARRIORS, rule_pack={"name": "Open", "points_limit": 800}))


@pytest.mark.parametrize("export", [roster_markdown, lambda roster: chat_messages(roster)[0]])
def test_a_packs_name_is_no_markup_in_an_export(export):
    assert "**bold**" not in export(priced(WARRIORS, rule_pack={"name": "**bold**"}))


def test_a_spreadsheet_has_the_limit_and_the_caps_in_force():
    sheet = write_spreadsheet(read(WARRIORS, rule_pack=WINTER_OPEN), book())

    assert "4000,Lifted" in sheet
