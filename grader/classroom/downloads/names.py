"""What the names in a download have in common."""

from collections.abc import Collection


def shared_prefix(names: Collection[str], separators: str) -> str:
    """The longest start of all the names that ends in one of the separators."""
    first, last = min(names, default=""), max(names, default="")
    ends = (end for end in range(len(first), 0, -1) if first[end - 1] in separators)
    return next((first[:end] for end in ends if last.startswith(first[:end])), "")
