"""What is wrong, for each rule. A check's own sentence says the opposite: what is right."""

from grader.model.outcomes import Finding

HEADINGS = {
    "ban": "The code has {subject} where that is not allowed",
    "require": "The code lacks {subject} where that is asked for",
    "no-outside-libraries": "The code uses an outside library",
    "no-extra-classes": "There is a class that was not asked for",
    "no-extra-files": "There is a file that was not asked for",
    "private-fields": "A field is not private",
    "accessors-assign-nothing": "An accessor changes a field",
    "doc-comments": "A doc comment is missing",
    "doc-tags": "A doc comment is incomplete",
    "indentation": "The indentation is uneven",
    "comment-placement": "A comment is out of place",
    "unread-fields": "A field is never read",
    "one-method-fields": "A field is used by one method only",
    "duplicated-blocks": "A block of code is repeated",
    "one-letter-names": "A name has only one letter",
}


def heading(finding: Finding) -> str:
    """A finding's id starts with its rule, and ends with its subject and a count."""
    rule, *_, subject, _ = finding.id.split(":")
    return HEADINGS[rule].format(subject=subject)
