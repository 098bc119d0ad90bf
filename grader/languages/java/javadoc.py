"""What a declaration's Javadoc says. In doubt, the student is taken to have said it."""

import re
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from grader.languages.facts import Doc
from grader.languages.java.syntax import COMMENTS, Text

_TAG = re.compile(r"(?<!\w)@(param|return|author|version|since|see|throws|exception)s?\b")
_FILLER = re.compile(r"[\s*/:,.}-]*")
_BARE_TAG = re.compile(r"@param\s+[\w$]+|@\w+")
_HEADING = re.compile(
    r"(\W|\b(the|all|my|our|private|instance|class|member|variables|fields|attributes|todo)\b)*",
    re.IGNORECASE,
)
_NAME_PART = re.compile(r"[A-Z]?[a-z]{3,}|[A-Z]{3,}")
_APART = 2
"""Blank lines. One between a comment and its field is a common habit."""


def doc_of(
    node: Node, text: Text, params: Sequence[str] = (), tags: Sequence[str] = ()
) -> Doc | None:
    """`params` each need an `@param`. `tags` are the other tags that are due."""
    doc = _doc_text(node, text)
    if not re.search(r"\w", doc):
        return None
    if "@inheritDoc" in doc:
        return Doc()
    _, *parts = _TAG.split(doc)
    written = [(f"@{tag}", body) for tag, body in zip(parts[::2], parts[1::2], strict=True)]
    due = {f"@param {name}": list(_descriptions(name, params, written)) for name in params}
    due |= {tag: [body for one, body in written if one == tag] for tag in tags}
    empty = tuple(tag for tag, said in due.items() if said and all(map(_FILLER.fullmatch, said)))
    return Doc(
        missing_tags=tuple(tag for tag, said in due.items() if not said),
        empty_tags=empty,
        blank=not re.search(r"\w", _BARE_TAG.sub("", doc)),
    )


def field_doc_of(node: Node, text: Text, names: Sequence[str]) -> Doc | None:
    """Words alone cannot show that a comment is not the field's, so its form must show it too."""
    found, doc = doc_of(node, text), _doc_text(node, text)
    if found is None or any(_mentions(doc, name) for name in names):
        return found
    gap = text.data[len(text.data[: node.start_byte].rstrip()) : node.start_byte]
    apart = gap.count(b"\n") > _APART and not any(_inner_comments(node))
    return found._replace(stray=apart or bool(_HEADING.fullmatch(doc)))


def _descriptions(
    name: str, params: Sequence[str], written: Sequence[tuple[str, str]]
) -> Iterator[str]:
    """Beginners put the type first, or several names in one tag."""
    for tag, body in written:
        first_line = body.lstrip(" \t\n*").partition("\n")[0]
        if tag == "@param" and _word(name).search(first_line):
            for one in params:
                body = _word(one).sub("", body, count=1)
            yield body


def _word(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w$]){re.escape(name)}(?![\w$])", re.IGNORECASE)


def _mentions(doc: str, name: str) -> bool:
    """Three letters of a word will do, as `serves` speaks of `isServing`."""
    stems = (part[:3].lower() for part in _NAME_PART.findall(name))
    return bool(_word(name).search(doc)) or any(re.search(rf"(?i)\b{one}", doc) for one in stems)


def _doc_text(node: Node, text: Text) -> str:
    comments = (
        *text.comments_before.get(node.start_byte, ()),
        *map(text.of, _inner_comments(node)),
    )
    return "\n".join(comment for comment in comments if comment.startswith(("/**", "///")))


def _inner_comments(node: Node) -> Iterator[Node]:
    """Those among a declaration's annotations."""
    for child in node.children:
        if child.type == "modifiers":
            yield from (inner for inner in child.children if inner.type in COMMENTS)
        elif child.type in COMMENTS:
            yield child
        else:
            break
