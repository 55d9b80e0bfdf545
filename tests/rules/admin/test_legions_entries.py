import re

import pytest
from django.contrib.auth.models import Permission, User

from rules.admin.exchange.importing import import_entries
from rules.catalogue import current_catalogue
from rules.engine.roster import Term
from rules.models import LEGIONS_MODELS, Item, MissileWeapon, Mount, Race, Spell, Trait, WarMachine
from tests.commands import choose
from tests.helpers import card, give_army, roster_of, url
from tests.rules.admin.pages import HALFLING, edit, entry_url, errors, form_data, model_url

each_kind = pytest.mark.parametrize("model", LEGIONS_MODELS.values())


@pytest.fixture
def halfling(db):
    return Race.objects.create(**HALFLING)


@pytest.fixture
def rage(db):
    return Trait.objects.create(name="Rage", levels=[["1", 5], ["2", 9]])


@pytest.fixture
def clerk(client, db):
    """Staff with no permissions, signed in to `client`."""
    user = User.objects.create_user("clerk", is_staff=True)
    client.force_login(user)
    return user


def listed_entries(client, model, **query):
    return list(client.get(model_url(model, "changelist"), query).context["cl"].result_list)


def cell(client, model, name, column):
    """The text in one column of the first row that a search finds."""
    page = client.get(model_url(model, "changelist"), {"q": name}).text
    return re.search(f'field-{column}">(.*?)<', page)[1]


def act_on(client, entry, action):
    data = {"action": action, "_selected_action": entry.pk, "post": "yes"}
    return client.post(model_url(type(entry), "changelist"), data)


def delete(client, entry):
    return client.post(entry_url(entry, "delete"), {"post": "yes"})


def weapon_named(name):
    return next(weapon for weapon in current_catalogue().weapons.values() if weapon.name == name)


# Lists


@each_kind
def test_a_book_entry_is_found_by_its_name(admin_client, model):
    entry = model.objects.last()

    assert entry in listed_entries(admin_client, model, q=entry.name, origin="book")


@each_kind
def test_a_book_entry_is_listed_with_its_page(admin_client, model):
    assert cell(admin_client, model, model.objects.last().name, "origin").startswith("Book, p.")


def test_a_list_says_which_book_entries_are_changed(admin_client):
    edit(admin_client, Trait.objects.get(key="steadfast"), points=11)

    assert cell(admin_client, Trait, "Steadfast", "origin").endswith(", changed")


@pytest.mark.parametrize(
    ("model", "name", "count"), [(Race, "Dwarf", "2"), (Trait, "Shock", "1"), (Mount, "Boar", "1")]
)
def test_a_list_counts_the_units_that_use_an_entry(admin_client, army, model, name, count):
    assert cell(admin_client, model, name, "used_by") == count


def test_the_counts_follow_a_units_changes(admin_client, owner, unit):
    choose(owner, unit, "mount", "wolf")

    assert cell(admin_client, Mount, "Boar", "used_by") == "0"
    assert cell(admin_client, Mount, "Wolf", "used_by") == "1"


# Adding and editing


@each_kind
def test_an_untouched_form_saves_the_entry_unchanged(admin_client, model):
    entry = model.objects.last()

    response = edit(admin_client, entry)

    assert response.status_code == 302
    assert model.objects.get(pk=entry.pk).row() == entry.row()


@each_kind
def test_a_copy_is_saved_as_a_custom_entry(admin_client, model):
    original = model.objects.last()
    page = admin_client.get(model_url(model, "add"), {"copy": original.key})

    admin_client.post(model_url(model, "add"), form_data(page))

    custom = listed_entries(admin_client, model, origin="custom")
    assert [entry.name for entry in custom] == [f"{original.name} (copy)"]


@pytest.mark.parametrize(
    ("model", "key", "notice"),
    [
        (Race, "dwarf", "2 units use this. A change reaches them"),
        (Mount, "boar", "1 unit uses this. A change reaches it"),
    ],
)
def test_a_form_says_how_many_units_a_change_reaches(admin_client, army, model, key, notice):
    assert notice in admin_client.get(entry_url(model.objects.get(key=key), "change")).text


