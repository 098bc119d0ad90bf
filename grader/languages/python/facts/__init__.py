"""Facts about Python source, from `ast`."""

import ast
import warnings

from grader.languages.facts import Advice, Facts, Unparsed
from grader.languages.python.facts.reader import Reader
from grader.model.outcomes import Location
from grader.model.submission import SourceFile

ADVICE = Advice(
    make_private="Start its name with an underscore.",
    add_doc='Start its body with a """docstring""".',
)


def read(source: SourceFile) -> Facts | Unparsed:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            module = ast.parse(source.text)
    except (SyntaxError, ValueError) as error:
        return Unparsed(Location(source.name, getattr(error, "lineno", None)))
    return Reader(source).read(module)
