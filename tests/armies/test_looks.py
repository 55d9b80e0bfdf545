"""Emblems, colours and units' icons."""

import json

import pytest

from armybuilder.armies.samples import samples
from armybuilder.games.registry import DEFAULT
from rules.engine.files import BadFile
from rules.engine.looks import COLOURS, EMBLEMS, ICONS
from tests.commands import choose
from tests.helpers import ROOT, WARRIORS, priced, url


def test_the_pictures_are_just_those_on_offer():
    assert {path.stem for path in ROOT.glob("static/icons/*.svg")} == {*ICONS, *EMBLEMS}


@pytest.mark.parametrize("colour", COLOURS)
def test_a_colour_has_its_class(colour):
    assert f".colour-{colour} " in (ROOT / "static/css/base.css").read_text(encoding="utf-8")


def test_the_ten_samples_each_have_their_own_emblem_and_colour():
    rosters = [sample.roster for sample in samples(None).values() if sample.design.game == DEFAULT.key]

    assert len({roster.emblem for roster in rosters}) == 10
    assert len({roster.colour for roster in rosters}) == 10


@pytest.mark.parametrize("key", samples(None))
def test_what_muster_chooses_is_on_offer(key):
    roster = samples(None)[key].roster

    assert roster.emblem in EMBLEMS
    assert {card.icon for card in roster.cards} <= set(ICONS)


@pytest.fixture
def chosen_looks(owner, army, unit):
    choose(owner, army, "emblem", "anchor")
    choose(owner, army, "colour", "teal")
    choose(owner, unit, "icon", "elephant")


@pytest.mark.parametrize("address", ["/", "/armies/{0.slug}/", "/r/{0.share_token}/", "/armies/{0.slug}/print/"])
def test_a_chosen_emblem_and_colour_show(owner, army, chosen_looks, address):
    page = owner.get(address.format(army)).text

    assert "icons/anchor.svg" in page
    assert "colour-teal" in page


@pytest.mark.parametrize("page", ["", "print/", "print/?layout=cards"])
def test_a_chosen_icon_shows(stranger, army, chosen_looks, page):
    assert "icons/elephant.svg" in stranger.get(f"/r/{army.share_token}/{page}").text


def exported(client, army):
    return json.loads(client.get(url("exchange:export", army), {"format": "json", "download": ""}).text)


def test_a_file_has_only_the_looks_that_were_chosen(owner, army, chosen_looks):
    choose(owner, army, "colour", "")

    file = exported(owner, army)

    assert file["emblem"] == "anchor"
    assert "colour" not in file
    assert [unit.get("icon") for unit in file["units"]] == [None, "elephant"]


def test_an_unknown_icon_in_a_file_is_refused_with_a_suggestion():
    with pytest.raises(BadFile, match=r'no icon "crowm"\. Did you mean "crown"'):
        priced({**WARRIORS, "icon": "crowm"})
