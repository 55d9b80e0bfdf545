"""Takes the manual's pictures again, from a new site: .venv/bin/python -m scripts.screenshots"""

from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, ViewportSize, expect, sync_playwright

from scripts.chromium import launch
from scripts.harness import ROOT, serving

PICTURES = ROOT / "docs/pictures"
DESKTOP = ViewportSize(width=1280, height=800)
PHONE = ViewportSize(width=360, height=700)
NOTICE_MS = 15_000  # longer than a battle shows its last step
CLUB = ("The Gate Watch", "The Dusk Hunt", "The Ford Guard", "The Ford Raiders", "The Tidewrack", "The Wild Herds")


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name).first.click()


def follow(page: Page, name: str) -> None:
    page.get_by_role("link", name=name).first.click()
    page.wait_for_load_state()


def take(page: Page, name: str) -> None:
    page.wait_for_load_state("networkidle")
    page.mouse.move(0, 0)
    page.screenshot(path=PICTURES / f"{name}.png", animations="disabled")


def with_a_sample_army(browser: Browser, site: str, screen: ViewportSize) -> Page:
    page = browser.new_page(base_url=site, viewport=screen, locale="en-GB", service_workers="block")
    page.goto("/")
    press(page, "The Gate Watch")
    expect(page.locator(".army-card").first).to_be_visible()
    page.reload()  # without the notice that the copy is yours
    return page


def picture_the_designer(page: Page) -> None:
    follow(page, "Dwarf Tuskers")
    page.locator("#open-weapons").click()
    expect(page.locator("[id^=value-of-]:empty")).to_have_count(0)
    take(page, "designer")


def picture_an_event(page: Page) -> None:
    page.goto("/events/")
    follow(page, "New event")
    page.get_by_label("Name").fill("Winter Open")
    page.get_by_label("Date", exact=True).fill("2030-01-05")
    press(page, "Make the event")
    link = page.get_by_role("textbox", name="The link for joining").input_value()
    browser = page.context.browser
    assert browser is not None
    for name in CLUB:
        player = browser.new_page()
        player.goto(link)
        player.get_by_label("Name").fill(name)
        player.keyboard.press("Enter")
        expect(player.locator("#own-army")).to_be_visible()
        player.close()
    page.reload()
    press(page, "Draw round 1")
    press(page, "Publish the round")
    expect(page.locator("#status")).to_contain_text("Round 1 of")
    page.reload()
    take(page, "event")


def picture_an_army_and_its_battle(page: Page) -> None:
    take(page, "army")
    follow(page, "Play")
    page.get_by_label("Opponent").select_option("sample-orc-warhost")
    press(page, "Start the battle")
    press(page, "Draw initiative")
    page.emulate_media(color_scheme="dark")
    expect(page.locator(".last-step p")).to_be_hidden(timeout=NOTICE_MS)
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()
    page.screenshot(path=PICTURES / "battle.png", animations="disabled")  # its network is never idle


def picture_a_german_unit(page: Page) -> None:
    press(page, "Deutsch")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    follow(page, "Dwarf Tuskers")
    page.locator("#open-traits").click()
    take(page, "german")


def main() -> None:
    with TemporaryDirectory() as data, serving({"MUSTER_DATA_DIR": data}) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        site = f"http://127.0.0.1:{server.port}"
        picture_the_designer(with_a_sample_army(browser, site, DESKTOP))
        picture_an_event(with_a_sample_army(browser, site, DESKTOP))
        picture_an_army_and_its_battle(with_a_sample_army(browser, site, PHONE))
        picture_a_german_unit(with_a_sample_army(browser, site, PHONE))


if __name__ == "__main__":
    main()
