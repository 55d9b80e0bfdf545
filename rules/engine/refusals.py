"""Why something that a player typed was refused, in whole sentences. A file's faults are worded in documents.py."""

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules.engine.documents import NOT_TEXT, InvalidValue
from rules.engine.messages import Message, Text, plural
from rules.engine.text import quoted


def first_refusal(invalid: ValidationError) -> Text:
    return refusal(invalid.errors()[0])


def refusal(error: ErrorDetails) -> Text:
    """It names no field, since it is shown beside the box or after the box's label."""
    limits = error.get("ctx", {})
    match error["type"]:
        case "int_type" if isinstance(error["input"], str):
            return Message("%(text)s is not a whole number.", text=quoted(error["input"]))
        case "int_type":
            return Message("Type a whole number.")
        case "greater_than_equal":
            return Message("That is too low. The least is %(least)s.", least=limits["ge"])
        case "less_than_equal":
            return Message("That is too high. The most is %(most)s.", most=limits["le"])
        case "string_too_long":
            return plural(
                "That is too long. It can have at most %(count)s character.",
                "That is too long. It can have at most %(count)s characters.",
                limits["max_length"],
            )
        case "too_long":
            return Message("There is no room for more. The most is %(most)s.", most=limits["max_length"])
        case "too_short":
            return plural("At least %(count)s has to stay.", "At least %(count)s have to stay.", limits["min_length"])
        case "string_unicode":
            return NOT_TEXT
        case "value_error" if isinstance(limits["error"], InvalidValue):
            return limits["error"].sentence
    return Message("Muster cannot take that here.")
