"""Writing a list, adding units from one, saving units to one, and sharing one."""

import pytest
from django.urls import reverse

from armybuilder.armies.loading import load
from armybuilder.models import Army
from rules.engine.files import BadFile
from tests.commands import choose, page_of, refusal, send, take_off, undo
from tests.helpers import AWKWARD, TUSKERS, WARRIOR_TYPE, give_army, priced, read, roster_of, url
from tests.made_up_language import unmarked_words


def add(client, army, army_list, troop_type):
    loaded = load(army_list)
    key = loaded.design.units[loaded.index_of(troop_type.pk)].key
    return send(client, "books:add-unit", army, troop_type=f"{army_list.slug}:{key}", opens_from=page_of(army))


def pick(client, army, category="common", **query):
    return client.get(reverse("books:pick", args=[army.slug, category]), query)


def names_offered(client, army, **query):
    found = pick(client, army, **query).context["found"]
    return [match.card.name for matches in found for match in matches.troop_types]


def own_titles(client):
    return [tile.summary.name for tile in client.get(reverse("books:index")).context["own"]]


# The picker


def test_the_picker_opens_on_a_category_of_your_own_list(owner, army, own_list):
    assert names_offered(owner, army) == ["Dwarf Warriors"]


def test_the_picker_shows_the_list_that_is_asked_for(owner, army, own_list, starter):
    assert names_offered(owner, army, list=starter.slug) == ["Dwarf Warriors", "Gallery Crossbows", "Pick Gangs"]


def test_the_picker_opens_on_the_list_that_the_army_drew_on_last(owner, army, own_list, starter):
    add(owner, army, starter, starter.units.first())

    assert pick(owner, army).context["chosen"].slug == starter.slug


def test_an_unnamed_list_is_found_again_in_another_language(owner, army, request):
    unnamed = give_army(owner, WARRIOR_TYPE, type="list")
    give_army(owner, WARRIOR_TYPE, type="list", name="Newer")
    add(owner, army, unnamed, unnamed.units.get())

    request.getfixturevalue("made_up_language")

    assert pick(owner, army).context["chosen"].slug == unnamed.slug


def test_a_search_looks_in_every_list(owner, army, own_list):
    assert names_offered(owner, army, q="goblin SLING") == ["Goblin Slingers"]


def test_the_troop_types_are_all_marked_for_translation(owner, made_up_language):
    reply = pick(owner, give_army(owner), "heroes")

    assert unmarked_words(reply.text) == []


def test_an_unknown_category_has_no_picker(owner, army):
    assert pick(owner, army, "nothing").status_code == 404


# Adding from a list


def test_a_new_unit_opens_with_its_upgrades_first(owner, army, own_list):
    page = add(owner, army, own_list, own_list.units.last()).text

    assert page.index("upgrade-weapons-great-weapon") < page.index('id="section-race"')


def test_a_unit_keeps_its_own_copy_of_the_troop_type(owner, army, own_list):
    troop_type = own_list.units.last()
    add(owner, army, own_list, troop_type)
    before = roster_of(army)

    choose(owner, troop_type, "category", "rare")
    choose(owner, troop_type, "upgrades.weapons", "pike")
    own_list.delete()

    assert roster_of(army) == before


def test_nothing_is_added_from_a_strangers_list(stranger, own_list):
    theirs = give_army(stranger)

    page = add(stranger, theirs, own_list, own_list.units.last())

    assert "no longer in its book" in refusal(page)
    assert not theirs.units.exists()


@pytest.mark.parametrize("troop_type", ["", "{slug}", "{slug}:x", "{slug}:0"])
def test_nothing_is_added_for_an_unknown_troop_type(owner, army, own_list, troop_type):
    form = {"troop_type": troop_type.format(slug=own_list.slug)}

    assert "no longer in its book" in refusal(send(owner, "books:add-unit", army, **form))


def test_a_swap_upgrade_is_one_step_to_undo(owner, army, own_list):
    add(owner, army, own_list, own_list.units.last())
    unit = army.units.last()
    before = unit.document
    choose(owner, unit, "upgrade", "weapons-great-weapon-0")

    undo(owner, army)

    assert army.units.last().document == before


# Writing a list


def test_an_author_sets_the_sizes(owner, own_list):
    take_off(owner, own_list.units.last(), "sizes", "6")

    assert roster_of(own_list).cards[1].subtitle == "Dwarf, 4 stands"


def test_an_author_sets_the_upgrades(owner, own_list):
    troop_type = own_list.units.last()
    choose(owner, troop_type, "upgrades.mounts", "boar")
    choose(owner, troop_type, "upgrades.stats", "combat_skill:2")
    take_off(owner, troop_type, "upgrades.stats", "wounds:1")
    take_off(owner, troop_type, "upgrades.armour", "heavy-armour")

    upgrades = roster_of(own_list).cards[1].details[-1]

    assert upgrades.text == "Boar +52, Great Weapon (for Shield) −5, Banner of Command +30 a unit, +1 Cs +11, +2 Cs +24"


