"""`--min-score`: whether a report is good enough for a job to be green."""

import math
from dataclasses import dataclass
from decimal import Decimal
from typing import Self

from grader.model.errors import GraderError
from grader.model.report import Report, format_points
from grader.render.wording import checkable


@dataclass(frozen=True)
class Threshold:
    percent: Decimal | None = None
    """Of the points that are not pending. With None, no check may fail."""

    @classmethod
    def of(cls, percent: float | None) -> Self:
        if percent is not None and not 0 <= percent <= 100:
            raise GraderError(f"--min-score is a percentage from 0 to 100, not {percent}.")
        return cls(None if percent is None else Decimal(str(percent)))

    def exit_status(self, report: Report) -> int:
        """No threshold excuses a grader's error, or a submission that could not be graded."""
        if self.percent is None or report.exit_status == 2 or report.subject.refused:
            return report.exit_status
        return int(report.score * 100 < self.percent * checkable(report))

    def verdict(self, report: Report) -> str:
        """A sentence, where the threshold is what decides."""
        undecided = report.exit_status == 2 or report.subject.refused or not checkable(report)
        if self.percent is None or undecided:
            return ""
        reached = Decimal(math.floor(report.score * 1000 / checkable(report))) / 10
        relation = "is below" if self.exit_status(report) else "meets"
        return (
            f"{format_points(reached)}% of the points checked {relation} "
            f"the minimum of {format_points(self.percent)}%."
        )
