"""Facts about Java source, from tree-sitter. They need no JDK."""

import tree_sitter_java
from tree_sitter import Language, Node, Parser

from grader.languages.facts import Advice, Facts, Unparsed
from grader.languages.java.facts.reader import Reader
from grader.languages.java.facts.text import Text
from grader.model.outcomes import Location
from grader.model.submission import SourceFile

ADVICE = Advice(
    make_private="Declare it `private`.",
    add_doc="Put one above it, between /** and */.",
)

_JAVA = Language(tree_sitter_java.language())


def read(source: SourceFile) -> Facts | Unparsed:
    text = Text(source)
    tree = Parser(_JAVA).parse(text.data)
    if tree.root_node.has_error:
        return Unparsed(Location(source.name, text.line_at(_error(tree.root_node).start_byte)))
    return Reader(text).read(tree.root_node)


def _error(node: Node) -> Node:
    while inner := next((child for child in node.children if child.has_error), None):
        node = inner
    return node
