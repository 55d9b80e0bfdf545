import pytest

from rules.engine.battlelust import Soldier
from tests.helpers import codes, priced

RIDER = {
    "name": "Aldric",
    "leader": True,
    "initiative": 60,
    "move": 8,
    "mastery": 70,
    "steed": {"type": "War Pony", "initiative": 20},
}


def company(*mani):
    return priced(*mani, game="battlelust")


def card(*soldiers):
    return company({"soldiers": soldiers}).cards[0]


def manus(name, leaders, copies=1):
    """`leaders` are their initiatives. It also has a follower who is quicker than any."""
    soldiers = [{"leader": True, "initiative": initiative} for initiative in leaders]
    return {"name": name, "copies": copies, "soldiers": [*soldiers, {"initiative": 99}]}


def order_of(*mani):
    return company(*mani).answer["facts"]["order"]


def test_a_soldiers_derived_figures():
    (soldier,) = card(RIDER).answer["facts"]["soldiers"]

    assert soldier == {"name": "Aldric", "dodge": 40, "secondary": 60, "other": 55, "initiative": 80}


def test_a_manus_has_its_leaders_initiative_with_the_steeds():
    assert card(RIDER).answer["facts"]["initiative"] == 80


def test_mani_act_by_their_first_leaders_initiative():
    assert order_of(manus("Slow", leaders=[50]), manus("Quick", leaders=[70, 10])) == ["Quick", "Slow"]


def test_a_tie_keeps_the_order_of_the_list():
    assert order_of(manus("B", leaders=[50], copies=2), manus("A", leaders=[50])) == ["B", "B", "A"]


def test_a_manus_with_no_leader_acts_last():
    assert order_of(manus("None", leaders=[]), manus("Zero", leaders=[0])) == ["Zero", "None"]


@pytest.mark.parametrize(("leaders", "problems"), [([], ["leader"]), ([0], []), ([70, 10], ["leader"])])
def test_a_manus_has_one_leader(leaders, problems):
    assert codes(company(manus("A", leaders)).cards[0].problems) == problems


@pytest.mark.parametrize(("size", "advice"), [(1, ["manus-size"]), (2, []), (8, []), (9, ["manus-size"])])
def test_a_manus_of_an_unusual_size_brings_advice(size, advice):
    soldiers = [{} for _ in range(size)]

    assert codes(card(*soldiers).advice) == advice


@pytest.mark.parametrize(("physique", "advice"), [(7, ["physique"]), (8, []), (13, []), (14, ["physique"])])
def test_a_physique_that_is_not_human_brings_advice(physique, advice):
    assert codes(card(RIDER, {"physique": physique}).advice) == advice


@pytest.mark.parametrize(("copies", "problems"), [(1, []), (2, ["company-leader"])])
def test_a_company_has_one_company_leader_at_most(copies, problems):
    assert codes(company({"soldiers": [{"company_leader": True}], "copies": copies}).problems) == problems


def test_the_names_in_the_pricing_answer_are_english_in_any_language(made_up_language):
    roster = company({"soldiers": [{"leader": True, "company_leader": True}]})

    assert roster.answer["facts"]["order"] == ["Soldier 1's manus"]
    assert roster.cards[0].answer["facts"]["company_leaders"] == ["Soldier 1"]


def test_a_skill_is_never_below_nothing():
    assert Soldier(mastery=12).other_mastery == 0
