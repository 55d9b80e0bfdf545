"""The ways round the site that test_every_page.py takes."""

import re

from playwright.sync_api import expect

from armybuilder.accounts.first_admin import setup_path
from armybuilder.armies.samples import samples
from armybuilder.armies.services import create_army, put_in_bin
from armybuilder.events.access import published_games
from armybuilder.events.handed_in import choices_of_army
from armybuilder.events.services import armies, entrants, results
from armybuilder.games.legions.reference.sections import SECTIONS
from armybuilder.games.registry import SMALLER_GAMES
from armybuilder.models import Army, Event
from rules.catalogue import current_revision
from tests.browser import club, table
from tests.browser.actions import (
    follow,
    from_menu,
    open_section,
    press,
    sign_up,
)
from tests.helpers import (
    AWKWARD,
    HOMEBREW,
    MAGE_TYPE,
    ROOT,
    RUNECALLER,
    TUSKERS,
    WARRIOR_TYPE,
    WARRIORS,
    owner_for,
    read,
    url,
)
from tests.routes import address, routes

LONG = f"{AWKWARD} {'W' * 60}"
CANNON = {"name": "Old Grumbler", "race": "Dwarf", "kind": "single", "category": "rare", "weapons": ["Light Cannon"]}
BROKEN = {"name": LONG, "race": "Orc", "armour": ["Shield"], "weapons": ["Great Weapon", "Lance", "Bow"], "copies": 99}
LIKE_ANOTHER = {
    "books:update",
    "exchange:export-shared",
    "inventing:new",
    "sharing:edit-link",
    "sharing:leave",
    "sharing:make-recovery-link",
    "sharing:print-frozen",
    "sharing:print-shared",
    "sharing:reset-edit-link",
    "sharing:turn-off-share-link",
}


def the_deep_hold(page, army_for):
    return army_for(page, {**WARRIORS, "copies": 2}, CANNON, RUNECALLER, WARRIORS, TUSKERS, name="The Deep Hold")


def broken_army(page, army_for):
    return army_for(page, BROKEN, name=LONG, notes=LONG)


# Each tour opens some pages, and yields the name of each while it is open.


def tour_the_url_table(page, army_for):
    army = the_deep_hold(page, army_for)
    broken_army(page, army_for)  # for the pages that list a player's armies
    for route, arguments in routes():
        target = address(route, arguments, army)
        response = page.request.get(target)
        is_a_page = response.ok and b"<html" in response.body()
        # The reference has a tour of its own, and pages of one template need only one visit.
        if is_a_page and route != "reference:rulebook" and route not in LIKE_ANOTHER:
            page.goto(target)
            yield route


def tour_the_reference(page, army_for):
    for section in SECTIONS:
        page.goto(f"/reference/{section}/")
        yield f"reference-{section}"


def tour_the_builder(page, army_for):
    page.goto("/")
    yield "first-visit"
    page.goto(url("builder:army", army_for(page)))
    yield "empty-army"
    from_menu(page, "more", "Settings")
    yield "settings"

    page.goto(url("builder:unit", the_deep_hold(page, army_for).units.all()[2]))
    yield "mage"
    for section in ("stats", "traits", "magic", "size"):
        open_section(page, section)
        yield f"mage-{section}"
    page.goto(page.url.partition("#")[0])
    from_menu(page, "unit-menu", "How it fares")
    expect(page.locator("#section-worth .casting")).to_be_visible()
    yield "worth"

    broken = broken_army(page, army_for)
    page.goto(url("builder:army", broken))
    yield "broken-army"
    page.goto(url("builder:unit", broken.units.get()))
    yield "broken-unit"
    page.goto(f"/r/{broken.share_token}/")
    yield "broken-roster"
    put_in_bin(broken)
    page.goto("/bin/")
    yield "bin"


def tour_the_table(page, army_for):
    army = the_deep_hold(page, army_for)
    page.goto("/odds/armies/?a=sample-dwarf-holds")
    yield "sample-armies"
    page.goto("/odds/magic/?a=sample-dwarf-holds")
    yield "sample-magic"
    page.goto("/odds/shooting/?a=elven-courts&b=orc-warhost")
    yield "shooting"
    page.goto(url("sharing:print", army) + "?layout=cards")
    yield "cards"


