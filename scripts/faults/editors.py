"""Two editors of one army, the second by its edit link."""

import json
import re

from scripts.faults.writer import Marks, Writer
from scripts.harness import Player, Reply, Tab

NAMES = ("First editor's", "Second editor's")  # of their units
COMMANDS = ("type", "duplicate", "duplicate", "undo")  # over and over


class Editor(Writer):
    """Types a number into its unit's notes, copies the unit twice, and undoes one copy.

    Copying or undoing once too often changes how many units have that number.
    """

    kind = "commands"
    success = 200

    def __init__(self, player: Player, army: str, place: int) -> None:
        super().__init__(player)
        self.army = army
        self.place = place
        self.tab = Tab(player, player.units_of(army)[place])

    def send(self, number: int) -> Reply:
        command_id = f"{self.place}x{number}"
        match _command(number):
            case "type":
                typed_before = number - len(COMMANDS) if number > 1 else ""
                return self.tab.send(id=command_id, field="notes", text=number, was=typed_before)
            case "duplicate":
                return self.tab.post(f"{self.tab.unit}duplicate/", id=command_id)
            case _:
                return self.tab.post(f"{self.army}undo/", id=command_id)

    def expected(self, writes: int) -> Marks:
        notes = ""
        copies = []
        for number in range(1, writes + 1):
            match _command(number):
                case "type":
                    notes = str(number)
                case "duplicate":
                    copies.append(notes)
                case _:
                    copies.pop()
        return Marks([notes, *copies])

    def stored(self) -> Marks:
        if self.player.ask(self.tab.unit).status != 200:
            return Marks()
        units = json.loads(self.player.export(self.army))["units"]
        return Marks(unit.get("notes", "") for unit in units if unit.get("name") == NAMES[self.place])


def _command(number: int) -> str:
    return COMMANDS[(number - 1) % len(COMMANDS)]


def two_editors(first_port: int, second_port: int) -> list[Writer]:
    maker, friend = Player(first_port), Player(second_port)
    own_units = [{"name": name, "race": "Dwarf"} for name in NAMES]
    army = maker.import_army({"units": own_units + [{"race": "Dwarf"}] * 10})
    edit_link = re.findall(r"/e/\w+/", maker.ask(f"{army}share/").text)[0]
    friend.ask(edit_link, {})
    return [Editor(maker, army, place=0), Editor(friend, army, place=1)]
