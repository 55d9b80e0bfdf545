"""Armies and requests that many tests need. Units are written as in the army file."""

import hashlib
import itertools
import json
import secrets
from pathlib import Path

from django.urls import reverse

from armybuilder import guests
from armybuilder.formats.army_file import read_army_file
from armybuilder.loading import load
from armybuilder.models import Army, Owner
from armybuilder.writes.armies import create_army
from rules.catalogue import current_catalogue
from rules.legions.army import price_army
from rules.legions.catalogue import book

ROOT = Path(__file__).parent.parent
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

_turns = itertools.count(1)


def cases(name):
    return json.loads((ROOT / "tests/cases" / name).read_text(encoding="utf-8"))


def read(*units, catalogue=None, **fields):
    return read_army_file(json.dumps({"units": units, **fields}).encode(), catalogue or book())


def priced(*units, catalogue=None, **fields):
    return price_army(read(*units, catalogue=catalogue, **fields), catalogue or book())


def card(catalogue=None, lift_caps=False, **unit):
    return priced({"race": "Human", **unit}, catalogue=catalogue, lift_caps=lift_caps).cards[0]


def codes(remarks):
    return sorted(remark.code for remark in remarks)


def owner_for(cookie):
    return Owner.objects.get_or_create(cookie_hash=hashlib.sha256(cookie.encode()).hexdigest())[0]


def give_army(client, *units, **fields):
    if guests.COOKIE not in client.cookies:
        client.cookies[guests.COOKIE] = secrets.token_hex(24)
    design = read(*units, catalogue=current_catalogue(), **fields)
    return create_army(owner_for(client.cookies[guests.COOKIE].value), design)


def roster_of(army):
    return load(Army.objects.get(pk=army.pk)).roster


def url(route, target):
    return reverse(route, args=[target.slug] if isinstance(target, Army) else [target.army.slug, target.pk])


def save(client, target, fields=None, tab="one", turn=None, version=None, **values):
    """Posts what autosave.js would. `target` is refreshed afterwards."""
    stamp = {"tab": tab, "turn": turn or next(_turns), "version": version or target.version}
    route = "save-army" if isinstance(target, Army) else "save-unit"
    response = client.post(
        url(route, target), {**stamp, "fields": fields or [v for v in values if v != "held"], **values}
    )
    target.refresh_from_db()
    return response


def faults(response):
    return json.loads(response["Muster-Save"])["faults"]
