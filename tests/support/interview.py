"""A stand-in kind of check, which a person marks."""

from dataclasses import dataclass

from grader.kinds import CheckForm, Kind
from grader.model.outcomes import needs_review


@dataclass(frozen=True, kw_only=True)
class InterviewForm(CheckForm):
    ask: str

    def prepare(self, context):
        return self

    def run(self, check, workspace):
        return needs_review(check, self.ask)


INTERVIEW = Kind("interview", "ask", f"{__name__}:InterviewForm", automatic=False, manual=True)
