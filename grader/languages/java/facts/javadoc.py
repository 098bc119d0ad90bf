"""Finds a declaration's doc comment, and the tags that it lacks."""

import re
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from grader.languages.facts import Doc
from grader.languages.java.facts.text import COMMENTS, Text


def doc_of(
    node: Node, text: Text, params: Sequence[str] = (), tags: Sequence[str] = ()
) -> Doc | None:
    """`params` each need an `@param`. `tags` are the other tags that are due."""
    comments = (
        *text.comments_before.get(node.start_byte, ()),
        *map(text.of, _inner_comments(node)),
    )
    doc = "\n".join(comment for comment in comments if comment.startswith(("/**", "///")))
    if not re.search(r"\w", doc):
        return None
    if "@inheritDoc" in doc:
        return Doc()
    # Beginners put the type first, or several names in one tag.
    described = re.findall(r"[\w$]+", " ".join(re.findall(r"@param\b[\s*]*([^@\n]*)", doc)).lower())
    missing = [f"@param {name}" for name in params if name.lower() not in described]
    return Doc((*missing, *(tag for tag in tags if tag not in doc)))


def _inner_comments(node: Node) -> Iterator[Node]:
    """Those among a declaration's annotations."""
    for child in node.children:
        if child.type == "modifiers":
            yield from (inner for inner in child.children if inner.type in COMMENTS)
        elif child.type in COMMENTS:
            yield child
        else:
            break