def tour_a_battle(page, army_for):
    army = army_for(page, TUSKERS, RUNECALLER, {**WARRIORS, "name": AWKWARD})
    page.goto(url("battles:new", army))
    yield "start-a-battle"
    page.get_by_label("Opponent").select_option("sample-orc-warhost")
    press(page, "Start the battle")
    press(page, "Draw initiative")
    table.open_row(page, "Runecaller")
    yield "battle"

    table.open_sheet(page, "Fight", "Dwarf Tuskers", "Orc Reavers")
    table.enter(table.attack(page, "Dwarf Tuskers"), "Wounds dealt", 5)
    press(page, "Roll for Orc Reavers")
    yield "battle-fight"
    press(page, "Cancel")
    table.tap(page, "Table")
    press(page, "Roll the terrain")
    yield "battle-table"

    table.all_saved(page)
    follow(page, "Play on two phones")
    yield "battle-invitation"
    page.goto("/battles/")
    yield "battles"


def tour_the_figures(page, army_for):
    page.goto(url("figures:book", Army.objects.get(starter="dwarf-holds")))
    page.get_by_label("Dwarf Warriors: Owned").fill("20")
    page.get_by_label("Pick Gangs: Painted").fill("lots")
    press(page, "Save")
    expect(page.get_by_label("Pick Gangs: Painted")).to_be_focused()
    yield "figures-refused"
    page.get_by_label("Pick Gangs: Painted").fill("")
    press(page, "Save")
    expect(page.locator(".save-bar .ok")).to_be_visible()
    page.locator(".largest").scroll_into_view_if_needed()
    page.get_by_text("Its units", exact=True).click()
    yield "figures-largest"
    page.goto("/figures/")
    yield "figures-by-book"


def tour_the_lists(page, army_for):
    wild_herds = Army.objects.get(starter="wild-herds")
    page.goto(f"{url('books:finish', army_for(page))}?list={wild_herds.slug}")
    yield "proposals"
    over_its_limit = army_for(page, {**WARRIORS, "copies": 3}, RUNECALLER, TUSKERS, points_limit=4000)
    page.goto(url("books:finish", over_its_limit))
    yield "mend"

    page.goto("/r/the-tidewrack/")
    yield "starter-book"
    page.goto("/r/the-tidewrack/print/")
    yield "army-book"

    own_list = army_for(page, MAGE_TYPE, WARRIOR_TYPE, type="list", name="My Holds", homebrew=HOMEBREW)
    page.goto(url("builder:army", own_list))
    yield "own-list"
    page.goto(url("inventing:index", own_list))
    yield "inventions"
    page.goto(url("books:editions", own_list))
    press(page, "Publish edition 1")
    yield "editions"
    page.goto(url("builder:unit", own_list.units.last()))
    yield "troop-type"
    page.goto(url("builder:army", army_for(page, type="list")))
    yield "empty-list"

    page.goto("/")
    press(page, "The Gate Watch")
    follow(page, "Hold Warden")
    yield "unit-from-list"


def tour_the_rule_packs(page, army_for):
    army = the_deep_hold(page, army_for)
    page.goto("/packs/new/?like=tight-tournament")
    page.get_by_label("Name").fill(LONG)
    page.get_by_label("Find an entry").fill("fly")
    page.get_by_role("checkbox", name="Flying").first.check()
    page.get_by_label("Most copies").fill("many")
    press(page, "Save the pack")
    expect(page.locator("#id_max_copies_error")).to_be_visible()
    yield "pack-refused"
    page.get_by_label("Most copies").fill("2")
    press(page, "Save the pack")
    expect(page.get_by_role("heading", level=1)).to_have_text(LONG)
    yield "own-pack"
    press(page, "Use it")
    expect(page.locator("#rule-pack")).to_be_visible()
    yield "army-under-a-pack"
    page.goto(url("packs:for-army", army))
    yield "armys-pack"
    page.goto("/")
    yield "home-with-a-pack"
    page.goto(f"/r/{army.share_token}/")
    yield "roster-with-a-pack"


