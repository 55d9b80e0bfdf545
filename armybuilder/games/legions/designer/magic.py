"""The designer's Magic: a mage's level, mana and realms, and scrolls."""

from collections import Counter
from functools import lru_cache

from armybuilder.games.controls import Change, Group, Note, Option, Section, Stepper
from armybuilder.games.legions.designer.fields import MAGE_LEVELS, scroll_key
from armybuilder.games.legions.designer.gear import PRICED_COUNTS, bearer_note
from armybuilder.games.legions.designer.memory import mage_of
from armybuilder.games.legions.designer.pricing import Designer, entry_option, flipped, note_for, on_offer
from rules.engine.legions.catalogue import Catalogue
from rules.engine.legions.design import MAX_LIST, MAX_MANA, Mage, Scroll
from rules.engine.legions.entries import PLANES, Realm
from rules.engine.legions.pricing import MANA_PRICE, in_mana, scroll_price
from rules.engine.legions.stand import mana_cap_at
from rules.engine.messages import Message, Text, joined, plural
from rules.engine.roster import labelled

FOR_MAGES = "for-mages"  # the class of what appears at the tap on a level


def magic_section(designer: Designer) -> Section:
    design = designer.design
    mage = mage_of(design, designer.remembered, designer.catalogue)
    not_a_mage = Option("mage.level", "", Message("Not a mage"), chosen=not design.mage, is_radio=True)
    groups = [
        Group([designer.priced(not_a_mage, mage=None), *(_level(designer, mage, level) for level in MAGE_LEVELS)]),
        Group([_mana(designer, mage)], css_class=FOR_MAGES),
        *(_plane(designer, mage, plane) for plane in PLANES),
    ]
    if design.mage or design.scrolls:  # they stand last, and so can come with the reply
        hint = Message("Each casts its spell once. It is paid for once, for the whole unit.")
        groups.append(Group(_scrolls(designer), Message("Scrolls"), hint))
    points = sum(map(scroll_price, design.scrolls)) + (MANA_PRICE * mage.mana if design.mage else 0)
    return Section("magic", Message("Magic"), groups, _summary(designer), points)


def _summary(designer: Designer) -> Text:
    mage, scrolls = designer.design.mage, designer.design.scrolls
    parts: list[Text] = []
    if mage:
        parts += [Message("Level %(level)s", level=mage.level), in_mana(mage.mana)]
        parts += [designer.catalogue.realms[key].name for key in mage.realms]
    if scrolls:
        parts.append(plural("%(count)s scroll", "%(count)s scrolls", len(scrolls)))
    return joined(", ", parts)


def _level(designer: Designer, mage: Mage, level: int) -> Option:
    rule = Message("Casts with up to %(dice)s dice, and holds %(mana)s mana.", dice=level + 1, mana=mana_cap_at(level))
    chosen = designer.design.mage is not None and mage.level == level
    option = Option("mage.level", str(level), Message("Level %(level)s", level=level), chosen, rule, is_radio=True)
    if chosen:
        note = designer.problem_note("mage-not-character")
        if not mage.realms:
            note = Note(Message("Choose its realms below."), "problem")
        return option._replace(note=note)
    change = designer.pricer.price_change(mage=mage.model_copy(update={"level": level}))
    change.breaches.pop("mage-realms", None)  # its realms are the next choice
    return designer.with_price(option, change)


def _mana(designer: Designer, mage: Mage) -> Stepper:
    note = designer.problem_note("mana-cap")
    if designer.design.mage and not note.text:
        note = Note(Message("It can hold %(most)s.", most=designer.stand.mana_cap))
    rule = Message("%(points)s points each.", points=MANA_PRICE)
    stepper = Stepper("mage.mana", Message("Mana"), mage.mana, 0, MAX_MANA, rule=rule, note=note)
    return stepper.priced(lambda mana: designer.for_each_stand(MANA_PRICE * (mana - mage.mana)))


def _plane(designer: Designer, mage: Mage, plane: str) -> Group:
    realms = on_offer(designer.catalogue.realms.values(), held=mage.realms)
    options = [_realm(designer, mage, realm) for realm in realms if realm.plane == plane]
    hint = Message("A mage knows one or two realms of one plane, for free.") if plane == PLANES[0] else ""
    return Group(options, Message("Plane: %(plane)s", plane=plane), hint, FOR_MAGES)


def _realm(designer: Designer, mage: Mage, realm: Realm) -> Option:
    option = entry_option("mage.realms", realm, chosen=realm.key in mage.realms)
    option = option._replace(rule=_spell_list(designer.catalogue, realm.key))
    if not designer.design.mage:
        return option
    change = designer.pricer.price_change(mage=mage.model_copy(update={"realms": flipped(mage.realms, realm.key)}))
    return option._replace(note=note_for(change, option.chosen))


@lru_cache(maxsize=256)
def _spell_list(catalogue: Catalogue, realm: str) -> Text:
    return joined(
        "\n", (labelled(f"{spell.level}. {spell.name}", spell.description) for spell in catalogue.spells_of(realm))
    )


def _scrolls(designer: Designer) -> list[Stepper]:
    held = Counter(designer.design.scrolls)
    realms = on_offer(designer.catalogue.realms.values(), held=[scroll.realm for scroll in held])
    steppers = []
    for realm in realms:
        for level in MAGE_LEVELS:
            scroll = Scroll(realm=realm.key, level=level)
            note = bearer_note(designer.stand, "scroll", is_held=scroll in held)
            steppers.append(_scroll(designer.catalogue, scroll, held[scroll], designer.design.copies, note))
    return steppers


@lru_cache(maxsize=512)
def _scroll(catalogue: Catalogue, scroll: Scroll, count: int, copies: int, note: Note) -> Stepper:
    realm = catalogue.realms[scroll.realm]
    spells = catalogue.spells_of(scroll.realm, scroll.level)
    stepper = Stepper(
        field="scrolls",
        key=scroll_key(scroll),
        label=f"{realm.name} {scroll.level}",
        value=count,
        lowest=0,
        highest=MAX_LIST,
        rule=joined(" ", (labelled(spell.name, spell.description) for spell in spells)),
        note=note,
        is_retired=realm.retired,
    )

    def change_to(new_count: int) -> Change:
        points = scroll_price(scroll) * (new_count - count)
        return Change(unit=points, army=points * copies)

    return stepper.priced(change_to, PRICED_COUNTS)
