import pytest
from django.core.exceptions import ValidationError

from armybuilder.core.forms import WholeNumberField


@pytest.mark.parametrize("typed", ["2000", "2,000", " 2 000 "])
def test_a_number_can_have_thousands_marks(typed):
    assert WholeNumberField().clean(typed) == 2_000


@pytest.mark.parametrize("typed", ["2.000", "2,5", "two"])
def test_what_could_be_misread_is_refused(typed):
    with pytest.raises(ValidationError, match="Enter a whole number"):
        WholeNumberField().clean(typed)