def test_an_author_offers_a_mage_levels_and_scrolls(owner, own_list):
    choose(owner, own_list.units.first(), "upgrades.mage_level", "4")
    choose(owner, own_list.units.first(), "upgrades.scrolls")
    take_off(owner, own_list.units.first(), "upgrades.mana")

    upgrades = roster_of(own_list).cards[0].details[-1]

    assert upgrades.text.endswith("Level 4 free, Scrolls +10 a level")


def test_an_unknown_entry_cannot_be_offered(owner, own_list):
    reply = choose(owner, own_list.units.last(), "upgrades.items", "nothing")

    assert refusal(reply) == "That is no longer on offer."


# Saving to a list


def test_a_unit_is_saved_to_a_new_list(owner, unit):
    owner.post(url("books:save-unit", unit), {"name": "Mine"})

    assert roster_of(Army.objects.last()) == priced(TUSKERS, type="list", name="Mine")


def test_a_unit_is_saved_to_a_list_that_you_have(owner, unit, own_list):
    owner.post(url("books:save-unit", unit), {"list": own_list.slug, "name": "x" * 121})

    assert [card.name for card in roster_of(own_list).cards] == ["Seer", "Dwarf Warriors", "Dwarf Tuskers"]


def test_a_second_tap_on_save_makes_no_second_list_or_troop_type(owner, unit):
    for _tap in range(2):
        owner.post(url("books:save-unit", unit), {"name": "Mine", "command_id": "1"})

    assert own_titles(owner) == ["Mine"]
    assert Army.objects.last().units.count() == 1


def test_saving_leads_back_to_the_unit(owner, unit):
    assert owner.post(url("books:save-unit", unit)).url == url("builder:unit", unit)


def test_saving_can_lead_on_to_the_troop_type(owner, unit, own_list):
    response = owner.post(url("books:save-unit", unit), {"list": own_list.slug, "then_edit": ""})

    assert response.url == url("builder:unit", own_list.units.last())


def test_too_long_a_name_makes_no_list(owner, unit):
    page = owner.post(url("books:save-unit", unit), {"name": "x" * 121})

    assert page.status_code == 422
    assert "It can have at most 120 characters" in page.text
    assert own_titles(owner) == []


# Files and links


@pytest.mark.parametrize("kind", ["list", "army"])
def test_lists_and_their_units_survive_export_and_import(owner, stranger, army, own_list, kind):
    add(owner, army, own_list, own_list.units.first())
    original = own_list if kind == "list" else army
    text = owner.get(url("exchange:export", original), {"format": "json", "download": ""}).text

    digest = stranger.post(reverse("exchange:import"), {"text": text}).context["digest"]
    stranger.post(reverse("exchange:import"), {"text": text, "confirm": digest})

    imported = Army.objects.get(pk__gt=own_list.pk)
    assert load(imported).design == load(original).design


@pytest.mark.parametrize(
    ("upgrades", "fault"),
    [
        ({"traits": ["Teror"]}, r'units\[0\].upgrades.traits\[0\]: no trait "Teror"'),
        ({"traits": ["Teror"], "stat": {}}, 'Did you mean "stats"'),
    ],
)
def test_a_list_file_names_each_fault(upgrades, fault):
    with pytest.raises(BadFile, match=fault):
        read({"race": "Elf", "upgrades": upgrades}, type="list")


@pytest.mark.parametrize("page", ["", "print/", "export/", "export/?format=markdown", "export/?format=chat"])
def test_a_shared_list_shows_its_upgrades(stranger, own_list, page):
    assert "Banner of Command +30 a unit" in stranger.get(f"/r/{own_list.share_token}/{page}").text


def test_a_list_has_no_spreadsheet(stranger, own_list):
    assert stranger.get(f"/r/{own_list.share_token}/export/?format=csv").status_code == 404


def test_building_from_a_shared_list_leads_to_proposals(stranger, own_list):
    page = stranger.post(reverse("books:build", args=[own_list.share_token]), follow=True)

    assert page.context["proposals"]


def test_building_from_a_shared_list_keeps_a_copy_of_it(stranger, own_list):
    stranger.post(reverse("books:build", args=[own_list.share_token]))

    assert own_titles(stranger) == [AWKWARD]


def test_building_from_your_own_list_makes_no_copy(owner, own_list):
    owner.post(reverse("books:build", args=[own_list.share_token]))

    assert own_titles(owner) == [AWKWARD]


def test_an_army_is_no_list_to_build_from(stranger, army):
    assert stranger.post(reverse("books:build", args=[army.share_token])).status_code == 404
