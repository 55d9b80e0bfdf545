"""Battles of random taps. Most fit the battle as it stands, and some are stale or wrong, as two phones make them."""

from random import Random

from armybuilder.battles.loading import side_of
from rules.engine.legions.play.log import ONCE_A_TURN, Log
from rules.engine.legions.play.phases import Phase
from rules.engine.legions.play.state import SIDES, BattleState, other_side
from rules.engine.legions.play.taps import Tap

WRONG = 0.08  # the chance of each kind of mistake


def new_log(stored_sides):
    return Log(BattleState.at_the_start(*map(side_of, stored_sides)))


class Players:
    """Each method that is named in WEIGHTS makes the fields of one kind of tap."""

    WEIGHTS = {
        "wound": 6, "mana": 2, "broken": 2, "use": 2, "stats": 1, "enemy": 2, "correct": 2, "remove": 1,
        "resolve": 16, "terrain": 1, "roll_off": 1, "objective": 4, "quarters": 4, "move_on": 24, "undo": 7,
        "enter_again": 4, "keep": 3,
    }  # fmt: skip

    def __init__(self, stored_sides, seed, two_phones):
        self.random = Random(seed)
        self.log = new_log(stored_sides)
        self.two_phones = two_phones

    def play(self, count):
        joins_at = self.random.randrange(10) if self.two_phones else None
        for number in range(count):
            if number == joins_at:
                self.add(do="join")
            elif number > count * 0.85 and self.now_and_then():
                self.add(do="end")
            else:
                (kind,) = self.random.choices(list(self.WEIGHTS), list(self.WEIGHTS.values()))
                self.add(**getattr(self, kind)())
        return [entry.tap for entry in self.log.entries]

    def add(self, **fields):
        count = len(self.log.entries)
        usual = {
            "id": str(1000 - count),  # an object in a script would sort these, and so lose their order
            "by": self.side() if self.log.has_two_phones else 0,
            "turn": self.log.state.turn,
            "phase": self.log.state.phase,
            "seen": max(0, count - self.one_of(0, 3, 12)),
        }
        if self.now_and_then():
            usual |= {"turn": self.random.randint(0, self.log.state.turn), "phase": self.one_of(*Phase)}
        self.log.add(Tap.model_validate(usual | fields))

    def now_and_then(self):
        return self.random.random() < WRONG

    def one_of(self, *choices):
        return self.random.choice(choices)

    def side(self):
        return self.one_of(*SIDES)

    def key(self):
        pieces = self.log.state.pieces
        in_play = [key for key, piece in pieces.items() if piece.is_in_play]
        return self.one_of("1-77", *pieces) if self.now_and_then() or not in_play else self.one_of(*in_play)

    def piece(self):
        side, unit = self.key().split("-")
        return {"side": int(side), "unit": int(unit)}

    def dice(self, count):
        return [self.random.randint(0, 7) if self.now_and_then() else self.random.randint(1, 6) for _ in range(count)]

    def wound(self):
        return {"do": "wound", **self.piece(), "amount": self.one_of(-999, -2, -1, 0, 1, 1, 2, 3, 6)}

    def mana(self):
        return {"do": "mana", **self.piece(), "amount": self.one_of(-2, 0, 1, 3, 20)}

    def broken(self):
        return {"do": "broken", **self.piece(), "amount": self.one_of(0, 0, 1)}

    def use(self):
        return {"do": "use", **self.piece(), "which": self.random.randrange(4), "amount": self.one_of(0, 1)}

    def stats(self):
        return {"do": "stats", **self.piece(), "stats": {self.one_of("might", "stands"): self.one_of(4, 6)}}

    def typed_in(self):
        figures = [100] if self.now_and_then() else [self.one_of(75, 300), self.one_of(0, 1, 7, 12, 12, 1000)]
        return {"name": self.one_of("", "Ghouls", "Wights"), "figures": figures, "amount": self.one_of(0, 0, 1)}

    def enemy(self):
        return {"do": "enemy", "unit": self.one_of(0, 0, 2, 9, 123_456_789), **self.typed_in()}

    def correct(self):
        return {**self.stats(), **self.typed_in(), "do": "correct"}

    def remove(self):
        return {"do": "remove", **self.piece()}

    def change(self, key):
        change = {"piece": key, "wounds": self.one_of(-1, 0, 0, 1, 2), "broken": self.now_and_then()}
        if self.now_and_then():
            change["mana"] = self.one_of(-1, 2, 9)
        if self.now_and_then():
            change["use"] = self.random.randrange(4)
        return change

    def resolve(self):
        do = self.one_of("fight", "fight", "shoot", "cast", "cast", "dispel", "cancel", "drink", "test")
        pieces = [self.key() for _ in range(self.one_of(1, 2, 2, 3))]
        fields = {"do": do, "pieces": pieces, "changes": [self.change(key) for key in pieces]}
        if do in ("cast", "drink"):
            fields["marker"] = {
                "spell": self.one_of("spirit-3", "air-5"),
                "side": self.side(),
                "piece": self.one_of(None, pieces[-1]),
                "lasts": self.one_of("turn", "lasting", "aura"),
                "die": self.one_of(0, 4),
            }
        if do in ("dispel", "cancel"):
            fields |= {"target": self.one_of("ended", *self.log.state.markers), "failed": self.one_of(False, True)}
        return fields

    def enter_again(self):
        """The last fight, shot or spell, from a phone that has not heard of it."""
        earlier = [entry for entry in self.log.standing if entry.tap.do in ONCE_A_TURN]
        if not earlier or not self.log.has_two_phones:
            return self.resolve()
        tap = earlier[-1].tap
        changes = [self.change(key) for key in tap.pieces]
        moment = {"by": other_side(tap.by), "turn": tap.turn, "seen": self.log.entries.index(earlier[-1])}
        return {"do": tap.do, "pieces": tap.pieces, "changes": changes, **moment}

    def terrain(self):
        features = ({"kind": "farm"}, {"kind": "watercourse", "details": ["river"], "route": [0, 3], "edges": ["top"]})
        sectors = self.random.sample(range(6), self.one_of(0, 1, 6))
        rolled = [{"sector": sector, "features": features[: self.one_of(0, 1, 2)]} for sector in sectors]
        return {"do": "terrain", "terrain": rolled}

    def roll_off(self):
        return {"do": "roll-off", "which": self.random.randrange(4), "figures": self.dice(self.one_of(0, 1, 2, 2))}

    def objective(self):
        return {
            "do": self.one_of("objective", "objective", "claim", "claim", "drop"),
            "unit": self.one_of(30, 2, 1),
            "side": self.side(),
            "amount": self.one_of(0, 1, 1),
            "name": "The ford",
            "figures": [] if self.now_and_then() else [self.one_of(50, 400)],
        }

    def quarters(self):
        do = self.one_of("hold", "hold", "hold", "seal", "seal", "share")
        if do == "hold":
            return {"do": do, "side": self.side(), "which": self.random.randrange(5), "amount": self.one_of(0, 1, 1)}
        return {"do": do, "side": self.side(), "figures": self.random.sample(range(100, 500), 4)}

    def move_on(self):
        battle = self.log.state
        if self.now_and_then():
            do = self.one_of("next", "draw", "roll")
        elif battle.needs_end_roll:
            do = "roll"
        else:
            do = "draw" if battle.phase is Phase.INITIATIVE and self.one_of(True, False) else "next"
        cards = [self.random.randint(1, 8) for _side in SIDES]
        figures = cards + self.dice(2) if cards[0] == cards[1] else cards
        return {"do": do, "figures": figures[:1] if self.now_and_then() else figures, "amount": self.one_of(0, 1, 6, 6)}

    def undo(self):
        entries = self.log.entries[-self.one_of(1, 4, 30) :]
        if not entries or self.now_and_then():
            return {"do": "undo", "target": self.one_of(None, "unknown")}
        tap = self.one_of(*entries).tap
        return {"do": "undo", "target": tap.id, "by": self.side() if self.now_and_then() else tap.by}

    def keep(self):
        disputed = [entry.tap.id for entry in self.log.entries if entry.rival]
        return {"do": "keep", "target": self.one_of("unknown", *disputed, *disputed), "amount": self.one_of(0, 1, 1)}
