"""The sections that the builder adds to every game's own: notes, looks, and the army's settings."""

from collections.abc import Mapping

from armybuilder.armies.loading import LoadedArmy
from armybuilder.games.controls import SWATCHES, Box, Group, Section, Swatch
from rules.engine.documents import UnitDesign
from rules.engine.looks import COLOURS, EMBLEMS, ICONS
from rules.engine.messages import Message, Text
from rules.engine.shipped_notes import as_read

NOTES = Message("Notes")
STORY = Message("Its story")


def notes_section(design: UnitDesign) -> Section:
    first_line, _break, _rest = design.notes.partition("\n")
    return Section("notes", Message("Notes"), [Group([_notes_box(design.notes)])], summary=as_read(first_line))


def icon_section(design: UnitDesign) -> Section:
    return Section("icon", Message("Icon"), [_swatches("icon", ICONS, design.icon)])


def settings_section(loaded: LoadedArmy) -> Section:
    army = loaded.design
    groups = [
        Group([Box("name", Message("Name"), army.name, placeholder=army.unnamed)]),
        *loaded.game.settings_controls(army, loaded.catalogue),
        Group([_notes_box(army.notes, STORY if loaded.army.is_book else NOTES)]),
        _swatches("colour", COLOURS, army.colour, Message("Colour")),
        _swatches("emblem", EMBLEMS, army.emblem, Message("Emblem")),
    ]
    return Section("settings", Message("Settings"), groups)


def _notes_box(notes: str, label: Text = NOTES) -> Box:
    return Box("notes", label, notes, "lines", placeholder=Message("Shown to whoever has the link"))


def _swatches(field: str, labels: Mapping[str, Text], chosen: str, title: Text = "") -> Group:
    choices = {"": Message("Automatic"), **labels}
    swatches = [Swatch(field, key, label, key == chosen, is_colour=field == "colour") for key, label in choices.items()]
    return Group(swatches, title, css_class=SWATCHES)
