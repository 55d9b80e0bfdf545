"""The checks of scripts/faults can fail. Its servers here are lists."""

from random import Random

from scripts.faults.writer import Marks, Writer
from scripts.harness import Reply


class ListWriter(Writer):
    success = 204

    def __init__(self, store):
        super().__init__(player=None)
        self.store = store
        self.rows = []

    def send(self, number):
        self.store(self.rows, number)
        return Reply(204, None, b"")

    def expected(self, writes):
        return Marks(range(1, writes + 1))

    def stored(self):
        return Marks(self.rows)


def once(rows, number):
    if number not in rows:
        rows.append(number)


def checked_after_twenty_writes(store):
    writer = ListWriter(store)
    dice = Random(1)
    while writer.acknowledged < 20:
        writer.write(dice)
    writer.check()
    return writer


def test_a_sound_server_passes():
    writer = checked_after_twenty_writes(once)

    assert not writer.lost
    assert not writer.extra


def test_each_write_that_is_applied_again_is_found():
    writer = checked_after_twenty_writes(list.append)

    assert writer.sent_again > 0
    assert writer.extra.total() == writer.sent_again


def test_a_write_that_was_acknowledged_and_not_stored_is_found():
    writer = checked_after_twenty_writes(lambda rows, number: number == 7 or once(rows, number))

    assert list(writer.lost) == [7]
