"""Armies and requests that many tests need. Units are written as in the army file."""

import hashlib
import json
import secrets
from dataclasses import fields as fields_of
from dataclasses import is_dataclass, replace
from pathlib import Path

from django.urls import reverse

from armybuilder.armies.loading import load
from armybuilder.armies.services import create_army
from armybuilder.core import guests
from armybuilder.games.army_file import read_army_file
from armybuilder.games.legions.game import LEGIONS_LIST
from armybuilder.games.registry import price_army
from armybuilder.models import Army, Owner
from rules.catalogue import current_revision
from rules.engine.books import Provenance
from rules.engine.legions.catalogue import book
from rules.engine.messages import Joined, Message

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests/fixtures/format-1"
AWKWARD = 'Orcs? A/B & "C" #1 50% <b> åäö'
WARRIORS = {
    "name": "Dwarf Warriors", "race": "Dwarf", "stats": {"move": 4, "might": 5, "wounds": 3},
    "armour": ["Medium Armour", "Shield"], "traits": ["Steadfast"],
}  # fmt: skip
TUSKERS = {
    "name": "Dwarf Tuskers", "race": "Dwarf", "category": "uncommon", "mount": "Boar", "stats": {"attacks": 4},
    "armour": ["Medium Armour", "Shield"], "weapons": ["Hand Weapon", "Lance"], "traits": ["Trample 1", "Shock 2"],
}  # fmt: skip
RUNECALLER = {
    "name": "Runecaller", "race": "Dwarf", "kind": "character", "base_width": 30, "mount": "Boar",
    "mage": {"level": 2, "mana": 12, "realms": ["Earth", "Fire"]},
    "items": ["Staff of Life", "Potion of Healing", "Potion of Healing"], "scrolls": [{"realm": "Order", "level": 2}],
    "extras": [{"name": "Oathbound", "points": 10, "text": "Never evades."}], "notes": "The general.",
}  # fmt: skip

WARRIOR_TYPE = {
    **WARRIORS,
    "upgrades": {"armour": ["Heavy Armour"], "weapons": ["Great Weapon"], "items": ["Banner of Command"],
                 "stats": {"wounds": 1}},
}  # fmt: skip
MAGE_TYPE = {
    "name": "Seer", "race": "Elf", "kind": "character", "mage": {"level": 1, "mana": 12, "realms": ["Air", "Life"]},
    "upgrades": {"mounts": ["Horse"], "realms": ["Light"], "mage_level": 2, "mana": True},
}  # fmt: skip


def cases(name):
    return json.loads((ROOT / "tests/cases" / name).read_text(encoding="utf-8"))


def read(*units, live=False, **fields):
    """`live` looks names up in the database, and not in the book."""
    return read_army_file(json.dumps({"units": units, **fields}).encode(), current_revision() if live else None)


def in_words(value):
    """A roster, or any part of one, with each message as the text that a player would read."""
    if isinstance(value, Message | Joined):
        return str(value)
    if is_dataclass(value):
        return replace(value, **{field.name: in_words(getattr(value, field.name)) for field in fields_of(value)})
    if type(value) in (list, tuple):
        return type(value)(in_words(part) for part in value)
    return value


def priced(*units, live=False, **fields):
    return in_words(price_army(read(*units, live=live, **fields), current_revision() if live else None))


def card(live=False, lift_caps=False, **unit):
    return priced({"race": "Human", **unit}, live=live, lift_caps=lift_caps).cards[0]


def enlisted(*troop_types, name="Holds"):
    return units_of(read(*troop_types, type="list"), Provenance(list=name))


def units_of(army_book, provenance):
    """One of each troop type."""
    origins = (LEGIONS_LIST.origin_for(troop, army_book, book(), provenance) for troop in army_book.units)
    return [LEGIONS_LIST.enlist(origin) for origin in origins]


def players_armies():
    return Army.objects.exclude(owner=None)


def codes(remarks):
    return sorted(remark.code for remark in remarks)


def owner_for(cookie):
    return Owner.objects.get_or_create(cookie_hash=hashlib.sha256(cookie.encode()).hexdigest())[0]


def give_army(client, *units, **fields):
    if guests.COOKIE not in client.cookies:
        client.cookies[guests.COOKIE] = secrets.token_hex(24)
    design = read(*units, live=True, **fields)
    return create_army(owner_for(client.cookies[guests.COOKIE].value), design)


def roster_of(army):
    return in_words(load(Army.objects.get(pk=army.pk)).roster)


def url(route, target):
    return reverse(route, args=[target.slug] if isinstance(target, Army) else [target.army.slug, target.pk])


def yes_to(question):
    """What the page that asks first would post."""
    return {"confirmed": question.context["mark"]}


def confirm(client, address, **options):
    return client.post(address, yes_to(client.post(address)), **options)


NEWT = {
    "name": "Newt", "move": 7, "combat_skill": 3, "attacks": 2, "missile_skill": 4, "missile_attacks": 2,
    "might": 3, "protection": 3, "wounds": 3, "leadership": 6, "traits": ["Aquatic"],
}  # fmt: skip
TUSK_FURY = {
    "name": "Tusk Fury", "points": 5, "effects": [{"on": "to_wound", "amount": 1, "when": "against", "race": "Goblin"}],
}  # fmt: skip
HOMEBREW = {
    "races": [NEWT],
    "mounts": [{"name": "Marsh Strider", "move": 9, "attacks": 1, "protection": 1}],
    "missile_weapons": [{"name": "Reed Pipe", "might": 3, "close": 6, "long": 12}],
    "traits": [TUSK_FURY],
}
NEWT_RIDERS = {
    "name": "Newt Riders", "race": "Newt", "mount": "Marsh Strider", "weapons": ["Hand Weapon", "Reed Pipe"],
    "traits": ["Tusk Fury"],
}  # fmt: skip
