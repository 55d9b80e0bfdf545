"""Crowds and crashes against a real server on loopback. Exits 1 on any 5xx or lost edit.

.venv/bin/python -m scripts.faults [--seconds 60] [--kills 20] [--sqlite-only]
"""

import argparse
import http.client
import json
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from random import Random

from scripts.harness import Player, Tab, serving
from scripts.postgres import throwaway_postgres

PLAYERS = 50


class Editor:
    """Each edit writes its own number into one unit's notes, and is refused unless they hold the number before."""

    army: str

    def __init__(self, port: int, shared_with: "Editor | None" = None) -> None:
        self.player = Player(port)
        self.statuses = Counter[int]()
        if shared_with:
            self.player.cookies = dict(shared_with.player.cookies)
            self.army = shared_with.army
        else:
            self.army = self.player.import_army({"units": [{"race": "Dwarf"}] * 12})
        self.place = 1 if shared_with else 0
        self.tab = Tab(self.player, self.player.units_of(self.army)[self.place])
        self.acknowledged = self.sent = 0

    def edit_until(self, deadline: float) -> None:
        """An edit that had no answer is sent again with its id, as the outbox would."""
        while time.monotonic() < deadline:
            self.sent = self.acknowledged + 1
            command_id = f"{self.place}x{self.sent}"
            reply = self.tab.send(id=command_id, field="notes", text=self.sent, was=self.acknowledged or "")
            self.statuses[reply.status] += 1
            if reply.status == 200:
                self.acknowledged = self.sent

    def is_whole(self) -> bool:
        """The army opens and holds the last acknowledged edit, or the one sent after it."""
        unit = json.loads(self.player.export(self.army))["units"][self.place]
        opens = self.player.ask(self.tab.unit).status == 200
        return opens and self.acknowledged <= int(unit.get("notes", 0)) <= self.sent


def statuses_of(editors: list[Editor]) -> Counter[int]:
    return sum((editor.statuses for editor in editors), Counter[int]())


def crowd(settings: dict[str, str], processes: int, seconds: float) -> bool:
    """Two players share each army. They edit with no pause."""
    with ExitStack() as stack:
        ports = [stack.enter_context(serving(settings)).port for _ in range(processes)]
        editors = [Editor(ports[0]) for _ in range(PLAYERS // 2)]
        editors += [Editor(ports[-1], partner) for partner in list(editors)]
        deadline = time.monotonic() + seconds
        with ThreadPoolExecutor(PLAYERS) as pool:
            list(pool.map(lambda editor: editor.edit_until(deadline), editors))
        lost = sum(not editor.is_whole() for editor in editors)
    statuses = statuses_of(editors)
    print(f"  {PLAYERS} players for {seconds:g} s on {processes} process(es): replies {dict(statuses)}, {lost} lost")
    return set(statuses) == {200} and not lost


def crashes(settings: dict[str, str], kills: int) -> bool:
    """The server is killed at a random moment while eight players edit, and started again."""
    dice = Random(0)
    editors: list[Editor] = []
    lost = 0

    def edit(editor: Editor) -> None:
        with suppress(OSError, http.client.HTTPException):
            editor.edit_until(time.monotonic() + 10)

    for life in range(kills + 1):
        with serving(settings) as server, ThreadPoolExecutor(8) as pool:
            editors = editors or [Editor(server.port) for _ in range(8)]
            for editor in editors:
                editor.player.connect(server.port)
            lost += sum(not editor.is_whole() for editor in editors)
            if life < kills:
                running = pool.map(edit, editors)
                time.sleep(dice.uniform(0.2, 0.8))
                server.process.kill()
                list(running)
    statuses = statuses_of(editors)
    print(f"  killed {kills} times in mid-edit: replies {dict(statuses)}, {lost} lost")
    return set(statuses) == {200} and not lost


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--sqlite-only", action="store_true")
    options = parser.parse_args()

    def holds_up(name: str, database_url: str, processes: int) -> bool:
        print(name, flush=True)
        with tempfile.TemporaryDirectory() as folder:
            settings = {"MUSTER_DATA_DIR": folder, "DATABASE_URL": database_url}
            under_a_crowd = crowd(settings, processes, options.seconds)
            through_crashes = crashes(settings, options.kills)
        return under_a_crowd and through_crashes

    passed = [holds_up("SQLite", database_url="", processes=1)]
    if not options.sqlite_only:
        with throwaway_postgres() as url:
            passed.append(holds_up("PostgreSQL", database_url=url, processes=2))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
