"""The engine's words wait for their reader."""

import pytest

from rules.engine.legions.cards import unit_card
from rules.engine.legions.catalogue import book
from rules.engine.legions.design import Design
from rules.engine.legions.entries import Trait
from rules.engine.legions.stand import build_stand
from rules.engine.messages import Message, all_of, alphabetical, any_of, in_english, joined, shipped, text_of
from rules.engine.roster import in_points
from tests.made_up_language import as_an_english_reader, widened

TOO_MANY_HANDS = Design(race="human", armour=["shield"], weapons=["great-weapon"])


@pytest.mark.parametrize(("points", "said"), [(0, "0 points"), (1, "1 point"), (1200, "1,200 points")])
def test_a_plural_follows_its_number(points, said):
    assert str(in_points(points)) == said


@pytest.mark.parametrize(("names", "said"), [("A", "A"), ("AB", "A and B"), ("ABC", "A, B and C")])
def test_all_of(names, said):
    assert str(all_of(names)) == said


def test_any_of():
    assert str(any_of("ABC")) == "A, B or C"


def test_joining_nothing_but_blanks_gives_a_false_text():
    assert joined(", ", ["", ""]) == ""


def test_a_players_words_are_never_read_as_placeholders():
    assert str(Message("%(name)s (copy)", name="%(name)s 50%")) == "%(name)s 50% (copy)"


def test_a_per_cent_sign_in_a_data_file_is_only_that():
    assert str(shipped("Up to 25% (p. 52).")) == "Up to 25% (p. 52)."


def test_an_error_keeps_its_message_unworded():
    assert text_of(ValueError(in_points(2))) == in_points(2)


def test_a_problem_is_a_code_with_parameters():
    (problem,) = unit_card(build_stand(TOO_MANY_HANDS, book())).problems

    assert dict(problem.message.values) == {"gear": all_of(["Great Weapon", "Shield"]), "trait": "Many Arms"}


def test_a_card_is_the_same_whatever_the_language_it_was_priced_in(made_up_language):
    stand = build_stand(TOO_MANY_HANDS, book())
    with as_an_english_reader():
        english = unit_card(stand)

    assert unit_card(stand) == english


def test_a_message_is_worded_in_its_readers_language(made_up_language):
    assert str(in_points(2)) == widened("2 points")


def test_english_can_be_had_in_any_language(made_up_language):
    assert in_english(in_points(2)) == "2 points"


def test_the_order_of_texts_is_the_same_in_any_language(made_up_language):
    assert alphabetical(["Zeal", Message("Rare")]) == [Message("Rare"), "Zeal"]


def test_the_books_summaries_are_translated(made_up_language):
    steadfast = book().traits["steadfast"]

    assert str(steadfast.description) == widened(steadfast.summary)


def test_a_custom_entrys_summary_is_never_translated(made_up_language):
    assert str(Trait(key="odd", name="Odd", summary="Rare", custom=True).description) == "Rare"
