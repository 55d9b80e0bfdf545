"""Muster's own exports that hold no army to import. Each is named for what it is, with what to do."""

import re
from collections.abc import Mapping

from armybuilder.games.registry import GAMES
from rules.engine.files import BadFile
from rules.engine.messages import Message

_TOP = 600  # characters that are looked at
_TITLES = "|".join(re.escape(game.title) for game in GAMES.values())
_FOR_PEOPLE = {
    re.compile(rf"^(?:{_TITLES})\. \*\*", re.MULTILINE): Message("Markdown export"),
    re.compile(rf"^(?:{_TITLES})\. .+\. .+\.$", re.MULTILINE): Message("text export"),
    re.compile(r"^(?:\(1/\d+\) )?\*\*.+\*\* · .+ · ", re.MULTILINE): Message("chat export"),
}


def refuse_roster_for_people(text: str) -> None:
    for pattern, kind in _FOR_PEOPLE.items():
        if pattern.search(text[:_TOP]):
            raise BadFile(
                Message(
                    "This is Muster's %(export)s, which is for people to read and cannot be imported. "
                    "Paste the army's link here, or import its JSON file, which is under Export.",
                    export=kind,
                )
            )


def refuse_other_json(document: Mapping[str, object]) -> None:
    keys = document.keys() - {"format"}
    if document.get("type") == "event":
        raise BadFile(Message("This file holds an event, and no army. Import it under Club."))
    if keys == {"custom"}:
        raise BadFile(Message("This file holds a site's custom entries, and no army. An admin can import it."))
    if keys in ({"armies", "taps"}, {"username", "email", "joined"}):
        raise BadFile(
            Message(
                "This is the record of a battle or an account, from Download everything. "
                "The files to import are in its folders of armies and lists."
            )
        )
