"""What a player hands over to be imported: a file, pasted text or a link. Each becomes text."""

import re
from dataclasses import dataclass
from functools import cached_property

from armybuilder.armies.loading import load
from armybuilder.core.access import behind_pasted_link
from armybuilder.core.links import token_in
from armybuilder.exchange.own_exports import refuse_roster_for_people
from armybuilder.exchange.spreadsheet.table import NoTable, Table, find_table
from armybuilder.exchange.workbooks import is_packed, workbook_text
from armybuilder.games.army_file import write_army_file
from armybuilder.models import Army
from armybuilder.sharing.snapshots import choices_in
from rules.engine.files import MAX_BYTES, BadFile, TooLarge, checked_text, decode
from rules.engine.messages import Message, Text

_LINK = re.compile(r"\s*<?(?P<address>(?:https?://\S+|\S*/[rf]/[\w-]+\S*?))>?\s*")
_OWN_LINK = re.compile(r"/(?:armies|e|k)/\w+/")
_MAX_LINK = 500  # characters
_OPENING_FENCE = re.compile(r"^[ \t]*```[\w-]*[ \t]*\n", re.MULTILINE)
_FENCE_WITHIN = 2_000  # characters
_CLOSING_FENCE = re.compile(r"```[ \t]*$", re.MULTILINE)

# JSON, or a faulty try at it. A spreadsheet's title, such as {WIP}, does not match.
_JSON_START = re.compile(
    r"""
    \s* \{ \s* (?: ["'“”„«}] | \w+ \s* : | $ )  # an object
    | \s* \[ \s* [{\]]                          # a list of objects
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Source:
    text: str
    file_name: str = ""
    notes: tuple[Text, ...] = ()  # on how it was read

    @property
    def is_spreadsheet(self) -> bool:
        is_json = self.file_name.lower().endswith(".json") or _JSON_START.match(self.text)
        return not is_json

    @cached_property
    def table(self) -> Table:
        """Of a spreadsheet. Raises BadFile."""
        try:
            return find_table(self.text)
        except NoTable:
            refuse_roster_for_people(self.text)
            raise


def file_source(data: bytes, file_name: str = "") -> Source:
    if len(data) > MAX_BYTES:
        raise TooLarge
    if is_packed(data):
        text, notes = workbook_text(data)
        return Source(checked_text(text), notes=notes)
    decoded = decode(data)
    text = _unfenced(_with_plain_breaks(decoded.text))
    return Source(text, file_name, notes=decoded.notes)


def pasted_source(text: str) -> Source:
    if not text.strip():
        raise BadFile(Message("Choose a file, or paste its text."))
    if link := _LINK.fullmatch(text[:_MAX_LINK]):
        return _linked_source(link["address"])
    text = checked_text(_with_plain_breaks(text))
    if len(text.encode()) > MAX_BYTES:
        raise TooLarge
    return Source(_unfenced(text))


def _with_plain_breaks(text: str) -> str:
    """A browser sends each line break in a box as two characters, which must not count towards a limit."""
    return text.replace("\r\n", "\n")


def _unfenced(text: str) -> str:
    """Just what is inside a chat's code fence, if it has one."""
    opening = _OPENING_FENCE.search(text, endpos=_FENCE_WITHIN)
    if not opening or text.count('"', 0, opening.start()) % 2:  # after an odd quote, it is inside a cell
        return text
    code, *_after = _CLOSING_FENCE.split(text[opening.end() :], maxsplit=1)
    return checked_text(code)


def _linked_source(address: str) -> Source:
    """Nothing is fetched: the link's token is looked up here."""
    if _OWN_LINK.search(address):
        raise BadFile(
            Message("That is an army's own address, its edit link or its recovery link. Open it in the browser's bar.")
        )
    found = behind_pasted_link(token_in(address))
    if found is None:
        raise BadFile(
            Message(
                "That is not a read-only link or a frozen link of this site. "
                "For an army on another site, open it there, and import its JSON file, which is under Export."
            )
        )
    army = load(found) if isinstance(found, Army) else choices_in(found.snapshot)
    if army is None:
        raise BadFile(
            Message("That roster was frozen by an earlier Muster, which kept no choices. Ask for its read-only link.")
        )
    note = Message("This is a copy of what that link shows. It will be yours, and the original stays as it is.")
    return Source(write_army_file(army.design, army.catalogue), notes=(note,))
