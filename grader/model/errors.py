"""Failures that are not the student's."""


class GraderError(Exception):
    """The call, the assignment or this machine is at fault. The message says what to do."""
