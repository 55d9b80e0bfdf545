"""Crowds and crashes against a real server on loopback. Exits 1 if a write is refused, lost or applied twice.

.venv/bin/python -m scripts.faults [--seconds 60] [--kills 20] [--sqlite-only]
"""

import argparse
import sys
import tempfile
from collections import Counter

from scripts.faults.runs import crashes, crowd
from scripts.faults.writer import Writer
from scripts.postgres import throwaway_postgres


def report(title: str, writers: list[Writer]) -> bool:
    """Prints a line for each kind of write, and returns whether all is well."""
    print(f"  {len(writers)} players, {title}")
    for kind in dict.fromkeys(writer.kind for writer in writers):
        print(f"    {kind}: {_figures([writer for writer in writers if writer.kind == kind])}", flush=True)
    return not any(writer.other_statuses or writer.lost or writer.extra for writer in writers)


def _figures(writers: list[Writer]) -> str:
    other_statuses = sum((writer.other_statuses for writer in writers), Counter[int]())
    figures = {
        "acknowledged": sum(writer.acknowledged for writer in writers),
        "sent again": sum(writer.sent_again for writer in writers),
        "found stored but unanswered": sum(writer.stored_unanswered for writer in writers),
        "other statuses": dict(other_statuses) or 0,
        "lost": sum(writer.lost.total() for writer in writers),
        "extra": sum(writer.extra.total() for writer in writers),
    }
    return ", ".join(f"{figure} {name}" for name, figure in figures.items())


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
            under_a_crowd = report(
                f"for {options.seconds:g} s on {processes} process(es)", crowd(settings, processes, options.seconds)
            )
            through_crashes = report(f"killed {options.kills} times", crashes(settings, options.kills))
        return under_a_crowd and through_crashes

    passed = [holds_up("SQLite", database_url="", processes=1)]
    if not options.sqlite_only:
        with throwaway_postgres() as url:
            passed.append(holds_up("PostgreSQL", database_url=url, processes=2))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
