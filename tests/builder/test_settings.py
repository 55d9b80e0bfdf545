from django.utils.html import escape

from tests.commands import choose, refusal, take_off, type_in
from tests.helpers import AWKWARD, url


def test_settings_are_stored_as_they_were_meant(owner, army):
    type_in(owner, army, name=AWKWARD, points_limit="2,500", notes="a\r\nb")

    assert army.document == {"name": AWKWARD, "points_limit": 2500, "lift_caps": False, "notes": "a\nb"}


def test_a_name_stays_text_on_the_page(owner, army):
    type_in(owner, army, name=AWKWARD)

    assert escape(AWKWARD) in owner.get(url("builder:army", army)).text


def test_a_blank_limit_is_no_limit(owner, army):
    type_in(owner, army, points_limit=" ")

    assert army.document["points_limit"] is None


def test_a_box_can_be_unticked(owner, army):
    choose(owner, army, "lift_caps")

    take_off(owner, army, "lift_caps")

    assert army.document["lift_caps"] is False


def test_a_limit_that_is_no_number_is_refused(owner, army):
    response = type_in(owner, army, points_limit="6k")

    assert refusal(response) == '"6k" is not a whole number.'
