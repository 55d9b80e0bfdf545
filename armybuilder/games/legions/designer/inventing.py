"""What the designer adds for inventions: whose each one is, and the links with which its sections end."""

from collections.abc import Iterator
from functools import lru_cache

from django.urls import reverse

from armybuilder.games.controls import Control, Group, Link, Option, Section, element_id
from armybuilder.games.legions.designer.pricing import BRIEFLY, Designer
from armybuilder.games.unit_form import OpenUnit
from rules.engine.legions.design import ArmyDesign, Design, ListDesign
from rules.engine.messages import Message

INVENTING = "inventing"  # the class of a group of these links

# By the kind of invention, as addresses name it.
INVITATIONS = {
    "race": Message("+ Invent a race"),
    "melee-weapon": Message("+ Invent a melee weapon"),
    "missile-weapon": Message("+ Invent a missile weapon"),
    "war-machine": Message("+ Invent a war machine"),
    "breath-weapon": Message("+ Invent a breath weapon"),
    "armour": Message("+ Invent armour"),
    "mount": Message("+ Invent a mount"),
    "trait": Message("+ Invent a trait"),
    "realm": Message("+ Invent a realm"),
    "item": Message("+ Invent a magic item"),
}
# For each section, the group of the catalogue that it offers, and what can be invented in it.
SECTIONS = {
    "race": ("races", ("race",)),
    "weapons": ("weapons", ("melee-weapon", "missile-weapon", "war-machine", "breath-weapon")),
    "armour": ("armour", ("armour",)),
    "mount": ("mounts", ("mount",)),
    "traits": ("grades", ("trait",)),
    "magic": ("realms", ("realm",)),
    "items": ("items", ("item",)),
}

Open = OpenUnit[ArmyDesign | ListDesign, Design]


def with_inventing(section: Section, designer: Designer, unit: Open) -> Section:
    groups = [_marked(group, unit) for group in section.groups] if unit.inventions else list(section.groups)
    if section.key not in SECTIONS:
        return section._replace(groups=groups)

    # What comes with a reply must stand last, where it moves nothing: a mage's scrolls, and then these edits.
    has_scrolls = section.key == "magic" and bool(unit.design.mage or unit.design.scrolls)
    invitations = _invitations(section.key, unit.place)
    pack = designer.stand.pack
    if pack and not pack.homebrew:
        invitations = invitations._replace(hint=BRIEFLY["homebrew"])
    groups.insert(len(groups) - has_scrolls, invitations)
    edits = list(_edits(section.key, designer, unit))
    if edits:
        groups.append(Group(edits, css_class=INVENTING))
    return section._replace(groups=groups)


def _marked(group: Group, unit: Open) -> Group:
    def marked(control: Control) -> Control:
        if not isinstance(control, Option):
            return control
        invented = unit.inventions.get(control.key.partition(":")[0])
        return control._replace(mark=invented.mark) if invented else control

    return group._replace(controls=[marked(control) for control in group.controls])


@lru_cache(maxsize=512)  # reversing these ten addresses would add a fiftieth to every click
def _invitations(section: str, place: tuple[str, int]) -> Group:
    _group, kinds = SECTIONS[section]
    links = [
        Link(f"invent-{kind}", INVITATIONS[kind], reverse("inventing:for-unit", args=[*place, kind])) for kind in kinds
    ]
    return Group(links, css_class=INVENTING)


def _edits(section: str, designer: Designer, unit: Open) -> Iterator[Link]:
    """For the unit's inventions that its player can change, and for its extras, which can become traits."""
    group, _kinds = SECTIONS[section]
    held = (reference.partition(":")[0] for held_in, reference in unit.design.chosen() if held_in == group)
    for key in dict.fromkeys(held) if unit.inventions else ():
        if key in unit.inventions and unit.inventions[key].can_be_edited:
            entry = getattr(designer.catalogue, "traits" if group == "grades" else group)[key]
            address = reverse("inventing:edit-for-unit", args=[*unit.place, key])
            yield Link(element_id("edit", key), Message("Edit %(invention)s", invention=entry.name), address)

    if section == "traits":
        for row, extra in zip(unit.row_ids["extras"], unit.design.extras, strict=True):
            address = reverse("inventing:for-unit", args=[*unit.place, "trait"], query={"extra": row})
            yield Link(element_id("promote", row), Message("Make a trait of %(extra)s", extra=extra.name), address)
