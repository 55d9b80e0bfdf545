"""How many units use an entry. The app that stores units plugs its counter in, so that imports run one way."""

from collections.abc import Callable, Collection

MOST_COUNTED = 1_000  # counting stops here, so that the admin stays quick on a large site

counters: list[Callable[[str, Collection[str]], int]] = []


def units_using(group: str, *keys: str) -> int:
    """`group` is the attribute of the catalogue that holds the keys, such as "races" or "grades"."""
    return sum(count(group, keys) for count in counters)


def shown(count: int) -> str:
    return f"{count:,}" if count < MOST_COUNTED else f"{MOST_COUNTED:,}+"
