import pytest
from django.urls import reverse

from armybuilder.core.links import reach
from armybuilder.models import Army
from rules.catalogue import mark_changed
from rules.models import Race
from tests.helpers import AWKWARD, RUNECALLER, WARRIORS, give_army, in_words, roster_of, save, url


def shared(army, route="sharing:roster"):
    return reverse(route, args=[army.share_token])


def test_a_visitor_sees_the_roster_and_no_way_into_the_army(stranger, army):
    page = stranger.get(shared(army)).text
    assert all(text in page for text in ("Dwarf Tuskers", "4 × 331", "2,924 of 6,000 points"))
    assert army.slug not in page


def test_a_card_that_was_drawn_follows_the_army_and_the_rules(owner, stranger, army):
    assert "4 × 331" in stranger.get(shared(army)).text
    save(owner, army.units.get(document__name="Dwarf Tuskers"), notes="Hold the ford")
    assert "Hold the ford" in stranger.get(shared(army)).text
    Race.objects.filter(key="dwarf").update(name="Duergar")
    mark_changed()
    assert "Duergar" in stranger.get(shared(army)).text


def test_the_roster_declares_house_rules(owner, stranger):
    page = stranger.get(shared(give_army(owner, {**WARRIORS, "copies": 2}, RUNECALLER))).text
    assert all(text in page for text in ("Legal, with house rules", "Oathbound (10)", "Suggested item prices"))


def test_names_stay_text(owner):
    unit = {"race": "Orc", "name": AWKWARD, "notes": AWKWARD, "extras": [{"name": AWKWARD, "text": AWKWARD}]}
    army = give_army(owner, unit, unit, name=AWKWARD, notes=AWKWARD)
    for address in (
        "/",
        shared(army),
        url("builder:army", army),
        url("sharing:share", army),
        url("builder:unit", army.units.first()),
    ):
        page = owner.get(address).text
        assert "50% &lt;b&gt; åäö" in page
        assert "50% <b>" not in page


def test_a_visitors_copy_is_their_own(owner, stranger, army):
    stranger.post(shared(army, "sharing:copy-shared"))
    copy = Army.objects.last()
    assert roster_of(copy) == roster_of(army)
    assert copy.share_token != army.share_token
    save(stranger, copy.units.last(), copies=3)
    assert (roster_of(copy).total, roster_of(army).total) == (5572, 2924)
    assert owner.get(url("builder:army", copy)).status_code == 404


def test_the_share_page_says_when_the_link_is_local(owner, army, settings):
    assert "--host 0.0.0.0" in owner.get(url("sharing:share", army), headers={"Host": "127.0.0.1:8000"}).text
    settings.PUBLIC_URL = "https://muster.example.org"
    page = owner.get(url("sharing:share", army), headers={"Host": "127.0.0.1:8000"}).text
    assert f"https://muster.example.org/r/{army.share_token}/" in page
    assert "--host" not in page


@pytest.mark.parametrize(
    ("host", "expected"),
    [("localhost:1", "computer"), ("[::1]", "computer"), ("192.168.1.4", "network"), ("example.org", "world")],
)
def test_reach(host, expected):
    assert reach(f"http://{host}/r/x/") == expected


def test_the_link_can_be_replaced_and_turned_off(owner, stranger, army):
    old = shared(army)
    owner.post(url("sharing:set-share-link", army), {"link": "new"})
    army.refresh_from_db()
    assert (stranger.get(old).status_code, stranger.get(new := shared(army)).status_code) == (404, 200)
    assert "The link is off" in owner.post(url("sharing:set-share-link", army), {"link": "off"}, follow=True).text
    assert {stranger.get(new + page).status_code for page in ("", "print/", "export/")} == {404}
    assert "QR code" not in owner.get(url("sharing:print", army)).text


def test_previews_give_the_name_points_and_legality(stranger, army):
    page = stranger.get(shared(army)).text
    assert '"og:title" content="The Deep Hold"' in page
    assert 'content="2,924 of 6,000 points · Legal ·' in page


def test_the_edit_link_opens_the_army_elsewhere_until_it_is_reset(owner, stranger, army, unit):
    link = reverse("sharing:edit-link", args=[army.edit_token])
    assert army.edit_token not in stranger.get(shared(army)).text
    stranger.get(link)
    assert stranger.get(url("builder:army", army)).status_code == 404
    stranger.post(link)
    assert save(stranger, unit, copies=2).status_code == 200
    assert "The Deep Hold" in stranger.get("/").text

    owner.post(url("sharing:reset-edit-link", army))
    assert (stranger.post(link).status_code, save(stranger, unit, copies=3).status_code) == (404, 404)
    assert save(owner, unit, copies=3).status_code == 200


def test_someone_with_the_edit_link_cannot_destroy_the_army(owner, stranger, army):
    stranger.post(reverse("sharing:edit-link", args=[army.edit_token]))
    for route in ("sharing:reset-edit-link", "armies:delete", "armies:delete-for-good"):
        stranger.post(url(route, army))
    assert "2,924" in owner.post(url("armies:restore", army), follow=True).text


def test_a_frozen_roster_outlives_every_change(owner, stranger):
    army = give_army(owner, {**WARRIORS, "copies": 2}, RUNECALLER)
    owner.post(url("sharing:freeze", army))
    link, live = reverse("sharing:frozen", args=[army.frozen.get().token]), roster_of(army)
    before = [stranger.get(link + page) for page in ("", "print/")]
    assert in_words(before[0].context["roster"]) == live
    assert "Frozen on" in before[0].text

    save(owner, army.units.first(), copies=9)
    Race.objects.filter(key="dwarf").update(name="Duergar", might=9)
    mark_changed()
    army.delete()
    assert [stranger.get(link + page).text for page in ("", "print/")] == [page.text for page in before]
