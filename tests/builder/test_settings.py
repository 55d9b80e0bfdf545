from django.utils.html import escape

from tests.helpers import AWKWARD, faults, save, url


def test_settings_are_stored_as_they_were_meant(owner, army):
    save(owner, army, name=AWKWARD, points_limit="2,500", lift_caps="on", notes="a\r\nb")

    assert army.document == {"name": AWKWARD, "points_limit": 2500, "lift_caps": True, "notes": "a\nb"}


def test_a_name_stays_text_on_the_page(owner, army):
    save(owner, army, name=AWKWARD)

    assert escape(AWKWARD) in owner.get(url("builder:army", army)).text


def test_a_blank_limit_is_no_limit(owner, army):
    save(owner, army, points_limit=" ")

    assert army.document["points_limit"] is None


def test_a_box_that_changed_and_is_not_sent_was_unticked(owner, army):
    save(owner, army, lift_caps="on")

    save(owner, army, fields=["lift_caps"])

    assert army.document["lift_caps"] is False


def test_a_limit_that_is_no_number_is_refused(owner, army):
    response = save(owner, army, points_limit="6k")

    assert faults(response) == {"points_limit": 'The points limit must be a whole number, not "6k".'}