def tour_an_event(page, army_for):
    """The url table has one in its first round. This has the states before and after."""
    page.goto("/events/")
    yield "no-events"
    link = club.make_event(page, LONG, pack="tight-tournament")
    yield "empty-event"
    event = Event.objects.get()
    designs = [sample.design for sample in samples(current_revision()).values() if sample.design.game == event.game]
    names = [LONG, "Dusk Hunters", "Red Tusks", "Flood Tide", "Barrow Folk", "Gnawers"]
    for name, design in zip(names, [*designs[:5], None], strict=True):
        (entrant,) = entrants.add_players(event, [name])
        if design:
            armies.hand_in(entrant, choices_of_army(create_army(None, design)), None)
    the_deep_hold(page, army_for)
    page.goto(link)
    yield "joining"
    club.join(page, link, "Gate Watch")
    yield "joined"
    club.hand_in(page)
    yield "handed-in"
    club.go_to(page, "Players")
    yield "players"
    follow(page, "Red Tusks")
    press(page, "Send it back")
    expect(page.get_by_text("Say what they should change.")).to_be_visible()
    yield "review"

    club.go_to(page, "Desk")
    yield "before-the-first-round"
    press(page, "Draw round 1")
    page.get_by_label("This player").select_option(label="Gate Watch")
    page.get_by_label("Should play").select_option(label=LONG)
    with page.expect_response(lambda response: response.request.method == "GET" and "/rounds/" in response.url):
        press(page, "Swap")
    expect(page.locator(".games tr", has_text="Gate Watch")).to_contain_text("WWW")
    yield "draft"
    press(page, "Publish the round")
    expect(page.locator("#status")).to_contain_text("Round 1")
    club.go_to(page, "You")
    yield "own-game"

    own, *others = sorted(
        published_games(event), key=lambda game: "Gate Watch" not in (game.first.name, game.second.name)
    )
    results.report(own, int(own.first.name == "Gate Watch"), [2_400.5, 1_100])
    results.overrule(others[0], [3_150, 12_000.5], "", reason=LONG)
    club.wake(page)
    yield "to-confirm"
    club.report(page, {"Gate Watch": 5, LONG: 6}, button="That is wrong")
    yield "disputed"
    club.go_to(page, "Desk")
    yield "desk-with-a-dispute"
    follow(page, "Decide")
    yield "deciding"
    for game in (own, others[1]):
        results.overrule(game, [1_800, 900], "", reason="")
    club.go_to(page, "Rounds")
    yield "record"
    club.start_round(page, 2)
    for name in (
        "",
        "armies/",
        "rules/",
        "projector/",
        "projector/?show=names",
        "rounds/2/print/",
        "rounds/2/print/?layout=slips",
    ):
        page.goto(f"/t/{event.share_token}/{name}")
        yield f"public-{re.sub(r'[^a-z]', '', name)}"
    page.goto(f"/events/{event.slug}/mine/")
    yield "second-round"
    page.goto("/")
    yield "home-with-an-event"


def tour_the_smaller_games(page, army_for):
    owner = army_for(page).owner
    for game in SMALLER_GAMES:
        army = create_army(owner, samples(current_revision())[game.key].design)
        addresses = {
            "reference": f"/reference/games/{game.key}/",
            "army": url("builder:army", army),
            "unit": url("builder:unit", army.units.all()[1]),
            "print": url("sharing:print", army),
            "roster": f"/r/{army.share_token}/",
        }
        for name, target in addresses.items():
            page.goto(target)
            yield f"{game.key}-{name}"


def tour_the_ways_in(page, army_for):
    page.goto("/import/")
    page.get_by_label("Choose a file").set_input_files(ROOT / "tests/cases/army.csv")
    press(page, "Preview")
    yield "import-preview"

    broken_army(page, army_for)  # for the account to adopt
    page.goto("/account/sign-up/")
    sign_up(page)
    page.goto("/account/")
    yield "account"
    page.goto("/account/password/")
    yield "change-password"
    page.goto("/account/delete/")
    yield "delete-account"

    friends_army = create_army(owner_for("another"), read(WARRIORS))
    page.goto(f"/e/{friends_army.edit_token}/")
    yield "edit-link"
    page.goto(setup_path())
    yield "first-admin"
    page.goto("/nowhere/")
    yield "not-found"


TOURS = [
    tour_the_url_table,
    tour_the_reference,
    tour_the_figures,
    tour_the_builder,
    tour_the_table,
    tour_a_battle,
    tour_the_lists,
    tour_the_rule_packs,
    tour_an_event,
    tour_the_smaller_games,
    tour_the_ways_in,
]
