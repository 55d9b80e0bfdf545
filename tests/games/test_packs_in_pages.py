"""What the designer, the settings and the pages of books say of an army's rule pack."""

import pytest
from django.urls import reverse

from armybuilder.armies.loading import load
from armybuilder.books.services import save_to_book
from armybuilder.games.controls import Note
from armybuilder.games.legions.game import LEGIONS
from armybuilder.games.registry import GAMES
from armybuilder.games.unit_form import SET_BY_PACK, OpenUnit
from armybuilder.sharing.snapshots import roster_in, to_snapshot
from rules.engine.books import Provenance
from rules.engine.legions.catalogue import book
from rules.engine.legions.design import ArmyDesign
from rules.engine.packs import RulePack
from tests.helpers import (
    HOMEBREW,
    MAGE_TYPE,
    RUNECALLER,
    TUSKERS,
    WARRIOR_TYPE,
    WARRIORS,
    codes,
    enlisted,
    give_army,
    read,
    roster_of,
    units_of,
    url,
)

BANNED = "Banned by the rule pack."
ONLY_ELVES = {"name": "Open", "books": [{"key": "elven-realms", "name": "Elves"}]}


def notes(army):
    """Of the first unit's controls, by their labels."""
    catalogue = LEGIONS.with_inventions(book(), army.inventions)
    design = army.units[0]
    rows = {"extras": [str(place) for place, _extra in enumerate(design.extras)]}
    unit = OpenUnit(army, design, LEGIONS.card(design, army, catalogue), rows, {}, ("army", 1), {})
    controls = [control for section in LEGIONS.unit_form(unit, catalogue).sections for control in section.controls]
    noted = (control for control in reversed(controls) if hasattr(control, "note"))
    return {str(control.label): Note(str(control.note.text), control.note.tone) for control in noted}


def with_site_pack(army, pack):
    army.document["rule_pack"] = pack
    army.save()
    return army


@pytest.mark.parametrize(
    ("ban", "label"),
    [
        ("Elf", "Elf"),
        ("Horse", "Horse"),
        ("Heavy Armour", "Heavy Armour"),
        ("Heavy Catapult", "Heavy Catapult"),
        ("Shock", "Shock 1"),
        ("Banner of Command", "Banner of Command"),
        ("Air", "Air"),
        ("Air", "Air 3"),
    ],
)
def test_what_is_banned_is_marked_before_it_is_chosen(ban, label):
    assert notes(read(RUNECALLER, rule_pack={"banned": [ban]}))[label] == (BANNED, "warning")


def test_what_is_banned_and_chosen_is_a_problem():
    assert notes(read(WARRIORS, rule_pack={"banned": ["Dwarf"]}))["Dwarf"] == (BANNED, "problem")


def test_a_banned_potion_is_marked():
    assert notes(read(WARRIORS, rule_pack={"banned": ["Potion of Healing"]}))["Potion of Healing"].text == BANNED


def test_one_banned_race_is_marked_while_the_unit_has_another():
    assert notes(read(WARRIORS, rule_pack={"banned": ["Dwarf", "Elf"]}))["Elf"] == (BANNED, "warning")


@pytest.mark.parametrize(
    ("trait", "label"), [("Aquatic", "Newt"), ("Fearless", "Undead"), ("War Machine", "Heavy Catapult")]
)
def test_what_brings_a_banned_trait_is_marked(trait, label):
    marked = notes(read(WARRIORS, homebrew=HOMEBREW, rule_pack={"banned": [trait]}))

    assert marked[label].text == f"Brings {trait}, which is banned."


def test_each_level_above_the_packs_is_marked():
    marked = notes(read(RUNECALLER, rule_pack={"max_mage_level": 2}))

    assert [level for level in range(1, 6) if "pack" in marked[f"Level {level}"].text] == [3, 4, 5]


def test_a_stat_at_its_limit_warns_of_the_next_step():
    marked = notes(read(WARRIORS, rule_pack={"stat_limits": {"might": 5}}))

    assert marked["Might (Mt)"] == ("The rule pack allows up to 5.", "warning")


def test_gear_that_takes_a_stat_past_its_limit_is_marked():
    assert "limit" in notes(read(WARRIORS, rule_pack={"stat_limits": {"protection": 8}}))["Heavy Armour"].text


