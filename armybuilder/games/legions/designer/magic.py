"""The designer's magic: a mage's level, mana and realms, and the menu of scrolls."""

from typing import NamedTuple

from armybuilder.games.chips import Chip
from armybuilder.games.legions.designer.chips import MAGE_LEVELS, on_offer, priced_choice, with_price
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import Design, Mage
from rules.engine.legions.entries import PLANES, Realm
from rules.engine.legions.options import OptionPricer
from rules.engine.legions.pricing import SCROLL_PRICE
from rules.engine.messages import Text, joined


class Plane(NamedTuple):
    name: str
    realms: list[Chip]


class MageRows(NamedTuple):
    levels: list[Chip]
    mana: int
    mana_cap: int | None
    planes: list[Plane]


class ScrollOption(NamedTuple):
    value: str
    label: str


class ScrollGroup(NamedTuple):
    realm: str
    options: list[ScrollOption]


def mage_rows(pricer: OptionPricer) -> MageRows:
    mage = pricer.stand.design.mage
    not_a_mage = Chip("mage_level", "", "Not a mage", checked=not mage, type="radio")
    levels = [_level_chip(pricer, level) for level in MAGE_LEVELS]
    return MageRows(
        levels=[priced_choice(not_a_mage, pricer, mage=None), *levels],
        mana=mage.mana if mage else 0,
        mana_cap=pricer.stand.mana_cap if mage else None,
        planes=[_plane(pricer, name) for name in PLANES],
    )


def _level_chip(pricer: OptionPricer, level: int) -> Chip:
    mage = pricer.stand.design.mage
    dice = level + 1
    chip = Chip(
        name="mage_level",
        value=str(level),
        label=f"Level {level}",
        checked=mage is not None and mage.level == level,
        tip=f"Casts with up to {dice} dice and holds up to {dice * 8} mana. (p. 41)",
        type="radio",
    )
    if chip.checked:
        return chip
    at_this_level = (mage or Mage()).model_copy(update={"level": level})
    change = pricer.price_change(mage=at_this_level)
    change.breaches.pop("mage-realms", None)  # its realms are the next choice
    return with_price(chip, change)


def _plane(pricer: OptionPricer, name: str) -> Plane:
    mage = pricer.stand.design.mage
    realms = on_offer(pricer.stand.catalogue.realms.values(), held=mage.realms if mage else ())
    return Plane(name, [_realm_chip(pricer, realm) for realm in realms if realm.plane == name])


def _realm_chip(pricer: OptionPricer, realm: Realm) -> Chip:
    mage = pricer.stand.design.mage
    if not mage:  # the row is hidden, and so needs no tips or warnings
        return Chip("realms", realm.key, realm.name, checked=False)
    tip = _spell_list(pricer.stand.catalogue, realm)
    chip = Chip("realms", realm.key, realm.name, checked=realm.key in mage.realms, tip=tip)
    if chip.checked:
        return chip
    with_this_realm = mage.model_copy(update={"realms": (*mage.realms, realm.key)})
    return chip._replace(warning=pricer.price_change(mage=with_this_realm).warning)


def _spell_list(catalogue: Catalogue, realm: Realm) -> Text:
    lines = [
        joined(" ", [f"{spell.level}. {spell.name}:", spell.description]) for spell in catalogue.spells_of(realm.key)
    ]
    return joined("\n", lines)


def scroll_value(realm_key: str, level: int) -> str:
    return f"{realm_key}:{level}"


def scroll_menu(design: Design, catalogue: Catalogue) -> list[ScrollGroup]:
    realms = on_offer(catalogue.realms.values(), held=[scroll.realm for scroll in design.scrolls])
    return [
        ScrollGroup(realm.name, [_scroll_option(catalogue, realm, level) for level in MAGE_LEVELS]) for realm in realms
    ]


def _scroll_option(catalogue: Catalogue, realm: Realm, level: int) -> ScrollOption:
    spells = " or ".join(spell.name for spell in catalogue.spells_of(realm.key, level))
    label = f"{realm.name} {level}: {spells} (+{SCROLL_PRICE * level})"
    return ScrollOption(scroll_value(realm.key, level), label)
