import io

import pytest
from pypdf import PdfReader

from armybuilder.games.registry import DEFAULT
from tests.helpers import WARRIORS, url

pytestmark = pytest.mark.browser

PAPERS = ["A4", "Letter"]
TITLES = [str(panel.title) for panel in DEFAULT.quick_reference().panels]


def printed(page, paper):
    """The text of each printed page."""
    return [sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf(format=paper))).pages]


def topics_on(text):
    return [title for title in TITLES if title in text]


@pytest.mark.parametrize("paper", PAPERS)
def test_it_prints_whole_on_one_page(page, paper):
    page.goto("/reference/quick/")

    (text,) = printed(page, paper)

    assert topics_on(text) == TITLES


@pytest.mark.parametrize("paper", PAPERS)
def test_ticking_it_adds_one_page_to_a_roster(page, army_for, paper):
    page.goto(url("sharing:print", army_for(page, WARRIORS)))

    page.get_by_label("Add the quick reference").check()
    page.wait_for_url("**quick_reference=1")

    _roster, added = printed(page, paper)
    assert topics_on(added) == TITLES


def test_nothing_on_paper_is_under_9_pt(page):
    page.goto("/reference/quick/")
    page.emulate_media(media="print")

    sizes = page.locator(".quick *").evaluate_all("all => all.map(element => getComputedStyle(element).fontSize)")

    assert min(float(size.removesuffix("px")) for size in sizes) >= 12