def test_a_custom_race_pays_for_its_innate_traits(admin_client):
    admin_client.post(model_url(Race, "add"), {**HALFLING, "traits": ["undead", "shock:1"]})

    assert card(live=True, race="halfling", traits=["Fearless"]).answer["points_per_stand"] == 94 + 35 + 15


def test_a_custom_race_is_a_house_rule(halfling):
    assert card(live=True, race="halfling").house_rules == (Term("Custom entries", "Halfling"),)


def test_an_edit_reaches_a_players_next_request(admin_client, owner, army):
    edit(admin_client, Trait.objects.get(key="steadfast"), points=11)

    assert "2,932" in owner.get(url("builder:army", army)).text


def test_an_edit_is_declared_as_a_house_rule(admin_client, owner, army):
    edit(admin_client, Trait.objects.get(key="steadfast"), points=11)

    assert "Changed from the book:</b> Steadfast" in owner.get(url("builder:army", army)).text


def test_a_missile_weapon_with_no_price_gets_the_formulas(admin_client):
    admin_client.post(model_url(MissileWeapon, "add"), {"name": "Blowpipe", "close": 6, "might": 3})

    assert weapon_named("Blowpipe").price == 8


def test_a_war_machine_with_no_price_gets_the_formulas(admin_client):
    admin_client.post(model_url(WarMachine, "add"), {"name": "Mortar", "long": 15, "long_hits": "D6-1", "might": 10})

    assert weapon_named("Mortar").price == 135


def test_a_roll_is_stored_in_one_spelling(admin_client):
    admin_client.post(model_url(WarMachine, "add"), {"name": "Mortar", "long": 15, "long_hits": "d6 - 1", "might": 10})

    assert weapon_named("Mortar").long_hits == "D6-1"


@pytest.mark.parametrize(
    ("model", "data", "message"),
    [
        (Race, {**HALFLING, "might": 13}, "Might 13 is past its cap of 12."),
        (Race, {**HALFLING, "name": " DWARF "}, '"Dwarf" has that name'),
        (Race, {**HALFLING, "name": "Half, Ling"}, "cannot hold a comma"),
        (MissileWeapon, {"name": "Lance", "close": 6, "might": 3}, '"Lance" has that name'),
        (MissileWeapon, {"name": "X", "might": 3}, "Give a close range"),
        (WarMachine, {"name": "X", "close": 9, "close_hits": "lots", "might": 3}, "is not a roll"),
        (WarMachine, {"name": "X", "close": 9, "might": 3}, "Give the hits"),
        (WarMachine, {"name": "X", "minimum": 9, "close": 9, "close_hits": "D6", "might": 3}, "must be nearer"),
        (Trait, {"name": "Shock 2", "points": 1}, "how the trait"),
        (Trait, {"name": "X", "points": 1, "levels": "one is 5"}, 'like "2 = 30"'),
        (Trait, {"name": "X", "points": 1, "levels": "1 = 5\n1 = 6"}, "Level 1 is listed twice."),
    ],
)
def test_a_bad_entry_is_refused(admin_client, model, data, message):
    assert message in errors(admin_client.post(model_url(model, "add"), data))


def test_a_level_in_use_cannot_be_dropped(admin_client, owner, rage):
    give_army(owner, {"race": "Orc", "traits": ["Rage 2"]})

    assert "Rage 2 has to stay" in errors(edit(admin_client, rage, levels="1 = 5"))


def test_a_level_that_nothing_uses_can_be_dropped(admin_client, owner, rage):
    give_army(owner, {"race": "Orc", "traits": ["Rage 2"]})

    edit(admin_client, rage, levels="2 = 9")

    assert current_catalogue().traits[rage.key].levels == (("2", 9),)


def test_two_traits_cannot_include_each_other(admin_client):
    response = edit(admin_client, Trait.objects.get(key="fearless"), includes=["undead"])

    assert "valid choice" in errors(response)


# The price on a form


