import pytest

from armybuilder.armies.loading import load, title_of
from armybuilder.armies.samples import DATA, seed_starter_lists
from armybuilder.armies.services import create_army
from armybuilder.games.army_file import read_army_file
from armybuilder.models import Army, Owner
from rules.engine.files import BadFile
from rules.engine.legions.catalogue import book
from tests.helpers import (
    AWKWARD,
    MAGE_TYPE,
    TUSKERS,
    WARRIOR_TYPE,
    WARRIORS,
    faults,
    give_army,
    in_words,
    priced,
    read,
    roster_of,
    save,
    url,
)

KEYS = [path.stem for path in sorted(DATA.glob("lists/*.json"))]


@pytest.fixture
def own_list(owner):
    return give_army(owner, MAGE_TYPE, WARRIOR_TYPE, type="list", name=AWKWARD)


def starter(key="dwarf-holds"):
    return Army.objects.get(starter=key)


def add(client, army, source, troop):
    return client.post(url("books:add-unit", army), {"troop_type": f"{source.slug}:{troop.pk}"}, follow=True)


def test_eight_starter_lists_use_every_race(db):
    assert len(KEYS) >= 8
    assert {troop.race for key in KEYS for troop in load(starter(key)).design.units} == set(book().races)


@pytest.mark.parametrize("key", KEYS)
def test_every_troop_type_each_upgrade_alone_and_the_sample_are_legal(owner, key):
    loaded = load(starter(key))
    assert len(loaded.units) >= 10
    assert all(cards for _, cards in loaded.roster.sections)
    assert {bool(troop.mage) for troop in loaded.design.units if troop.kind == "character"} == {True, False}
    assert loaded.roster.legal
    assert not [card.name for card in loaded.roster.cards if "upgrade-not-legal" in [a.code for a in card.advice]]
    assert "not playtested" in owner.get(f"/r/{key}/").text

    sample = owner.post(f"/samples/{key}/", follow=True).context["roster"]
    assert (str(sample.verdict), 5900 <= sample.total <= 6000) == ("Legal", True)
    assert str(sample.facts[0].text) == f"{loaded.roster.name} (a starter list). Every unit is as its list offers it."
    offered = {troop.name: troop.changed(notes="") for troop in loaded.design.units}
    units = read_army_file((DATA / f"samples/{key}.json").read_bytes(), None).units
    assert all(unit.from_list.troop_type == offered[unit.name] for unit in units)


def test_the_picker_offers_a_category_and_searches_every_list(owner, army, own_list):
    def names(**query):
        groups = owner.get(f"/armies/{army.slug}/add/common/", query).context["groups"]
        return [card.name for _, matches in groups for _, card in matches]

    assert names() == ["Dwarf Warriors"]
    assert names(list=starter().slug) == ["Dwarf Warriors", "Gallery Crossbows", "Pick Gangs"]
    assert names(q="goblin SLING") == ["Goblin Slingers"]


def test_a_unit_keeps_its_own_copy_of_the_troop_type(owner, army, own_list):
    troop = own_list.units.last()
    page = add(owner, army, own_list, troop).text
    assert page.index("upgrade-weapons-great-weapon") < page.index('id="race"')
    before = roster_of(army)
    save(owner, troop, category="rare", offer_weapons=["pike"], might=9)
    own_list.delete()
    assert roster_of(army) == before


def test_a_strangers_list_cannot_be_drawn_on(stranger, own_list):
    theirs = give_army(stranger)
    assert "no longer in its list" in add(stranger, theirs, own_list, own_list.units.last()).text
    assert not stranger.get(url("books:finish", theirs), {"list": own_list.slug}).context["proposals"]
    assert not theirs.units.exists()


def test_an_author_sets_sizes_and_upgrades(owner, own_list):
    seer, warriors = own_list.units.all()
    save(owner, warriors, sizes=[], offer_mounts=["boar"], offer_stats=["combat_skill:2"], offer_armour=[])
    save(owner, seer, offer_magic=["4", "scrolls"])
    seer_card, card = roster_of(own_list).cards
    assert card.subtitle == "Dwarf, 4 stands"
    assert (
        card.details[-1].text
        == "Boar +52, Great Weapon (for Shield) −5, Banner of Command +30 a unit, +1 Cs +11, +2 Cs +24"
    )
    assert seer_card.details[-1].text.endswith("Level 4 free, Scrolls +10 a level")
    assert "not in the catalogue" in faults(save(owner, warriors, offer_items=["nothing"]))["offer_items"]


