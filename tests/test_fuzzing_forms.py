"""A form that works, with one box spoilt, is refused or else saves something that opens.

test_fuzzing.py reaches every route, but seldom gets past a long form's other boxes.
"""

from urllib.parse import urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.damage import edge_words, fields_of, rolled_back, words
from tests.events.site import IN_DIGITS
from tests.inventing.test_inventing import FURY, KINDS
from tests.route_site import NEW_PACK, Site
from tests.route_table import counted_figures

pytestmark = pytest.mark.slow


@pytest.fixture
def site(db):
    return Site()


def check_form(client, address, sound, examples, also_opens=()):
    def post(fields):
        body = urlencode(fields, doseq=True, errors="surrogatepass")
        with rolled_back():
            reply = client.post(address, body, content_type="application/x-www-form-urlencoded", follow=True)
            assert reply.status_code < 500
            if reply.redirect_chain:
                assert {client.get(page).status_code for page in also_opens} <= {200}
            return reply

    assert post(sound).redirect_chain
    boxes = sorted({*fields_of(client.get(address)), *sound} - {"csrfmiddlewaretoken"})

    @settings(max_examples=examples)
    @given(st.sampled_from(boxes), edge_words | words)
    def check(box, value):
        post({**sound, box: value})

    check()


def as_it_opens(client, address):
    form = client.get(address).context["form"]
    return {field.name: field.value() for field in form if field.value() not in (None, False, [])}


@pytest.mark.parametrize("kind", KINDS)
def test_an_invention(site, kind):
    address = f"/armies/{site.slug}/units/{site.unit.pk}/invent/{kind}/"
    own = FURY if kind in ("trait", "item") else {"name": "Bog"}
    sound = {**as_it_opens(site.client, address), **KINDS[kind], **own, "book": "new"}

    check_form(site.client, address, sound, examples=4)


def test_a_rule_pack_that_an_army_follows(site):
    check_form(site.client, f"/packs/{site.pack.slug}/", NEW_PACK, examples=12, also_opens=[f"/armies/{site.slug}/"])


def test_a_new_event(site):
    check_form(site.client, "/events/new/", IN_DIGITS, examples=20)


def test_an_organisers_result(site):
    address = f"/events/{site.event.slug}/games/{site.event.own.match.slug}/"

    check_form(site.client, address, {"first": 1, "second": 2}, examples=10)


def test_a_players_report(site):
    address = f"/entrants/{site.event.own.slug}/games/{site.event.own.match.slug}/"

    check_form(site.client, address, {"first": 1, "second": 2}, examples=10)


def test_the_sheet_of_figures(site):
    address = f"/figures/{site.starter.slug}/"

    check_form(site.client, address, counted_figures(site), examples=12, also_opens=["/figures/"])