def test_a_races_form_shows_its_price(admin_client):
    assert "161 points a stand" in admin_client.get(entry_url(Race.objects.get(key="dwarf"), "change")).text


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ({"name": ""}, "94 points a stand"),
        ({"might": 13}, "Might 13 is past its cap of 12."),
        ({"might": ""}, "Fill in the figures"),
    ],
)
def test_the_price_follows_what_is_typed(admin_client, typed, answer):
    assert admin_client.post(model_url(Race, "price"), {**HALFLING, **typed}).text.startswith(answer)


def test_staff_without_permission_get_no_price(client, clerk):
    assert client.post(model_url(Race, "price"), HALFLING).status_code == 403


def test_staff_who_may_only_look_can_open_a_form(client, clerk):
    clerk.user_permissions.add(Permission.objects.get(codename="view_item"))

    assert client.get(entry_url(Item.objects.first(), "change")).status_code == 200


# Retiring and deleting


def test_a_retired_entry_keeps_its_price_in_the_armies_that_have_it(admin_client, owner, halfling):
    halflings = give_army(owner, {"race": "Halfling"})

    act_on(admin_client, halfling, "retire")

    assert roster_of(halflings).total == 376


def test_a_retired_entry_is_offered_only_to_a_unit_that_has_it(admin_client, owner, unit, halfling):
    halflings = give_army(owner, {"race": "Halfling"})

    act_on(admin_client, halfling, "retire")

    assert halfling.key in owner.get(url("builder:unit", halflings.units.get())).text
    assert halfling.key not in owner.get(url("builder:unit", unit)).text


def test_a_retired_entry_can_be_brought_back(admin_client, halfling):
    act_on(admin_client, halfling, "retire")
    assert current_catalogue().races[halfling.key].retired

    act_on(admin_client, halfling, "bring_back")

    assert not current_catalogue().races[halfling.key].retired


def test_an_entry_that_a_unit_uses_cannot_be_deleted(admin_client, owner, halfling):
    give_army(owner, {"race": "Halfling"})

    assert "Halfling is used by 1 unit. Retire it instead." in delete(admin_client, halfling).text


def test_a_race_that_has_a_bane_cannot_be_deleted(admin_client, halfling):
    Item.objects.create(name="Footbiter", kind="weapon", points=7, against_race=halfling.key)

    assert "Halfling is used by Footbiter." in delete(admin_client, halfling).text


def test_a_trait_that_a_race_has_cannot_be_deleted(admin_client, rage):
    Race.objects.create(**HALFLING, traits=[f"{rage.key}:2"])

    assert "Rage is used by Halfling." in delete(admin_client, rage).text


def test_an_entry_can_be_deleted_once_nothing_uses_it(admin_client, owner, halfling):
    give_army(owner, {"race": "Halfling"}).delete()

    delete(admin_client, halfling)

    assert halfling.key not in current_catalogue().races


def test_a_custom_spell_can_be_deleted_while_its_realm_is_in_use(admin_client, owner):
    spell = Spell.objects.create(name="Spark", level=1, realm_id="fire")
    give_army(owner, {"race": "Elf", "mage": {"level": 1, "realms": ["Fire"]}})

    delete(admin_client, spell)

    assert spell.key not in current_catalogue().spells


def test_a_book_entry_cannot_be_deleted(admin_client):
    assert "Human is in the book" in act_on(admin_client, Race.objects.get(key="human"), "delete_selected").text


def test_an_admins_trait_can_have_effects(admin_client):
    effect = {"effects-0-on": "shot_at", "effects-0-amount": "-1", "effects-0-when": "always"}

    admin_client.post("/admin/rules/trait/add/", {"name": "Slippery", "points": 10, **effect})

    assert card(live=True, traits=["Slippery"]).glossary[0].text == "−1 to shots at it."


def test_effects_pass_between_sites(admin_client):
    Trait.objects.create(name="Slippery", effects=[{"on": "shot_at", "amount": -1, "when": "always"}])
    exported = admin_client.get("/admin/custom/export/").content
    Trait.objects.filter(name="Slippery").delete()

    import_entries(exported, replace=set(), commit=True)

    assert Trait.objects.get(name="Slippery").effects == [{"on": "shot_at", "amount": -1, "when": "always"}]
