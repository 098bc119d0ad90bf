"""Shares a level's points among its checks, in whole hundredths."""

from collections.abc import Sequence
from decimal import Decimal

CENT = Decimal("0.01")
MAX_POINTS = 1_000_000


def exact(points: float) -> Decimal:
    """Raises `ValueError` for points that could not be added up and shown exactly."""
    if not 0 <= points <= MAX_POINTS:
        raise ValueError(f"Points must lie between 0 and {MAX_POINTS:,}.")
    value = Decimal(str(points))
    if value != value.quantize(CENT):
        raise ValueError("Give points with at most two decimals.")
    return value.quantize(CENT)


def share(total: Decimal | None, stated: Sequence[Decimal | None]) -> list[Decimal]:
    """Checks with no points of their own split the rest; the first get the odd hundredths."""
    fixed = sum((points for points in stated if points is not None), Decimal(0))
    unstated = stated.count(None)
    if total is None and unstated:
        raise ValueError("Give `points` to the level, or to each of its checks.")
    rest = 0 if total is None else int((total - fixed) / CENT)
    if rest < 0 or (rest and not unstated):
        raise ValueError(f"The checks' points add up to {fixed}, not {total}. Make them agree.")
    if rest < unstated:
        raise ValueError(f"Too few points remain for {unstated} checks. Raise the level's points.")
    each, odd = divmod(rest, unstated or 1)
    shares = ((each + (position < odd)) * CENT for position in range(unstated))
    return [next(shares) if points is None else points for points in stated]