def test_save_to_a_list(owner, army, unit):
    owner.post(url("books:save-unit", unit), {"name": "Mine"})
    made = Army.objects.last()
    owner.post(url("books:save-unit", army.units.first()), {"list": made.slug})
    assert roster_of(made) == priced(TUSKERS, WARRIORS, type="list", name="Mine")
    assert "at most 120 characters" in owner.post(url("books:save-unit", unit), {"name": "x" * 121}).text
    assert Army.objects.last() == made


@pytest.mark.parametrize("kind", ["list", "army"])
def test_lists_and_their_units_survive_export_and_import(owner, stranger, army, own_list, kind):
    add(owner, army, own_list, own_list.units.first())
    original = own_list if kind == "list" else army
    text = owner.get(url("exchange:export", original), {"format": "json", "download": ""}).text
    stranger.post("/import/", {"text": text, "confirm": stranger.post("/import/", {"text": text}).context["digest"]})
    assert Army.objects.last() != original
    assert load(Army.objects.last()).design == load(original).design


def test_a_shared_list_can_be_read_printed_copied_and_built_from(stranger, own_list):
    link = f"/r/{own_list.share_token}/"
    for page in ("", "print/", "export/", "export/?format=markdown", "export/?format=chat"):
        assert "Banner of Command +30 a unit" in stranger.get(link + page).text
    assert stranger.get(link + "export/?format=csv").status_code == 404
    assert stranger.post(link + "build/", follow=True).context["proposals"]
    assert [title_of(found) for found in stranger.get("/lists/").context["own"]] == [AWKWARD]


def test_only_an_admin_edits_a_starter_list_and_an_upgrade_keeps_the_edit(owner, admin_client):
    troop = starter().units.first()
    assert save(owner, troop, name="Mine").status_code == 404
    assert (
        admin_client.get(f"/admin/armybuilder/starterlist/{starter().pk}/change/", follow=True).context["army"]
        == starter()
    )
    assert save(admin_client, troop, name="Gate Keeper").status_code == 200
    seed_starter_lists()
    assert "Gate Keeper" in owner.get("/r/dwarf-holds/").text


def test_an_admin_publishes_and_retires_lists(owner, admin_client, admin_user):
    club = create_army(Owner.objects.create(user=admin_user), read(WARRIORS, type="list", name="Club"))
    admin_client.post("/admin/armybuilder/starterlist/add/", {"list": club.slug})
    admin_client.post("/admin/armybuilder/starterlist/", {"action": "retire", "_selected_action": starter().pk})
    seed_starter_lists()
    titles = [title_of(found) for found in owner.get("/lists/").context["starters"]]
    assert (titles[-1], "Dwarfs of the Mountain Holds" in titles) == ("Club", False)


@pytest.mark.parametrize("limit", [6000, 2900])
def test_a_proposal_is_one_click_and_one_undo(owner, limit):
    army = give_army(owner, {**WARRIORS, "copies": 2}, TUSKERS, points_limit=limit)
    address, before = f"{url('books:finish', army)}?list={starter().slug}", roster_of(army)
    proposal = owner.get(address).context["proposals"][-1]
    for _ in range(2):  # the second is a double click
        owner.post(address, {"proposal": proposal.key})
    assert (roster_of(army), proposal.after.legal) == (in_words(proposal.after), True)
    owner.post(url("builder:undo", army), {"step": army.steps.get().number})
    assert roster_of(army) == before


def test_mending_can_restore_a_category_or_make_room_for_common(owner):
    army = Army.objects.get(slug=owner.post("/samples/dwarf-holds/").url.split("/")[2])
    for unit in army.units.all()[2:4]:
        save(owner, unit, category="uncommon")
    restoring, cutting, _ = owner.get(url("books:finish", army)).context["proposals"]
    assert (restoring.points, restoring.after.legal, cutting.after.legal) == (0, True, False)
    next_step = owner.post(url("books:finish", army), {"proposal": cutting.key}, follow=True).context
    assert not next_step["is_over"]
    assert all(proposal.after.legal for proposal in next_step["proposals"])


def test_a_list_file_names_the_place_of_a_fault():
    with pytest.raises(BadFile, match=r'units\[0\].upgrades.traits\[0\]: no trait "Teror"(.|\n)*Did you mean "stats"'):
        read({"race": "Elf", "upgrades": {"traits": ["Teror"], "stat": {}}}, type="list")
