"""Reports built by hand, for testing the renderers on what no sample would produce."""

from dataclasses import replace
from decimal import Decimal

from grader.model.marks import NO_MARKS
from grader.model.outcomes import (
    Check,
    Fault,
    Finding,
    Level,
    Location,
    Outcome,
    Outcomes,
    Picture,
    Status,
    Subject,
)
from grader.model.submission import Commit, SourceFile
from grader.scoring import score

SOURCE = '''\
class Counter:
    """Counts up."""

    def add(self, n):
        return n + 2  # one too many
'''
SUBJECT = Subject(
    assignment="counter",
    title="Counter",
    suite_sha256="a" * 64,
    grader_version="0.1.0",
    submission_id="student",
    submission_sha256="b" * 64,
    language="python",
    isolation="confined",
    sources=(SourceFile("counter.py", SOURCE),),
    commit=None,
    refused=False,
)
FAULT = Fault(
    id="too-many",
    summary="Adding counts once",
    detail="expected 2, got 3",
    transcript=("counter = Counter()", "counter.add(1)"),
    reproduce="from counter import Counter\nprint(Counter().add(1))\n",
    expected="2",
    actual="3",
)
NASTY = (
    "</pre><script>document.title = 'run'</script><img src=x onerror=\"document.title = 'run'\">"
    "\x1b[2J\x9b\x00\x07\r\ud800\uffff\u202e]]>&amp;\n  ::error::fake\n##[error]fake ```"
)


def outcome(name, status, points="1", *, level="L1", hint="", hidden=False, **fields):
    check = Check(
        name=name,
        kind="calls",
        level=level,
        about=f"About {name}",
        points=Decimal(points),
        hint=hint,
        hidden=hidden,
    )
    status = Status(status)
    if status.lost:
        fields.setdefault("message", fields.setdefault("fault", FAULT).detail)
    return Outcome(check, status, check.points if status is Status.PASSED else Decimal(0), **fields)


def report(*checks, marks=NO_MARKS, notices=(), **subject):
    names = dict.fromkeys(each.check.level for each in checks)
    outcomes = Outcomes(
        subject=replace(SUBJECT, **subject),
        levels=tuple(Level(name, f"Title of {name}") for name in names),
        checks=checks,
        notices=notices,
    )
    return score(outcomes, marks)


def every_status():
    return report(
        outcome("passes", "passed", "5"),
        outcome("fails", "failed", "2.5", hint="Count again."),
        outcome("waits", "blocked", "0.1", blocked_by="fails"),
        outcome("secret", "not-run", "3", level="L2", hidden=True),
        outcome("breaks", "error", "4", level="L2", message="Install a JDK."),
        outcome("design", "needs-review", "6", level="review", message="Is it simple?"),
    )


def filled_with(text, checks=2, findings=1):
    """A report with the text wherever a submission has a say."""
    name = text[:200]
    place = Location(name, 1)
    picture = Picture(text, f'<svg xmlns="http://www.w3.org/2000/svg">{text}</svg>')
    fault = replace(
        FAULT,
        summary=text,
        detail=text,
        location=place,
        transcript=(text,) * findings,
        reproduce=text,
        actual=text,
        printed=text,
        pictures=(picture, picture),
    )
    found = tuple(Finding(text, Location(name, n + 1), id=str(n)) for n in range(findings))
    return report(
        *(
            outcome(f"check{n}", "failed", fault=replace(fault, id=str(n)), findings=found)
            for n in range(checks)
        ),
        notices=(text,) * findings,
        submission_id=name,
        sources=(SourceFile(name, text), SourceFile("other.py", f"{text}\n" * findings)),
        commit=Commit("c" * 40, "2026-03-01T12:00:00+01:00", text),
    )
