"""Numbers and dates follow their reader, and what a page prints can be typed back."""

import re
from datetime import date

import pytest
from django.conf import settings
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from armybuilder.core.filters import day
from armybuilder.events import filters as event_filters
from armybuilder.events.forms.fields import FigureField
from armybuilder.odds.filters import percent
from rules.engine.legions.limits import SHARES
from rules.engine.legions.weapon_price import parse_hits
from rules.engine.messages import figure, in_english
from rules.engine.numbers import read_number
from rules.engine.roster import in_points
from rules.engine.text import signed
from tests.route_site import Site
from tests.route_table import ROUTES

each_language = pytest.mark.parametrize("language", [code for code, _name in settings.LANGUAGES])


@pytest.mark.parametrize(
    ("language", "written"), [("en-gb", "12,345"), ("de", "12.345"), ("fr", "12\xa0345"), ("es", "12\xa0345")]
)
def test_thousands(language, written):
    with translation.override(language):
        assert str(figure(12_345)) == written


def test_a_file_keeps_english_marks():
    with translation.override("de"):
        assert in_english(in_points(12_345)) == "12,345 points"


@pytest.mark.parametrize(("language", "written"), [("en-gb", "0 points"), ("fr", "0 point"), ("de", "0 Punkte")])
def test_plurals(language, written):
    with translation.override(language):
        assert str(in_points(0)).replace("\xa0", " ") == written


@pytest.mark.parametrize(("language", "written"), [("en-gb", "25%"), ("de", "25\xa0%")])
def test_per_cents(language, written):
    with translation.override(language):
        assert percent(0.25) == written


@pytest.mark.parametrize(("score", "written"), [(1234.25, "1.234,25"), (-1234.5, "−1.234½"), (0.5, "½"), (0, "0")])
def test_a_score_in_german(score, written):
    with translation.override("de"):
        assert event_filters.score(score) == written


@pytest.mark.parametrize(
    ("language", "written"),
    [("en-gb", "5 March 2030"), ("de", "5. März 2030"), ("fr", "5 mars 2030"), ("es", "5 de marzo de 2030")],
)
def test_dates(language, written):
    with translation.override(language):
        assert day(date(2030, 3, 5)).replace("\xa0", " ") == written


@each_language
@given(st.integers(-9_999_999, 9_999_999))
def test_a_printed_number_can_be_typed_back(language, number):
    with translation.override(language):
        assert read_number(str(figure(number))) == number
        assert read_number(str(signed(number))) == number


@each_language
@given(st.integers(0, 9_999_999))
def test_a_printed_score_can_be_typed_back(language, hundredths):
    score = hundredths / 100
    field = FigureField()

    with translation.override(language):
        assert field.clean(event_filters.score(score)) == score
        assert field.clean(event_filters.as_typed(score)) == score


def test_a_german_roll_can_be_typed_back():
    assert str(parse_hits("2W6-2")) == "2D6-2"


# The attributes that a browser or a script reads as numbers, where a decimal comma would spoil one.
SPOILT_NUMBER = re.compile(r"""\s(?:[xy][12]?|c[xy]|r|width|height|data-(?![\w-]*label)[\w-]+)="-?\d+,\d+%?\"""")


@pytest.mark.slow
@pytest.mark.parametrize("route", ROUTES, ids=str)
def test_every_route_works_in_german(db, route, settings):
    settings.LANGUAGE_CODE = "de"
    settings.MAIL_IS_SET_UP = True
    send = route.prepare(Site())

    response = send()

    assert response.status_code == route.status
    if response.get("Content-Type", "").startswith("text/html"):
        assert SPOILT_NUMBER.findall(response.text) == []


@each_language
def test_a_printed_category_can_be_typed_into_a_spreadsheet(owner, language):
    with translation.override(language):
        rows = [f"Archers,Elf,{share.label}" for share in SHARES.values()]

    preview = owner.post("/import/", {"text": "\n".join(["Name,Race,Category", *rows])})

    assert [card.category for card in preview.context["roster"].cards] == list(SHARES)
