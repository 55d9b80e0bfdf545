"""What the sheet and the cards say. tests/browser/test_printing.py checks how they fall on the page."""

import pytest

from tests.helpers import RUNECALLER, WARRIORS, confirm, give_army, url


def paper(client, army, layout="sheet"):
    html = client.get(url("sharing:print", army), {"layout": layout}).text
    return " ".join(html.split())


def test_the_sheet_has_the_read_only_link_as_a_qr_code(owner, army):
    assert "QR code" in paper(owner, army)


def test_the_sheet_has_no_qr_code_while_the_link_is_off(owner, army):
    confirm(owner, url("sharing:turn-off-share-link", army))

    assert "QR code" not in paper(owner, army)


def test_an_unknown_layout_gives_the_sheet(owner, army):
    assert 'class="sheet-head"' in paper(owner, army, "scroll")


@pytest.mark.parametrize(("layout", "text"), [("sheet", "Wounds, copy 2"), ("cards", "Dwarf Warriors (2 of 2)")])
def test_each_copy_of_a_unit_is_numbered(owner, army, layout, text):
    assert text in paper(owner, army, layout)


def test_a_mages_card_comes_last(owner):
    cards = paper(owner, give_army(owner, RUNECALLER, WARRIORS), "cards")

    assert cards.index("Dwarf Warriors") < cards.index("Runecaller")


def test_a_track_too_long_to_tick_gets_a_space_to_write_in(owner):
    army = give_army(owner, {**RUNECALLER, "mage": {"level": 2, "mana": 61}})

    assert '<i class="write-in"></i> of 61' in paper(owner, army)
