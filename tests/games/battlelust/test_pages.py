"""BattleLust has no points, and none of its pages may show any."""

import re

import pytest
from django.urls import reverse

from armybuilder.models import Army
from tests.helpers import url

POINTS = re.compile(r"\bpoints\b|\(0\)|>\s*0\s*<")


@pytest.fixture
def army(owner):
    owner.post(reverse("armies:copy-sample", args=["battlelust"]))
    return Army.objects.last()


@pytest.mark.parametrize("route", ["builder:army", "sharing:print"])
def test_the_companys_pages_show_no_points(owner, army, route):
    assert not POINTS.search(owner.get(url(route, army)).text)


def test_a_manuss_page_shows_no_points(owner, unit):
    assert not POINTS.search(owner.get(url("builder:unit", unit)).text)


def test_the_shared_roster_shows_no_points(owner, army):
    assert not POINTS.search(owner.get(reverse("sharing:roster", args=[army.share_token])).text)


@pytest.mark.parametrize("export", ["text", "markdown", "chat"])
def test_an_export_shows_no_points(owner, army, export):
    assert not POINTS.search(owner.get(url("exchange:export", army), {"format": export}).text)
