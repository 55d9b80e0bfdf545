"""Says where in the rulebook something is."""

from rules.engine.messages import Message


def page(number: int) -> Message:
    return Message("p. %(page)s", page=number)


def two_pages(first: int, second: int) -> Message:
    return Message("pp. %(first)s, %(second)s", first=first, second=second)


def page_range(first: int, last: int) -> Message:
    return Message("pp. %(first)s to %(last)s", first=first, last=last)