def test_what_makes_the_unit_too_dear_is_marked():
    assert "too dear" in notes(read(WARRIORS, rule_pack={"points_limit": 4000, "max_unit_share": 20}))["6 stands"].text


def test_a_forbidden_invention_is_marked():
    assert "no inventions" in notes(read(WARRIORS, homebrew=HOMEBREW, rule_pack={"homebrew": False}))["Reed Pipe"].text


def test_a_banned_upgrade_is_marked():
    army = ArmyDesign(units=enlisted(MAGE_TYPE), rule_pack=RulePack(banned=["realms/light"]))

    assert [note.text for label, note in notes(army).items() if label.startswith("Realm of Light")] == [BANNED]


def test_a_departure_from_a_required_book_is_marked():
    units = units_of(read(WARRIOR_TYPE, type="list"), Provenance(book="holds", edition=1, checked=True))
    army = ArmyDesign(units=units, rule_pack=RulePack(books=[{"key": "holds"}]))

    assert "only what its book offers" in notes(army)["Horse"].text


@pytest.mark.parametrize("game", ["legions-of-battle", "mathain", "world-of-legend", "warband"])
def test_the_limits_box_says_that_the_pack_decides(game):
    army = read(game=game, rule_pack={"points_limit": 900})

    box = GAMES[game].settings_controls(army, GAMES[game].catalogue(None))[0].controls[0]

    assert box == box._replace(value=900, is_locked=True, note=SET_BY_PACK)


def test_the_limit_stays_the_players_if_the_pack_sets_none():
    assert not LEGIONS.settings_controls(read(rule_pack={}), book())[0].controls[0].is_locked


def test_the_caps_control_says_that_the_pack_decides():
    option = LEGIONS.settings_controls(read(lift_caps=True, rule_pack={}), book())[1].controls[0]

    assert option == option._replace(chosen=False, is_locked=True, note=SET_BY_PACK)


def test_a_cached_card_is_not_shown_under_another_pack(owner):
    roster_of(give_army(owner, WARRIORS, rule_pack={"banned": ["Elf"]}))

    army = give_army(owner, WARRIORS, rule_pack={"banned": ["Dwarf"]})

    assert codes(roster_of(army).cards[0].problems) == ["banned"]


def test_a_snapshot_keeps_the_packs_rules(owner):
    army = load(give_army(owner, WARRIORS, rule_pack={"name": "Open", "max_mage_level": 0}))

    assert "There are no mages." in map(str, roster_in(to_snapshot(army)).pack_rules)


def test_a_new_book_has_the_caps_that_were_in_force(owner):
    army = load(give_army(owner, WARRIORS, rule_pack={"lift_caps": True}))

    saved = save_to_book(army, army.design.units[0], None, "Book", army.army.owner, "a" * 20)

    assert saved.loaded.design.lift_caps


def picking(owner, army, **query):
    return owner.get(reverse("books:pick", args=[army.slug, "common"]), query).text


def test_a_troop_type_that_breaks_the_pack_is_marked_before_it_is_picked(owner):
    army = give_army(owner, rule_pack={"name": "Open", "banned": ["Dwarf"]})

    assert "Open bans Dwarf" in picking(owner, army, q="dwarf")


def test_a_book_that_the_pack_does_not_allow_is_marked(owner):
    army = with_site_pack(give_army(owner), ONLY_ELVES)

    assert "Open does not allow this book" in picking(owner, army, q="dwarf")


def test_finish_opens_on_a_book_that_the_pack_allows(owner):
    army = with_site_pack(give_army(owner), {"name": "Open", "books": [{"key": "dwarf-holds"}]})

    proposals = owner.get(url("books:finish", army)).context["proposals"]

    assert {str(proposal.after.verdict) for proposal in proposals} == {"Legal under Open"}


def test_applying_a_mend_makes_the_army_legal_under_its_pack(owner):
    army = give_army(owner, {**WARRIORS, "copies": 3}, TUSKERS, rule_pack={"banned": ["Lance"], "max_copies": 2})
    proposal = owner.get(url("books:finish", army)).context["proposals"][0]

    owner.post(url("books:finish", army), {"proposal": proposal.key})

    assert roster_of(army).legal
