import pytest

from tests.route_site import PASSWORD


@pytest.fixture
def member(owner, army):
    """The owner of the army, who has since signed up as borri."""
    form = {"username": "borri", "email": "borri@example.org", "password1": PASSWORD, "password2": PASSWORD}
    owner.post("/account/sign-up/", form)
    return owner
