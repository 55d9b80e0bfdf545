import pytest
from playwright.sync_api import expect

from tests.helpers import WARRIORS, url

pytestmark = pytest.mark.browser


@pytest.fixture
def with_a_lock(page, army_for):
    """The page of an army that has to lose one of two units, after locking the one that it would have lost."""
    army = army_for(page, {**WARRIORS, "name": "Axes"}, {"name": "Levy", "race": "Human"}, points_limit=800)
    page.goto(url("books:finish", army))
    page.get_by_text("Lock units").click()
    with page.expect_navigation():
        page.get_by_role("checkbox", name="Levy").check()
    return page


def test_a_locked_unit_is_in_no_proposals_changes(with_a_lock):
    expect(with_a_lock.locator(".proposal .changes li span b")).to_have_text(["Axes"])


def test_back_takes_a_lock_off_again(with_a_lock):
    with_a_lock.go_back()

    expect(with_a_lock.locator("[name=lock]:checked")).to_have_count(0)
    expect(with_a_lock.locator(".proposal .changes li span b").first).to_have_text("Levy")
