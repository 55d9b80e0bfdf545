"""Exact subset sums over categories. A set of sums is one integer, whose bit n says that n can be made."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

Slots = Sequence[Collection[int]]  # each gives one of its amounts, or nothing
Chooser = Callable[[int, int, list[int]], int]  # from a slot, what is left, and the amounts that would work (0: none)


class Packing:
    """Every total that the slots can make while each category's sum stays within its range."""

    def __init__(self, slots: Mapping[str, Slots], ranges: Mapping[str, tuple[int, int]], most: int) -> None:
        self._slots, self._most = slots, most
        self._from_slot: dict[str, list[bytes]] = {}  # for each slot, the sums of it and those after it
        self._sums: dict[str, int] = {}
        self._others: dict[str, int] = {}  # the sums of the categories before this one, mirrored
        totals = 1
        for category, (low, high) in ranges.items():
            high = min(high, most)
            sums = self._add_up(category, high) >> low << low
            self._sums[category], self._others[category] = sums, int(f"{totals:0{most + 1}b}"[::-1], 2)
            totals = _each_plus_each(totals, sums) & _up_to(most)
        self._totals = totals

    def _add_up(self, category: str, high: int) -> int:
        size, sums, keep = high // 8 + 1, 1, _up_to(high)
        tables = [sums.to_bytes(size, "little")]
        for amounts in reversed(self._slots[category]):
            before = sums
            for amount in amounts:
                if amount <= high:
                    sums |= before << amount
            sums &= keep
            tables.append(sums.to_bytes(size, "little"))
        self._from_slot[category] = tables[::-1]
        return sums

    def totals(self, highest_first: bool = True) -> Iterator[int]:
        bits = f"{self._totals:b}"[::-1]
        order = range(len(bits))
        return (total for total in (reversed(order) if highest_first else order) if bits[total] == "1")

    def split(self, total: int, aims: Mapping[str, int]) -> dict[str, int]:
        """Shares one of the totals out, each category as near its aim as the rest allow."""
        shares = {}
        for category in reversed(self._sums):
            possible = self._sums[category] & (self._others[category] >> (self._most - total))
            shares[category] = _nearest(possible, min(max(0, aims.get(category, 0)), total))
            total -= shares[category]
        return shares

    def fill(self, category: str, left: int, choose: Chooser) -> Iterator[tuple[int, int]]:
        """The slots and amounts that make one of a category's sums. No choice can lead to a dead end."""
        for slot, amounts in enumerate(self._slots[category]):
            if not left:
                return
            rest = self._from_slot[category][slot + 1]
            possible = [n for n in (0, *amounts) if n <= left and rest[(left - n) >> 3] >> ((left - n) & 7) & 1]
            if amount := choose(slot, left, possible):
                left -= amount
                yield slot, amount


def _up_to(most: int) -> int:
    return (2 << most) - 1


def _nearest(sums: int, aim: int) -> int:
    below, above = sums & _up_to(aim), sums >> aim
    found = [below.bit_length() - 1] * bool(below) + [aim + (above & -above).bit_length() - 1] * bool(above)
    return min(found, key=lambda amount: abs(amount - aim))


def _each_plus_each(first: int, second: int) -> int:
    """Takes `second` a run at a time. Stands come in fours and sixes, so its runs may be of even sums alone."""
    stride = min((1, 2, 4), key=lambda step: (second & ~(second << step)).bit_count())
    bits, sums = f"{second:b}"[::-1], 0
    spread = {1: first}

    def spread_over(length: int) -> int:
        if length not in spread:
            half = spread_over((length + 1) // 2)
            spread[length] = half | half << (length // 2 * stride)
        return spread[length]

    for offset in range(stride):
        start = offset
        for run in bits[offset::stride].split("0"):
            if run:
                sums |= spread_over(len(run)) << start
            start += (len(run) + 1) * stride
    return sums
