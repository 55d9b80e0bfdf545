"""A player who sends numbered writes as the outbox does, and knows what they should have left behind."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable
from random import Random

from scripts.harness import Player, Reply

SHARE_OF_REPLIES_DROPPED = 0.2  # since few kills fall between a write and its reply
MOST_ERRORS = 10

Marks = Counter[Hashable]  # the traces that writes leave, such as a tap's id or a unit with certain notes


class Writer(ABC):
    kind: str  # its line in the report
    success: int  # the status that acknowledges a write
    most_writes = 600  # so that no army, battle or record of an event fills up

    def __init__(self, player: Player) -> None:
        self.player = player
        self.acknowledged = 0
        self.is_waiting = False  # for the reply to the write after those
        self.sent_again = 0
        self.stored_unanswered = 0  # how often a check found that write in place
        self.other_statuses = Counter[int]()
        self.lost = Marks()
        self.extra = Marks()

    @abstractmethod
    def send(self, number: int) -> Reply:
        """They count from 1. One number is always the same request, with the same id."""

    @abstractmethod
    def expected(self, writes: int) -> Marks:
        """What that many writes leave, if each is applied once."""

    @abstractmethod
    def stored(self) -> Marks:
        """What the server says that it has."""

    @property
    def can_go_on(self) -> bool:
        """After a server's error the write is sent again, and a refusal is final. Either fails the run."""
        has_given_up = self.other_statuses.total() >= MOST_ERRORS or any(status < 500 for status in self.other_statuses)
        return self.acknowledged < self.most_writes and not has_given_up

    def write(self, dice: Random | None = None) -> None:
        """Sends the first write that has had no answer. The `dice` drop some replies, as a bad signal would."""
        self.sent_again += self.is_waiting
        self.is_waiting = True
        status = self.send(self.acknowledged + 1).status
        if status != self.success:
            self.other_statuses[status] += 1
        elif dice is None or dice.random() >= SHARE_OF_REPLIES_DROPPED:
            self.acknowledged += 1
            self.is_waiting = False

    def check(self) -> None:
        """A write that had no answer can be there or not, but never in part."""
        stored = self.stored()
        if self.is_waiting and stored == self.expected(self.acknowledged + 1):
            self.stored_unanswered += 1
            return
        expected = self.expected(self.acknowledged)
        self.lost |= expected - stored
        self.extra |= stored - expected
