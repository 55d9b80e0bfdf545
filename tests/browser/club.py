"""What an organiser and the players do on the day, for the browser tests."""

from playwright.sync_api import expect

from tests.browser.actions import follow, press


def make_event(page, name="Winter Open", pack=None):
    """Returns the link for joining."""
    page.goto("/events/")
    follow(page, "New event")
    page.get_by_label("Name").fill(name)
    page.get_by_label("Date", exact=True).fill("2030-01-05")
    page.get_by_label("Points limit").fill("6,000")
    if pack:
        page.get_by_label("Rule pack").select_option(pack)
    press(page, "Make the event")
    return page.get_by_role("textbox", name="The link for joining").input_value()


def join(page, link, name):
    page.goto(link)
    page.get_by_label("Name").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator("#own-army")).to_be_visible()


def hand_in(page):
    """The army that they changed last."""
    follow(page, "Hand one in")
    press(page, "Hand it in")
    expect(page.get_by_text("The army is handed in")).to_be_visible()


def go_to(page, tab):
    page.get_by_role("navigation", name="Event").get_by_role("link", name=tab).click()
    page.wait_for_load_state()


def start_round(desk, number):
    go_to(desk, "Desk")
    press(desk, f"Draw round {number}")
    press(desk, "Publish the round")
    expect(desk.locator("#status")).to_contain_text(f"Round {number} of")


def wake(page):
    """A page asks for news at once when it comes back into view, so a test need not wait for its 15 seconds."""
    page.wait_for_load_state()
    page.wait_for_function("() => !document.querySelector('.htmx-request, .htmx-settling')")
    with page.expect_response(lambda response: "revision=" in response.url):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.wait_for_function("() => !document.querySelector('.htmx-request, .htmx-settling')")


def type_scores(page, scores_by_name):
    for name, score in scores_by_name.items():
        page.get_by_label(name, exact=True).fill(str(score))


def report(page, scores_by_name, button="Enter the score"):
    follow(page, button)
    type_scores(page, scores_by_name)
    press(page, "Send the score")
    expect(page.locator("#own-game")).to_be_visible()


def confirm_score(page):
    wake(page)
    press(page, "Confirm")
    expect(page.locator("#own-game .notice.success")).to_be_visible()


def shown_games(desk):
    """The names at each table, and last those of the bye."""
    return [row.locator("th span").all_inner_texts() for row in desk.locator(".games tbody tr").all()]


def shown_points(page):
    rows = page.locator(".standings tbody tr").all()
    return {row.locator("th").inner_text().split("\n")[0]: row.locator("td b").inner_text() for row in rows}
