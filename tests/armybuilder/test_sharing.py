import pytest
from django.urls import reverse

from armybuilder.links import reach
from armybuilder.models import Army
from tests.helpers import AWKWARD, RUNECALLER, WARRIORS, give_army, roster_of, save, url


def shared(army, route="roster"):
    return reverse(route, args=[army.share_token])


def test_a_visitor_sees_the_roster_and_no_way_into_the_army(stranger, army):
    page = stranger.get(shared(army)).text
    assert all(text in page for text in ("Dwarf Tuskers", "4 × 331", "2,924 of 6,000 points"))
    assert army.slug not in page


def test_the_roster_declares_house_rules(owner, stranger):
    page = stranger.get(shared(give_army(owner, {**WARRIORS, "copies": 2}, RUNECALLER))).text
    assert all(text in page for text in ("Legal, with house rules", "Oathbound (10)", "Suggested item prices"))


def test_names_stay_text(owner):
    unit = {"race": "Orc", "name": AWKWARD, "notes": AWKWARD, "extras": [{"name": AWKWARD, "text": AWKWARD}]}
    army = give_army(owner, unit, unit, name=AWKWARD, notes=AWKWARD)
    for address in ("/", shared(army), url("army", army), url("share", army), url("unit", army.units.first())):
        page = owner.get(address).text
        assert "50% &lt;b&gt; åäö" in page
        assert "50% <b>" not in page


def test_a_visitors_copy_is_their_own(owner, stranger, army):
    stranger.post(shared(army, "copy-shared"))
    copy = Army.objects.last()
    assert roster_of(copy) == roster_of(army)
    assert copy.share_token != army.share_token
    save(stranger, copy.units.last(), copies=3)
    assert (roster_of(copy).total, roster_of(army).total) == (5572, 2924)
    assert owner.get(url("army", copy)).status_code == 404


def test_the_share_page_says_when_the_link_is_local(owner, army, settings):
    assert "--host 0.0.0.0" in owner.get(url("share", army), headers={"Host": "127.0.0.1:8000"}).text
    settings.PUBLIC_URL = "https://muster.example.org"
    page = owner.get(url("share", army), headers={"Host": "127.0.0.1:8000"}).text
    assert f"https://muster.example.org/r/{army.share_token}/" in page
    assert "--host" not in page


@pytest.mark.parametrize(
    ("host", "expected"),
    [("localhost:1", "computer"), ("[::1]", "computer"), ("192.168.1.4", "network"), ("example.org", "world")],
)
def test_reach(host, expected):
    assert reach(f"http://{host}/r/x/") == expected
