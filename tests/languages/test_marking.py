"""All that a player reads is marked for translation. tests/made_up_language.py says how unmarked text is found."""

import re

import pytest
from django.contrib.auth.models import User
from django.template import Context, Template
from django.urls import reverse
from django.utils.html import escape

from armybuilder.armies.samples import samples
from armybuilder.armies.services import create_army
from armybuilder.games.registry import SMALLER_GAMES
from armybuilder.models import Army
from rules.catalogue import current_revision
from rules.engine.shipped_notes import shipped_notes
from tests.commands import page_of
from tests.helpers import MAGE_TYPE, ROOT, WARRIOR_TYPE, cases, give_army, url
from tests.made_up_language import unmarked_words
from tests.route_site import Site
from tests.route_table import ROUTES

pytestmark = pytest.mark.usefixtures("made_up_language")

CHECKED_ELSEWHERE = ("admin/",)  # in tests/rules/admin/, which knows Django's own words for those pages
REFERENCE_SECTIONS = ["costs", "races", "mounts", "weapons", "traits", "items", "spells", "rulings"]


def is_checked_here(template_name):
    return not template_name.startswith(CHECKED_ELSEWHERE)


def unnamed(unit):
    """Without the player's own words, which are rightly left as they are."""
    extras = [{"name": "1", "points": extra["points"]} for extra in unit.get("extras", ())]
    return {**unit, "name": "", "notes": "", "extras": extras}


def without_shipped_notes(page):
    """The box for an army's notes shows what is stored, which for a sample is English."""
    for notes in shipped_notes():
        page = page.replace(f"{escape(notes)}</textarea>", "</textarea>")
    return page


@pytest.fixture
def army(owner):
    """Its units have every problem between them."""
    return give_army(owner, *(unnamed(case["unit"]) for case in cases("units.json")), points_limit=2_000)


def test_unmarked_text_is_found():
    page = Template('<p title="A tip">{% translate "Armies" %} of Dwarf heroes</p>').render(Context())

    assert unmarked_words(page) == ["heroes", "of", "tip"]


def test_text_that_cannot_be_extracted_is_found():
    page = Template("{% translate words %}").render(Context({"words": "Built at run time"}))

    assert unmarked_words(page) == ["Built at run time"]


@pytest.mark.slow
@pytest.mark.parametrize("route", ROUTES, ids=str)
def test_every_route_and_what_it_leads_to(db, route):
    send = route.prepare(Site())

    response = send(follow=True)

    is_page = response.get("Content-Type", "").startswith("text/html")
    templates = [template.name for template in response.templates if template.name]
    if is_page and all(map(is_checked_here, templates)):
        assert unmarked_words(without_shipped_notes(response.text)) == []
    else:
        flashes = response.context["messages"] if response.context and "messages" in response.context else []
        assert unmarked_words(" ".join(map(str, flashes))) == []


@pytest.mark.parametrize("route", ["builder:army", "sharing:print", "exchange:export", "books:finish", "battles:new"])
def test_an_army_with_every_problem(owner, army, route):
    assert unmarked_words(owner.get(url(route, army)).text) == []


def test_the_designer_of_a_unit_with_any_problem(owner, army):
    assert [word for unit in army.units.all() for word in unmarked_words(owner.get(page_of(unit)).text)] == []


@pytest.mark.parametrize("sample", ["dwarf-holds", *(game.key for game in SMALLER_GAMES)])
def test_each_games_builder(owner, sample):
    army = Army.objects.get(slug=owner.post(f"/samples/{sample}/").url.split("/")[2])

    assert unmarked_words(without_shipped_notes(owner.get(page_of(army)).text)) == []
    assert unmarked_words(owner.get(page_of(army.units.first())).text) == []


@pytest.mark.parametrize("export", ["markdown", "chat"])
def test_the_other_exports_for_people(owner, army, export):
    assert unmarked_words(owner.get(url("exchange:export", army), {"format": export}).text) == []


def test_a_frozen_roster_is_in_its_readers_language(owner, army):
    owner.post(url("sharing:freeze", army))

    page = owner.get(reverse("sharing:frozen", args=[army.frozen.get().token]))

    assert unmarked_words(page.text) == []


@pytest.mark.parametrize("route", ["sharing:roster", "sharing:print-shared"])
def test_a_list(owner, route):
    army_list = give_army(owner, unnamed(MAGE_TYPE), unnamed(WARRIOR_TYPE), type="list")

    assert unmarked_words(owner.get(reverse(route, args=[army_list.share_token])).text) == []


@pytest.mark.parametrize("sample", ["dwarf-holds", "restless-dead", *(game.key for game in SMALLER_GAMES)])
@pytest.mark.parametrize("route", ["sharing:roster", "sharing:print-shared", "exchange:export-shared"])
def test_each_games_roster(client, db, sample, route):
    army = create_army(None, samples(current_revision())[sample].design)

    assert unmarked_words(client.get(reverse(route, args=[army.share_token])).text) == []


@pytest.mark.parametrize(
    "address",
    [
        "/",
        "/nowhere/",
        "/r/dwarf-holds/print/?layout=cards",
        *(f"/reference/{section}/" for section in REFERENCE_SECTIONS),
        *(f"/reference/games/{game.key}/" for game in SMALLER_GAMES),
        "/reference/?q=99999",
        "/reference/weapons/?might=4&close=20&long=10",
        "/odds/?a=sample-orc-warhost&facing=flank&position=obstacle&a_formation=column&a_wounds=8&link=0",
        "/odds/shooting/?a=elven-courts&b=orc-warhost&cover=light&moved=1",
        "/odds/shooting/?a=elven-courts&range=99",
        "/odds/magic/?a=sample-dwarf-holds",
    ],
)
def test_a_page_that_a_stranger_can_open(client, db, address):
    assert unmarked_words(client.get(address).text) == []


@pytest.mark.parametrize("address", ["/account/", "/account/password/", "/account/email/", "/account/delete/"])
def test_an_accounts_pages(client, db, address):
    client.force_login(User.objects.create_user("1"), backend="django.contrib.auth.backends.ModelBackend")

    assert unmarked_words(client.get(address).text) == []


def test_the_api_answers_in_english(client, db):
    body = '{"units": [{"race": "Elf", "category": "heroes"}]}'

    unit = client.post("/api/price", body, content_type="application/json").json()["units"][0]

    assert unit["name"] == "Elf troops"
    assert unit["problems"][0]["message"].startswith("Heroes & Legends is for characters")


TEMPLATES = sorted(path.relative_to(ROOT / "templates").as_posix() for path in ROOT.glob("templates/**/*.*"))
ATTRIBUTES_ALONE = ("builder/meter_figures.html",)
_MARKED_BLOCK = r"\{% blocktranslate.*?endblocktranslate %\}"
_BLOCK_OF_CODE = r"\{% block (?:body_class|skip_target|width) %\}.*?\{% endblock %\}"  # a class or an id
_TAG = r"\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}"


@pytest.mark.parametrize("name", [name for name in TEMPLATES if is_checked_here(name) and name not in ATTRIBUTES_ALONE])
def test_no_branch_of_a_template_has_bare_words(name):
    source = (ROOT / "templates" / name).read_text(encoding="utf-8")

    source = re.sub(r"(</?)\{\{.*?\}\}", r"\1p", source)  # an element whose name is a variable
    markup = re.sub(f"{_MARKED_BLOCK}|{_BLOCK_OF_CODE}|{_TAG}", "", source, flags=re.DOTALL)

    assert unmarked_words(markup) == []
