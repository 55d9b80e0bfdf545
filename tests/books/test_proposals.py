"""Finish my army and Mend my army, as pages. tests/rules/engine has the search for proposals."""

import pytest
from django.urls import reverse

from armybuilder.models import Army
from tests.commands import choose, type_in, undo
from tests.helpers import TUSKERS, WARRIORS, give_army, in_words, roster_of, url
from tests.made_up_language import unmarked_words


@pytest.fixture(params=[6000, 2900], ids=["finishing", "mending"])
def unfinished(request, owner):
    return give_army(owner, {**WARRIORS, "copies": 2}, TUSKERS, points_limit=request.param)


@pytest.fixture
def address(unfinished, starter):
    return f"{url('books:finish', unfinished)}?list={starter.slug}"


@pytest.fixture
def proposal(owner, address):
    return owner.get(address).context["proposals"][-1]


@pytest.fixture
def short_of_common(owner):
    """A sample army, two of whose Common units have been made Uncommon."""
    owner.post(reverse("armies:copy-sample", args=["dwarf-holds"]))
    army = Army.objects.last()
    for unit in army.units.all()[2:4]:
        choose(owner, unit, "category", "uncommon")
    return army


def lines_from(client, troop_type, limit):
    army_list = give_army(client, troop_type, type="list")
    army = give_army(client, points_limit=limit)
    return client.get(url("books:finish", army), {"list": army_list.slug}).context["proposals"][0].lines


def test_a_proposal_makes_the_legal_army_that_it_showed(owner, unfinished, address, proposal):
    owner.post(address, {"proposal": proposal.key})

    assert roster_of(unfinished) == in_words(proposal.after)
    assert proposal.after.legal


def test_a_second_click_applies_nothing_more(owner, unfinished, address, proposal):
    owner.post(address, {"proposal": proposal.key})
    owner.post(address, {"proposal": proposal.key})

    assert roster_of(unfinished) == in_words(proposal.after)


def test_one_undo_takes_a_proposal_back(owner, unfinished, address, proposal):
    before = roster_of(unfinished)
    owner.post(address, {"proposal": proposal.key})

    undo(owner, unfinished)

    assert roster_of(unfinished) == before


def test_applying_says_how_many_points_it_moved(owner, address, proposal):
    page = owner.post(address, {"proposal": proposal.key}, follow=True)

    assert f"{abs(proposal.points):,} points. One Undo takes it all back." in page.text


def test_a_proposal_for_an_army_that_has_changed_since_is_refused(owner, unfinished, address, proposal):
    type_in(owner, unfinished, name="Renamed")

    page = owner.post(address, {"proposal": proposal.key}, follow=True)

    assert "changed in the meantime, so nothing was applied" in page.text


def test_proposals_are_all_marked_for_translation(owner, address, made_up_language):
    assert unmarked_words(owner.get(address).text) == []


def test_nothing_is_proposed_from_a_strangers_list(stranger, own_list):
    page = stranger.get(url("books:finish", give_army(stranger)), {"list": own_list.slug})

    assert page.context["proposals"] == []


@pytest.mark.parametrize("copies", ["0", "13", "x"])
def test_the_cap_on_copies_must_be_one_of_the_choices(owner, army, starter, copies):
    page = owner.get(url("books:finish", army), {"list": starter.slug, "copies": copies})

    assert "The cap on copies must be from 1 to 12." in page.text


def test_an_addition_gives_its_size_its_choices_and_its_stats(owner):
    (line,) = lines_from(owner, WARRIORS, limit=800)

    choices, stats = str(line.words).replace("\u00a0", " ").splitlines()

    assert choices == "4 stands. Medium Armour, Shield, Steadfast"
    assert [stat.split()[0] for stat in stats.split(" · ")] == ["Mv", "Cs", "Mt", "Pr", "Wd", "TL"]


def test_an_addition_that_can_shoot_gives_its_missile_skill(owner):
    (line,) = lines_from(owner, {**WARRIORS, "weapons": ["Bow"], "sizes": [4]}, limit=1000)

    assert "Ms" in str(line.words).split()


def test_units_can_be_put_back_in_their_categories_for_nothing(owner, short_of_common):
    putting_back = owner.get(url("books:finish", short_of_common)).context["proposals"][0]

    assert putting_back.points == 0
    assert putting_back.after.legal


def test_a_cut_that_makes_room_for_common_leads_on_to_additions(owner, short_of_common):
    address = url("books:finish", short_of_common)
    cutting = owner.get(address).context["proposals"][1]

    next_page = owner.post(address, {"proposal": cutting.key}, follow=True).context

    assert not cutting.after.legal
    assert not next_page["needs_mending"]
    assert {proposal.after.legal for proposal in next_page["proposals"]} == {True}
