import pytest
from django.contrib.auth.models import User
from django.urls import reverse

from rules import models
from rules.catalogue import current_catalogue
from rules.engine.legions.catalogue import book
from tests.helpers import card, give_army, roster_of, save, url

HALFLING = {**book().races["goblin"].line, "name": "Halfling"}


def admin_url(model, page, *args):
    return reverse(f"admin:rules_{model._meta.model_name}_{page}", args=args)


def errors(response):
    return " ".join(" ".join(found) for found in response.context["adminform"].form.errors.values())


def form_data(response):
    """What a browser would post from this page, untouched."""
    values = {field.name: field.value() for field in response.context["adminform"].form}
    return {name: value for name, value in values.items() if value is not None and value is not False}


@pytest.mark.parametrize("model", models.LEGIONS_MODELS.values())
def test_every_kind_of_entry_can_be_listed_copied_and_saved_unchanged(admin_client, model):
    entry = model.objects.last()
    listing = admin_client.get(admin_url(model, "changelist"), {"q": entry.name, "origin": "book"})
    assert entry in listing.context["cl"].result_list
    assert "Book, p." in listing.text

    change = admin_url(model, "change", entry.pk)
    assert admin_client.post(change, form_data(admin_client.get(change))).status_code == 302
    assert model.objects.get(pk=entry.pk).row() == entry.row()

    copy = form_data(admin_client.get(admin_url(model, "add"), {"copy": entry.key}))
    assert admin_client.post(admin_url(model, "add"), copy).status_code == 302
    custom = admin_client.get(admin_url(model, "changelist"), {"origin": "custom"}).context["cl"].result_list
    assert [found.name for found in custom] == [f"{entry.name} (copy)"]


def test_a_custom_race_with_innate_traits_prices_and_is_a_house_rule(admin_client):
    admin_client.post(admin_url(models.Race, "add"), {**HALFLING, "traits": ["undead", "shock:1"]})
    found = card(live=True, race="halfling", traits=["Fearless"])
    assert found.answer["points_per_stand"] == 94 + 35 + 15
    assert [(rule.label, rule.text) for rule in found.house_rules] == [("Custom entries", "Halfling")]


def test_the_race_form_shows_its_price_and_refuses_a_stat_past_its_cap(admin_client):
    page = admin_client.get(admin_url(models.Race, "change", models.Race.objects.get(key="dwarf").pk))
    assert "161 points a stand" in page.text
    assert "94 points a stand" in admin_client.post(admin_url(models.Race, "price"), HALFLING).text
    refused = admin_client.post(admin_url(models.Race, "add"), {**HALFLING, "might": 13})
    assert errors(refused) == "Might 13 is past its cap of 12."


def test_a_new_weapon_with_no_price_gets_the_formulas(admin_client):
    admin_client.post(admin_url(models.MissileWeapon, "add"), {"name": "Blowpipe", "close": 6, "might": 3})
    mortar = {"name": "Mortar", "long": 15, "long_hits": "d6 - 1", "might": 10}
    admin_client.post(admin_url(models.WarMachine, "add"), mortar)
    weapons = {weapon.name: weapon for weapon in current_catalogue().weapons.values()}
    assert (weapons["Blowpipe"].price, weapons["Mortar"].price, weapons["Mortar"].long_hits) == (8, 135, "D6-1")


@pytest.mark.parametrize(
    ("model", "data", "message"),
    [
        (models.Race, {**HALFLING, "name": " DWARF "}, '"Dwarf" has that name'),
        (models.MissileWeapon, {"name": "Lance", "close": 6, "might": 3}, '"Lance" has that name'),
        (models.MissileWeapon, {"name": "X", "might": 3}, "Give a close range"),
        (models.WarMachine, {"name": "X", "close": 9, "close_hits": "lots", "might": 3}, "is not a roll"),
        (models.WarMachine, {"name": "X", "close": 9, "might": 3}, "Give the hits"),
        (models.Trait, {"name": "Shock 2", "points": 1}, "how the trait"),
        (models.Trait, {"name": "X", "points": 1, "levels": "one is 5"}, 'like "2 = 30"'),
    ],
)
def test_bad_entries_are_refused(admin_client, model, data, message):
    assert message in errors(admin_client.post(admin_url(model, "add"), data))


def test_a_level_in_use_cannot_be_dropped_and_traits_cannot_include_each_other(admin_client, owner):
    admin_client.post(admin_url(models.Trait, "add"), {"name": "Rage", "points": 0, "levels": "1 = 5\n2 = 9"})
    give_army(owner, {"race": "Orc", "traits": ["Rage 2"]})
    change = admin_url(models.Trait, "change", models.Trait.objects.last().pk)
    assert "Rage 2 has to stay" in errors(admin_client.post(change, {"name": "Rage", "points": 0, "levels": "1 = 5"}))
    assert admin_client.post(change, {"name": "Rage", "points": 0, "levels": "2 = 9"}).status_code == 302

    fearless = admin_url(models.Trait, "change", models.Trait.objects.get(key="fearless").pk)
    assert "valid choice" in errors(admin_client.post(fearless, {"name": "F", "points": 5, "includes": ["undead"]}))


def test_lists_count_the_units_that_use_an_entry(admin_client, owner, unit):
    def used_by(model, name):
        page = admin_client.get(admin_url(model, "changelist"), {"q": name}).text
        return page.split('field-used_by">')[1].split("<")[0]

    assert [used_by(models.Race, "Dwarf"), used_by(models.Trait, "Shock"), used_by(models.Mount, "Boar")] == list("211")
    save(owner, unit, mount="wolf")
    assert [used_by(models.Mount, "Boar"), used_by(models.Mount, "Wolf")] == ["0", "1"]


def test_an_entry_in_use_is_retired_and_not_deleted(admin_client, owner, army):
    admin_client.post(admin_url(models.Race, "add"), HALFLING)
    race = models.Race.objects.last()
    halflings = give_army(owner, {"race": "Halfling"})
    delete = admin_url(models.Race, "delete", race.pk)
    assert "Halfling is used by 1 unit. Retire it instead." in admin_client.post(delete, {"post": "yes"}).text

    admin_client.post(admin_url(models.Race, "changelist"), {"action": "retire", "_selected_action": race.pk})
    assert roster_of(halflings).total == 376
    assert race.key in owner.get(url("builder:unit", halflings.units.get())).text
    assert race.key not in owner.get(url("builder:unit", army.units.first())).text

    halflings.delete()
    assert admin_client.post(delete, {"post": "yes"}).status_code == 302
    assert race.key not in current_catalogue().races


def test_a_book_entry_cannot_be_deleted(admin_client):
    data = {"action": "delete_selected", "_selected_action": models.Race.objects.first().pk, "post": "yes"}
    assert "Human is in the book" in admin_client.post(admin_url(models.Race, "changelist"), data).text


def test_an_edit_reaches_the_next_request_and_is_declared(admin_client, owner, army):
    change = admin_url(models.Trait, "change", models.Trait.objects.get(key="steadfast").pk)
    admin_client.post(change, {"name": "Steadfast", "points": 11})
    page = owner.get(url("builder:army", army)).text
    assert "2,932" in page
    assert "Changed from the book:</b> Steadfast" in page


def test_staff_without_permission_get_no_price(client, db):
    client.force_login(User.objects.create_user("clerk", is_staff=True))
    assert client.post(admin_url(models.Race, "price"), HALFLING).status_code == 403
