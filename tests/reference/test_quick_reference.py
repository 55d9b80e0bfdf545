"""What it says, and which rosters offer it. tests/browser/test_quick_reference.py checks that it fits one page."""

import pytest
from django.urls import reverse

from armybuilder.games.legions.reference.quick import quick_reference
from armybuilder.games.registry import SMALLER_GAMES
from armybuilder.sharing.services import freeze
from armybuilder.sharing.snapshots import in_english_format
from rules.engine.legions.odds.casting import most_casting_dice
from rules.engine.legions.odds.rounds import BreakTest, break_chance
from rules.engine.legions.play.victory import Result, result, underdog_bonus, unit_score
from tests.helpers import WARRIOR_TYPE, give_army, players_armies, url
from tests.made_up_language import unmarked_words
from tests.rules.engine.odds.units import fighter, hero

pytestmark = pytest.mark.django_db

PANELS = {str(panel.title): panel for panel in quick_reference().panels}
WANTED = {"quick_reference": "1"}
THE_OPTION = 'name="quick_reference"'
THE_PAGE = 'class="quick"'


def figures(title):
    return {str(figure.label): str(figure.text) for figure in PANELS[title].figures}


def rules(title):
    return {str(rule.label): str(rule.text) for rule in PANELS[title].rules}


def test_the_comparison_runs_from_2_to_6():
    assert list(figures("The comparison").values()) == ["2+", "3+", "4+", "5+", "6+"]


@pytest.mark.parametrize(
    ("title", "case", "figure"),
    [("Shooting", "Heavy cover", "−2 to hit"), ("Melee", "Charging", "+1 to hit")],
)
def test_a_modifier_has_its_sign(title, case, figure):
    assert figures(title)[case] == figure


def test_each_level_of_spell_has_its_score():
    assert "level 1, 2, 3, 4 or 5 needs 4, 8, 12, 16 or 20." in str(PANELS["Magic"].lead)


# The engine has these as sums, and the page as sentences.


def test_the_most_mana_for_a_spell_agrees_with_the_engine():
    mage = fighter(hero(mage={"level": 2, "realms": ["Air"]})).stand

    assert f"the mage's level + {most_casting_dice(mage) - 2}," in str(PANELS["Magic"].lead)


@pytest.mark.parametrize(
    ("words", "leadership", "margin", "rolls_of_36"),
    [("2D6 + the margin", 7, 1, 21), ("A 2 never breaks", 1, 9, 35), ("a 12 always does", 14, 1, 1)],
)
def test_the_break_test_agrees_with_the_engine(words, leadership, margin, rolls_of_36):
    test = BreakTest(leadership, stubborn=False, unbreakable=False, dice=2)

    assert words in f"{PANELS['Break test'].lead} {rules('Break test')['Naturals']}"
    assert break_chance(test, margin) == pytest.approx(rolls_of_36 / 36)


@pytest.mark.parametrize(
    ("case", "score"),
    [
        ("Enemy unit destroyed or broken", unit_score(100, left=0, wounds=8)),
        ("Enemy unit at half wounds or fewer", unit_score(100, left=4, wounds=8)),
        ("Yours is the smaller army", underdog_bonus(900, 1_000)),
    ],
)
def test_victory_points_agree_with_the_engine(case, score):
    out_of_100 = {"its points": 100, "half its points": 50, "half the difference": 50}

    assert out_of_100[figures("Victory")[case]] == score


def test_the_best_result_agrees_with_the_engine():
    assert f"double or more is a {result(200, 100).label}." in rules("Victory")["Result"]
    assert result(199, 100) is Result.VICTORY


def test_the_reference_links_to_it(client):
    assert 'href="/reference/quick/"' in client.get("/reference/").text


def test_a_roster_is_printed_without_it_unless_asked(owner, army):
    assert THE_PAGE not in owner.get(url("sharing:print", army)).text


@pytest.mark.parametrize("layout", ["sheet", "cards"])
def test_a_roster_is_printed_with_it_if_asked(owner, army, layout):
    assert THE_PAGE in owner.get(url("sharing:print", army), {"layout": layout, **WANTED}).text


def test_a_change_of_layout_keeps_it(owner, army):
    assert 'href="?quick_reference=1&amp;layout=cards"' in owner.get(url("sharing:print", army), WANTED).text


def test_a_shared_roster_offers_it(stranger, army):
    assert THE_OPTION in stranger.get(reverse("sharing:print-shared", args=[army.share_token])).text


def frozen_paper(client, army, *, in_format_1):
    frozen = freeze(army, army.owner)
    if in_format_1:
        frozen.snapshot = in_english_format(frozen.snapshot)
        frozen.save()
    return client.get(reverse("sharing:print-frozen", args=[frozen.token])).text


@pytest.mark.parametrize("in_format_1", [False, True])
def test_a_frozen_roster_offers_it(stranger, army, in_format_1):
    assert THE_OPTION in frozen_paper(stranger, army, in_format_1=in_format_1)


@pytest.mark.parametrize("in_format_1", [False, True])
def test_a_frozen_roster_of_another_game_does_not(owner, in_format_1):
    owner.post(reverse("armies:copy-sample", args=["warband"]))

    assert THE_OPTION not in frozen_paper(owner, players_armies().get(), in_format_1=in_format_1)


@pytest.mark.parametrize("game", SMALLER_GAMES, ids=lambda game: game.key)
def test_another_games_roster_has_none_even_if_asked(owner, game):
    owner.post(reverse("armies:copy-sample", args=[game.key]))

    assert THE_PAGE not in owner.get(url("sharing:print", players_armies().get()), WANTED).text


def test_an_army_book_does_not_offer_it(owner):
    army_book = give_army(owner, WARRIOR_TYPE, type="list")

    assert THE_OPTION not in owner.get(url("sharing:print", army_book)).text


def test_it_is_marked_for_translation(client, made_up_language):
    assert unmarked_words(client.get("/reference/quick/").text) == []
