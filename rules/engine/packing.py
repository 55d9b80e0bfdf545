"""Exact subset sums over categories.

A set of sums is one integer, whose bit n says that n can be made. Shifting it left adds an amount to every sum at once,
which is what lets an army of tens of thousands of points be searched while a player waits.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

Slots = Sequence[Collection[int]]  # each gives one of its amounts, or nothing
Chooser = Callable[[int, int, list[int]], int]  # from a slot, what is left, and the amounts that would work (0: none)

_ONLY_ZERO = 1  # the set of sums that no slots at all can make


class Bounds(NamedTuple):
    """The least and the most that one category's sum can be."""

    low: int
    high: int


class Packing:
    """Every total up to `most` that the slots can make while each category's sum stays within its bounds."""

    def __init__(self, slots: Mapping[str, Slots], bounds: Mapping[str, Bounds], most: int) -> None:
        self._slots = slots
        self._most = most
        self._sums: dict[str, int] = {}
        self._sums_from_slot: dict[str, list[bytes]] = {}
        self._earlier_totals: dict[str, int] = {}  # what the categories before this one can make, mirrored
        self._totals = _ONLY_ZERO

        for category, (low, high) in bounds.items():
            sums_from_slot = _sums_from_each_slot(slots[category], min(high, most))
            sums = _at_least(int.from_bytes(sums_from_slot[0], "little"), low)
            self._sums_from_slot[category] = sums_from_slot
            self._sums[category] = sums
            self._earlier_totals[category] = _mirrored(self._totals, most)
            self._totals = _each_plus_each(self._totals, sums) & _up_to(most)

    @property
    def best_total(self) -> int | None:
        """The highest, or None if the bounds cannot all be met."""
        return self._totals.bit_length() - 1 if self._totals else None

    def totals(self, highest_first: bool = True) -> Iterator[int]:
        bits = _bits(self._totals)
        order = reversed(range(len(bits))) if highest_first else range(len(bits))
        return (total for total in order if bits[total] == "1")

    def split(self, total: int, aims: Mapping[str, int]) -> dict[str, int]:
        """Shares one of the totals out, each category as near its aim as the rest allow."""
        shares = {}
        left = total
        for category in reversed(self._sums):
            # Bit n of this says that the earlier categories can make `left - n`.
            leaves_a_total = self._earlier_totals[category] >> (self._most - left)
            aim = min(max(0, aims.get(category, 0)), left)
            shares[category] = _nearest(self._sums[category] & leaves_a_total, aim)
            left -= shares[category]
        return shares

    def fill(self, category: str, share: int, choose: Chooser) -> Iterator[tuple[int, int]]:
        """The slots and amounts that make one of a category's sums. No choice can lead to a dead end."""
        left = share
        for slot, amounts in enumerate(self._slots[category]):
            if not left:
                return
            later_sums = self._sums_from_slot[category][slot + 1]
            possible = [amount for amount in (0, *amounts) if amount <= left and _holds(later_sums, left - amount)]
            chosen = choose(slot, left, possible)
            if chosen:
                left -= chosen
                yield slot, chosen


def _sums_from_each_slot(slots: Slots, high: int) -> list[bytes]:
    """For each slot, the sums that it and those after it can make. A last set stands for no slots.

    They are bytes because reading one bit of a large integer copies it.
    """
    size = high // 8 + 1
    within_bounds = _up_to(high)
    sums = _ONLY_ZERO
    last_to_first = [sums.to_bytes(size, "little")]
    for amounts in reversed(slots):
        without_this_slot = sums
        for amount in amounts:
            if amount <= high:
                sums |= without_this_slot << amount
        sums &= within_bounds
        last_to_first.append(sums.to_bytes(size, "little"))
    return last_to_first[::-1]


def _holds(sums: bytes, amount: int) -> int:
    return sums[amount // 8] >> (amount % 8) & 1


def _bits(sums: int) -> str:
    """A "1" or a "0" for each amount, from zero up."""
    return f"{sums:b}"[::-1]


def _up_to(most: int) -> int:
    """The set of every amount from zero to `most`."""
    return (2 << most) - 1


def _at_least(sums: int, low: int) -> int:
    return sums >> low << low


def _mirrored(sums: int, most: int) -> int:
    """The set of `most` less each sum."""
    return int(_bits(sums).ljust(most + 1, "0"), 2)


def _nearest(sums: int, aim: int) -> int:
    """The sum that is nearest the aim, or of two the lower."""
    candidates = []
    below = sums & _up_to(aim)
    if below:
        candidates.append(below.bit_length() - 1)
    above = sums >> aim
    if above:
        lowest_bit = above & -above
        candidates.append(aim + lowest_bit.bit_length() - 1)
    return min(candidates, key=lambda amount: abs(amount - aim))


def _each_plus_each(first: int, second: int) -> int:
    """The set of each sum of `first` plus each of `second`, which is taken a run of evenly spaced sums at a time."""
    # Stands come in fours and sixes, so the longest runs may be of every second or every fourth amount.
    stride = min((1, 2, 4), key=lambda step: _count_runs(second, step))
    by_length = {1: first}

    def plus_a_run(length: int) -> int:
        """`first` plus each amount of a run that starts at zero."""
        if length not in by_length:
            half = plus_a_run((length + 1) // 2)
            by_length[length] = half | half << (length // 2 * stride)
        return by_length[length]

    bits = _bits(second)
    sums = 0
    for offset in range(stride):
        start = offset
        for run in bits[offset::stride].split("0"):
            if run:
                sums |= plus_a_run(len(run)) << start
            start += (len(run) + 1) * stride
    return sums


def _count_runs(sums: int, stride: int) -> int:
    first_of_each_run = sums & ~(sums << stride)
    return first_of_each_run.bit_count()
