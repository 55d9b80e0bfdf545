"""An integer program, and the one place that calls HiGHS."""

from collections.abc import Mapping, Sequence
from math import inf
from time import monotonic
from typing import NamedTuple

TIME_LIMIT = 4.0  # seconds, for all the programs of one request
LEAST_TIME = 0.25  # seconds, which each program gets even after that

Terms = Mapping[int, float]  # a factor for each column that has one

_OPTIONS: dict[str, bool | int | str] = {
    "output_flag": False,
    "threads": 1,  # the server's other requests need the other cores
    # These pay only on large programs. Without them a starter book took a quarter to three quarters as long.
    "presolve": "off",
    "mip_allow_restart": False,
    "mip_heuristic_run_feasibility_jump": False,
}


class Row(NamedTuple):
    """A sum of columns, and its bounds."""

    terms: Terms
    least: float = -inf
    most: float = inf


class Tolerance(NamedTuple):
    """A solution will do once it is proved to be within either of these of the least cost."""

    cost: float = 0.5
    share: float = 0.0


EXACT = Tolerance()


class Solver:
    """Its programs share one time limit."""

    def __init__(self) -> None:
        self.time_left = TIME_LIMIT
        self.stopped_early = False

    def minimise(
        self, costs: Terms, highest: Sequence[int], rows: Sequence[Row], tolerance: Tolerance = EXACT
    ) -> list[int] | None:
        """A whole number for each column, from zero to its `highest`. None if there is none, or none was found."""
        import highspy

        highs = highspy.Highs()  # type: ignore[no-untyped-call]
        for name, value in _OPTIONS.items():
            highs.setOptionValue(name, value)
        highs.setOptionValue("time_limit", max(self.time_left, LEAST_TIME))
        highs.setOptionValue("mip_abs_gap", tolerance.cost)
        highs.setOptionValue("mip_rel_gap", tolerance.share)
        for column, most in enumerate(highest):
            highs.addCol(costs.get(column, 0.0), 0, most, 0, [], [])
            highs.changeColIntegrality(column, highspy.HighsVarType.kInteger)
        for row in rows:
            highs.addRow(row.least, row.most, len(row.terms), list(row.terms), list(row.terms.values()))

        began = monotonic()
        highs.run()
        self.time_left -= monotonic() - began
        if highs.getModelStatus() == highspy.HighsModelStatus.kTimeLimit:
            self.stopped_early = True
        if highs.getInfo().primal_solution_status != highspy.SolutionStatus.kSolutionStatusFeasible:
            return None
        return [round(value) for value in highs.getSolution().col_value]
