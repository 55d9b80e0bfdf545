"""Choosing a language, and what the scripts write in it."""

import pytest
from playwright.sync_api import expect

from rules.engine.searching import Search
from tests.browser.actions import PHONE, choose, hold_commands, press
from tests.browser.holding import wait_until_held
from tests.helpers import WARRIORS, url

pytestmark = pytest.mark.browser


def test_choosing_a_language_keeps_the_unit_and_the_section_that_are_open(page, army_for):
    army = army_for(page, WARRIORS)
    page.goto(army.get_absolute_url())
    page.locator(".army-card a").first.click()
    page.locator("#open-armour").click()

    press(page, "Français")

    expect(page.locator("html")).to_have_attribute("lang", "fr")
    assert page.url.endswith(f"{url('builder:unit', army.units.get())}#armour")


def test_a_price_that_the_script_adds_up_has_its_readers_thousands_mark(new_page, army_for):
    page = new_page(locale="de-DE")
    page.goto(url("builder:unit", army_for(page, {**WARRIORS, "stands": 6}).units.get()))
    before = page.locator("#unit-points").text_content()
    hold_commands(page)

    choose(page, "Great Weapon")

    expect(page.locator("#unit-points")).not_to_have_text(before)
    expect(page.locator("#unit-points")).to_contain_text("1.")


@pytest.mark.slow
def test_a_chosen_language_works_with_no_server(new_page, network, army_for):
    page = new_page(base_url=network.url, service_workers="allow", **PHONE)
    army = army_for(page, WARRIORS)
    page.goto("/")
    wait_until_held(page)
    press(page, "Deutsch")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    wait_until_held(page)
    network.stop()

    page.goto(url("battles:new", army))

    expect(page.locator("html")).to_have_attribute("lang", "de")
    assert page.evaluate("ngettext('%(points)s point', '%(points)s points', 2)").endswith("Punkte")


SEARCHES = [
    ("l'unité", "Toute l’unité", True),
    ("schiessen", "Schießen", True),
    ("Flanken", "In der Flanke", True),
    ("Angriffe", "Beim Angriff", True),
    ("unidades", "Una unidad", True),
    ("coeur", "Cœur", True),
    ("2w6", "2D6-2", True),
    ("rückgängig", "Rück\xadgängig", True),
    ("armor", "Heavy Armour", True),
    ("dwarves", "Dwarf", True),
    ("elf", "Elves", True),
    ("fire", "Strikes first", False),
    ("ms", "Move", False),
]


def test_a_page_searches_as_the_server_does(page):
    page.goto("/bin/")
    search_each = """async (cases) => {
      const { Search } = await import("/static/js/searching.js");
      return cases.map(([query, text]) => new Search(query).finds(text));
    }"""
    expected = [is_found for _query, _text, is_found in SEARCHES]

    assert page.evaluate(search_each, SEARCHES) == expected
    assert [Search(query).finds(text) for query, text, _is_found in SEARCHES] == expected


def test_changing_the_language_asks_before_it_loses_what_was_typed(page):
    page.goto("/events/new/")
    page.get_by_label("Name").fill("Winter Open")
    questions = []
    page.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.dismiss()))

    press(page, "Deutsch")

    assert len(questions) == 1
    expect(page.get_by_label("Name")).to_have_value("Winter Open")
