"""A change in words, for a submission's history and for a TA who is about to replace it."""

from collections.abc import Mapping

from grader.classroom.journal import Change, Reusable, Reuse, SecondLook
from grader.model.marks import Comment, Dismissal, Mark, Penalty
from grader.model.report import format_points
from grader.render.wording import signed

_TAKEN_BACK = {
    "score": "took back the score of {}",
    "dismissal": "restored a finding of {}",
    "penalty": "took back the penalty",
    "reusable": "deleted a comment from the bank",
    "look": "took back that the marks still stand",
}


def describe(change: Change, bank: Mapping[str, Change]) -> str:
    """The sentence goes after the author's name."""
    match change.value:
        case Mark(check=check, score=score, reason=reason):
            return f"gave {format_points(score)} for {check}" + (f": {reason}" if reason else "")
        case Dismissal(check=check, reason=reason):
            return f"overruled a finding of {check}: {reason}"
        case Penalty(percent=percent, reason=reason):
            return f"took off {format_points(percent)}%: {reason}"
        case Comment() as comment:
            return f"commented{_line(comment)}: {_words(comment)}"
        case Reusable() as comment:
            return f"put in the bank: {_words(comment)}"
        case Reuse() as reuse:
            source = bank[reuse.source].value
            words = _words(source) if isinstance(source, Reusable) else "(since deleted)"
            return f"commented from the bank{_line(reuse)}: {words}"
        case SecondLook():
            return "confirmed the marks for the new files"
        case None:
            kind, name, *_ = change.key.split(":")
            return _TAKEN_BACK.get(kind, "took back a comment").format(name)


def _line(comment: Comment | Reuse) -> str:
    return f" on line {comment.line}" if comment.line else ""


def _words(comment: Comment | Reusable) -> str:
    return f"{comment.text} ({signed(comment.points)})" if comment.points else comment.text
