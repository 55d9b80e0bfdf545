"""How many units use an entry. The app that stores units plugs its counter in, so that imports run one way."""

from collections.abc import Callable, Collection

MOST_COUNTED = 1_000  # counting stops here, so that the admin stays quick on a large site

# Each takes a group and some of its keys, as `units_using` does. A set, since Django can ready an app twice.
counters: set[Callable[[str, Collection[str]], int]] = set()


def units_using(group: str, *keys: str) -> int:
    """`group` is the attribute of the catalogue that holds the keys, such as "races" or "grades"."""
    return sum(count(group, keys) for count in counters)
