"""All that an admin reads is marked for translation. tests/made_up_language.py says how unmarked text is found."""

import re
from functools import cache
from pathlib import Path

import django
import pytest
from babel.messages.pofile import read_po
from django.urls import reverse

from armybuilder.models import PublishedBook
from rules.catalogue import mark_changed
from rules.models import ALL_MODELS, Armour, Item, MissileWeapon, Race, Trait, Troop
from tests.helpers import give_army
from tests.made_up_language import unmarked_words
from tests.rules.admin.pages import HALFLING, edit, entry_url, errors, form_data, model_url

pytestmark = pytest.mark.usefixtures("made_up_language")

every_model = pytest.mark.parametrize("model", ALL_MODELS.values())

ICON_TEXTS = {"True", "False"}  # Django leaves the alt text of its ticks and crosses in English
DJANGO_AXES = {"Axes", "Models in the Axes application", "Access attempts", "Access failures", "Access logs"}


@cache
def djangos_own_words():
    """Django translates its admin itself. Each text is cut at its placeholders."""
    with Path(django.__path__[0], "contrib/admin/locale/en/LC_MESSAGES/django.po").open("rb") as file:
        ids = [message.id if message.pluralizable else [message.id] for message in read_po(file)]
    pieces = (piece for forms in ids for text in forms for piece in re.split(r"%\(\w+\)s|%s|\{\w*\}|<[^>]+>", text))
    return {word for piece in pieces for word in unmarked_words(piece)}


def english_on(response):
    """Whole phrases are compared, so that one of Django's short words hides no part of one of Muster's."""
    assert response.status_code == 200
    page = re.sub(r'<div id="user-tools">.*?</div>', "", response.text, flags=re.DOTALL)  # it has the user's name
    page = re.sub(r"<script\b.*?</script>", "", page, flags=re.DOTALL)
    allowed = djangos_own_words() | ICON_TEXTS | DJANGO_AXES
    return [words for words in unmarked_words(page) if words not in allowed]


@pytest.fixture(autouse=True)
def no_summaries(db):
    """A stored summary is the admin's own data, and stays as it was typed."""
    for model in ALL_MODELS.values():
        model.objects.update(summary="")
    mark_changed()


def test_the_index(admin_client):
    assert english_on(admin_client.get(reverse("admin:index"))) == []


@pytest.mark.slow
@every_model
def test_a_list(admin_client, model):
    assert english_on(admin_client.get(model_url(model, "changelist"))) == []


@pytest.mark.slow
@every_model
def test_an_empty_form(admin_client, model):
    assert english_on(admin_client.get(model_url(model, "add"))) == []


@pytest.mark.slow
@every_model
def test_an_entrys_form(admin_client, model):
    assert english_on(admin_client.get(entry_url(model.objects.first(), "change"))) == []


@pytest.mark.slow
@every_model
def test_a_form_that_is_refused(admin_client, model):
    assert english_on(admin_client.post(model_url(model, "add"), {})) == []


@pytest.mark.parametrize(
    ("model", "name", "changes"),
    [
        (Race, "Goblin", {"move": -1, "might": 13, "name": "Dwarf"}),
        (Race, "Goblin", {"name": "1, 2"}),
        (Race, "Goblin", {"name": "-"}),
        (Armour, "Shield", {"protection": 13}),
        (MissileWeapon, "Bow", {"close": 9, "long": 8}),
        (Trait, "Shock", {"levels": "?"}),
        (Trait, "Shock", {"levels": "1 = 5\n1 = 6"}),
        (Trait, "Shock", {"levels": "9 = 5"}),
        (Trait, "War Machine", {"name": "Shock 2"}),
        (Troop, "Captain", {"name": "Priest", "strength": "0"}),
    ],
)
def test_a_refusal(admin_client, model, name, changes):
    refusals = errors(edit(admin_client, model.objects.filter(name=name).first(), **changes))

    assert refusals
    assert unmarked_words(refusals) == []


@pytest.mark.parametrize("model", [Race, MissileWeapon])
@pytest.mark.parametrize("changes", [{}, {"points": 99}, {"might": ""}])
def test_a_price(admin_client, model, changes):
    data = form_data(admin_client.get(entry_url(model.objects.first(), "change")))

    assert english_on(admin_client.post(model_url(model, "price"), {**data, **changes})) == []


@pytest.mark.parametrize("page", ["change", "delete"])
def test_an_entry_that_is_in_use(admin_client, owner, page):
    admin_client.post(model_url(Race, "add"), {**HALFLING, "name": "7"})
    give_army(owner, {"race": "7"})

    assert english_on(admin_client.get(entry_url(Race.objects.get(name="7"), page))) == []


@pytest.mark.parametrize("action", ["retire", "bring_back"])
def test_what_an_action_says(admin_client, action):
    data = {"action": action, "_selected_action": [Armour.objects.first().pk]}

    [said] = admin_client.post(model_url(Armour, "changelist"), data, follow=True).context["messages"]

    assert unmarked_words(str(said)) == []


@pytest.mark.parametrize(
    "page",
    [
        "armybuilder_starterlist_changelist",
        "armybuilder_starterlist_add",
        "import-custom",
    ],
)
def test_a_page_that_is_not_an_entrys(admin_client, page):
    assert english_on(admin_client.get(reverse(f"admin:{page}"))) == []


def test_the_books_that_are_offered_to_the_library(admin_client):
    book = PublishedBook.objects.filter(pk=PublishedBook.objects.first().pk)
    book.update(key="7", is_starter=False, offer=PublishedBook.Offer.WAITING)  # its tick box is named by its key

    response = admin_client.get(reverse("admin:armybuilder_publishedbook_changelist"))

    assert response.context["cl"].result_count
    assert english_on(response) == []


def test_a_number_in_a_box_has_no_german_thousands_mark(admin_client):
    item = Item.objects.first()
    Item.objects.filter(pk=item.pk).update(points=1_500)

    page = admin_client.get(entry_url(item, "change"), headers={"Accept-Language": "de"})

    assert 'name="points" value="1500"' in page.text
