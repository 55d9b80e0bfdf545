import pytest
from django.core.exceptions import ValidationError

from armybuilder.battles.forms import OpponentForm
from rules.engine.numbers import read_decimal
from rules.number_field import WholeNumberField
from tests.helpers import priced

TWO_THOUSAND = ["2000", "2,000", "2.000", " 2 000 ", "2\N{NARROW NO-BREAK SPACE}000", "2'000"]


@pytest.mark.parametrize("typed", TWO_THOUSAND)
def test_a_number_can_have_any_thousands_mark(typed):
    assert WholeNumberField().clean(typed) == 2_000


@pytest.mark.parametrize("typed", ["2,5", "20.00", "2,000.000", "two"])
def test_what_is_no_whole_number_is_refused(typed):
    with pytest.raises(ValidationError, match="Enter a whole number"):
        WholeNumberField().clean(typed)


@pytest.mark.parametrize(
    ("typed", "number"), [(".5", 0.5), ("2,5", 2.5), ("1200.5", 1200.5), ("1.200,25", 1200.25), ("2.000", 2000)]
)
def test_a_mark_before_one_or_two_last_digits_is_a_decimal_point(typed, number):
    assert read_decimal(typed) == number


@pytest.mark.parametrize("typed", TWO_THOUSAND)
def test_an_opponents_points_are_read_so(typed):
    form = OpponentForm(priced({"race": "Elf"}), menu=[], data={"points": typed})

    assert form.is_valid()
    assert form.cleaned_data["points"] == 2_000
