"""Finish my army and Mend my army, as pages. tests/rules/engine/planner has the search for proposals."""

import pytest
from django.urls import reverse

from armybuilder.armies.services import create_army
from armybuilder.models import Army
from rules.engine.legions.planner.solver import Solver
from tests.commands import choose, type_in, undo
from tests.helpers import TUSKERS, WARRIORS, give_army, in_words, roster_of, url
from tests.made_up_language import unmarked_words
from tests.planning import just_over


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


def file_of(client, army):
    return client.get(url("exchange:export", army), {"format": "json", "download": ""}).content


def lines_from(client, troop_type, limit):
    army_list = give_army(client, troop_type, type="list")
    army = give_army(client, points_limit=limit)
    return client.get(url("books:finish", army), {"list": army_list.slug}).context["proposals"][0].additions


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


def test_a_proposal_posted_again_after_undo_says_that_it_was_applied(owner, unfinished, address, proposal):
    owner.post(address, {"proposal": proposal.key})
    undo(owner, unfinished)

    page = owner.post(address, {"proposal": proposal.key}, follow=True)

    assert "That proposal was applied once already." in page.text


def test_applying_says_how_many_points_it_moved(owner, address, proposal):
    page = owner.post(address, {"proposal": proposal.key}, follow=True)

    assert f"{abs(proposal.points):,} points. One Undo takes it all back." in page.text


def test_a_proposal_for_an_army_that_has_changed_since_is_refused(owner, unfinished, address, proposal):
    type_in(owner, unfinished, name="Renamed")

    page = owner.post(address, {"proposal": proposal.key}, follow=True)

    assert "changed in the meantime, so nothing was applied" in page.text


def test_proposals_are_all_marked_for_translation(owner, address, made_up_language):
    assert unmarked_words(owner.get(address).text) == []


def test_a_book_with_no_troop_types_is_not_offered(owner):
    give_army(owner, type="list", name="Only inventions")

    assert "Only inventions" not in owner.get(url("books:finish", give_army(owner))).text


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


@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 8))])
def test_each_proposal_for_an_army_just_over_ends_legal_and_one_undo_restores_the_file(owner, seed):
    design, units = just_over(seed)
    army = create_army(give_army(owner).holders.get(), design)
    address = f"{url('books:finish', army)}?list={Army.objects.get(starter=units[0].from_list.book).slug}"
    before = file_of(owner, army)

    for number in range(len(owner.get(address).context["proposals"])):
        owner.post(address, {"proposal": owner.get(address).context["proposals"][number].key})
        assert roster_of(army).legal
        undo(owner, army)
        assert file_of(owner, army) == before


def test_a_post_applies_what_was_shown_without_solving_again(owner, unfinished, address, proposal, monkeypatch):
    monkeypatch.delattr(Solver, "minimise")

    owner.post(address, {"proposal": proposal.key})

    assert roster_of(unfinished) == in_words(proposal.after)


def test_a_proposal_for_another_army_is_refused(owner, proposal):
    other = give_army(owner, WARRIORS)

    owner.post(url("books:finish", other), {"proposal": proposal.key})

    assert roster_of(other).total == 800


def test_copies_that_are_changed_in_different_ways_become_two_units(owner):
    army = give_army(owner, {**WARRIORS, "copies": 2}, points_limit=1599)
    address = url("books:finish", army)

    owner.post(address, {"proposal": owner.get(address).context["proposals"][0].key})

    assert [card.copies for card in roster_of(army).cards] == [1, 1]


def test_a_lock_in_the_address_keeps_a_unit_as_it_is(owner):
    army = give_army(owner, {**WARRIORS, "name": "Kept"}, {**WARRIORS, "name": "Spare"}, points_limit=800)

    for unit in army.units.all():
        page = owner.get(url("books:finish", army), {"lock": [unit.pk, "gone"]})
        (kept,) = page.context["proposals"][0].after.cards
        assert kept.name == unit.document["name"]


def test_the_locks_tell_apart_units_of_one_name(owner):
    army = give_army(owner, WARRIORS, {**WARRIORS, "name": "Guard"}, {**WARRIORS, "stands": 6}, points_limit=2000)

    page = owner.get(url("books:finish", army))

    assert [str(label) for _unit, label in page.context["units"]] == [
        "Dwarf Warriors (no. 1, 800 points)",
        "Guard",
        "Dwarf Warriors (no. 2, 1,200 points)",
    ]


def test_a_change_tells_apart_units_of_one_name(owner):
    army = give_army(owner, WARRIORS, {**WARRIORS, "stands": 6}, points_limit=1600)

    page = owner.get(url("books:finish", army))

    assert "<b>Dwarf Warriors (no. 2, 1,200 points)</b>" in page.text


def test_only_my_figures_blocks_a_player_who_has_none(owner, starter):
    page = owner.get(url("books:finish", give_army(owner)), {"list": starter.slug, "figures": "1"})

    assert "More figures would free it" in page.text


def test_a_plan_that_figures_block_links_to_the_books_figures(owner, starter):
    page = owner.get(url("books:finish", give_army(owner)), {"list": starter.slug, "figures": "1"})

    assert f'href="{url("figures:book", starter)}"' in page.text


def test_a_blocked_mend_with_no_book_links_to_the_armys_figures(owner):
    army = give_army(owner, TUSKERS, points_limit=100)

    page = owner.get(url("books:finish", army), {"figures": "1"})

    assert f'href="{url("figures:army", army)}"' in page.text


def test_an_army_that_cannot_reach_its_limit_is_offered_a_smaller_game(owner):
    army_list = give_army(owner, {**WARRIORS, "sizes": [4]}, type="list")

    page = owner.get(url("books:finish", give_army(owner)), {"list": army_list.slug})

    assert "These troops do not fill 6,000 points." in page.text
    assert "Allowing more than 3 units of a type would free it." in page.text
    assert "play a smaller game" in page.text


def test_the_page_says_when_the_search_stopped_early(owner, address, monkeypatch):
    minimise = Solver.minimise

    def stopping_early(self, *arguments):
        self.stopped_early = True
        return minimise(self, *arguments)

    monkeypatch.setattr(Solver, "minimise", stopping_early)

    assert "Muster stopped looking early" in owner.get(address).text
