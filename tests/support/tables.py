"""A stand-in language, whose files list what each call returns: `double(2) = 4`."""

import json
import re

from grader.languages.base import Found, Language, Snippet, Toolchain
from grader.model.calls import Trace


class Tables(Language):
    name = "tables"
    title = "Tables"
    suffix = ".table"
    comment = r";[^\n]*"
    string = r'"[^"\n]*"?'
    definition = r"(\w+)\("
    requirements = ("tables-runtime>=1",)

    def build(self, assignment, submission):
        text = "\n".join(source.text for source in submission.sources)
        return Table(dict(re.findall(r"(.+) = (.+)", text)))

    def toolchain(self, settings):
        return Toolchain(
            description="For Tables, a pencil.",
            github_steps="- run: sharpen pencil\n",
            debian_package="pencil",
            gradescope_setup="install_packages pencil\n",
        )


class Table:
    failure = None
    slips = notices = ()
    literal = staticmethod(json.dumps)

    def __init__(self, rows):
        self.rows = rows

    def find(self, owner, member=None):
        return Found(member or owner)

    def run(self, script):
        return [
            Trace([json.loads(self.rows[written(call)]) for call in calls])
            for calls in script.scenarios
        ]

    def snippet(self, calls, threw=()):
        lines = tuple(map(written, calls))
        return Snippet(lines, "\n".join(lines))

    def probe(self):
        return None

    def close(self):
        pass


def written(call):
    return f"{call.member}({', '.join(map(json.dumps, call.args))})"


TABLES = Tables()
