import pytest

from armybuilder.armies import editor, services
from tests.commands import refusal, send, type_in
from tests.helpers import TUSKERS, give_army, players_armies, url


@pytest.mark.parametrize(
    "address",
    ["/armies/new/", "/armies/{army.slug}/duplicate/", "/samples/mathain/", "/r/{army.share_token}/copy/"],
)
def test_an_owner_with_the_most_armies_gets_no_more(owner, army, monkeypatch, address):
    monkeypatch.setattr(services, "MAX_ARMIES", 1)

    response = owner.post(address.format(army=army))

    assert response.status_code == 409
    assert "Delete one for good" in response.text
    assert players_armies().count() == 1


@pytest.fixture
def nearly_full(owner, unit, monkeypatch):
    monkeypatch.setattr(editor, "MAX_BYTES", 5_000)
    assert type_in(owner, unit, notes="x" * 3_000).status_code == 200


def test_a_save_past_an_armys_size_is_refused(owner, army, nearly_full):
    assert "at most 4 MB" in refusal(type_in(owner, army.units.first(), notes="x" * 3_000))


def test_a_copy_past_an_armys_size_is_refused_with_the_way_out(owner, unit, nearly_full):
    assert "Shorten some notes" in refusal(send(owner, "builder:duplicate-unit", unit))


def ask_a_price(client, body):
    return client.post("/api/price", body, content_type="application/json")


def nested(levels):
    return '{"custom":' + "[" * (levels - 1) + "]" * (levels - 1) + "}"


def test_a_file_can_be_32_levels_deep(client, db):
    assert ask_a_price(client, nested(32)).status_code == 200


def test_a_deeper_file_is_refused(client, db):
    response = ask_a_price(client, nested(33))

    assert response.status_code == 400
    assert response.json()["error"].endswith("32 levels is the most.")


def test_the_api_refuses_a_huge_body(client, db):
    assert ask_a_price(client, " " * 13_000_000).status_code == 413


def test_the_import_page_refuses_a_huge_paste(client, db):
    assert client.post("/import/", {"text": "x" * 13_000_000}).status_code == 413


@pytest.fixture
def huge_army(owner):
    return give_army(owner, *[{**TUSKERS, "copies": 99, "notes": "x" * 1_700}] * 500)


def test_a_huge_army_prints_each_unit_once(owner, huge_army):
    page = owner.get(url("sharing:print", huge_army), {"layout": "cards"}).text

    assert page.count('<article class="cut-out') == 500


def test_a_huge_armys_file_can_be_read_again(owner, huge_army):
    file = owner.get(url("exchange:export", huge_army), {"format": "json", "download": ""}).text

    assert len(ask_a_price(owner, file).json()["units"]) == 500
