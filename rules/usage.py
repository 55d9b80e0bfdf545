"""How many units use each entry. The app that stores units plugs its counter in, so that imports run one way."""

from collections import Counter
from collections.abc import Callable

counters: list[Callable[[str], dict[str, int]]] = []


def units_using(group: str) -> Counter[str]:
    """By key, for one attribute of the Catalogue, such as "races" or "grades"."""
    return sum((Counter(count(group)) for count in counters), Counter())
