import pytest
from django.urls import reverse

from armybuilder.core.forms import new_command_id


@pytest.fixture
def invent(owner, unit):
    """Posts the form for the owner's unit, as its page would."""

    def post(kind, query="", headers=None, **fields):
        address = reverse("inventing:for-unit", args=[unit.army.slug, unit.pk, kind]) + query
        form = owner.get(address).context["form"]
        shown = {field.name: field.value() for field in form if field.value() not in (None, False)}
        shown.pop("effects", None)
        first_book = form.fields["book"].choices[0][0]
        data = {"command_id": new_command_id(), **shown, "book": first_book, **fields}
        return owner.post(address, data, headers=headers)

    return post
