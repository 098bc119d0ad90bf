"""What a judge says about one thing that a check asks for."""

from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto


class Verdict(Enum):
    RIGHT = auto()
    WRONG = auto()
    UNSURE = auto()
    """A person decides."""
    MOOT = auto()
    """It hangs on a mistake that another check charges for."""
    COMMENT = auto()
    """Beside the verdict, and free."""


@dataclass(frozen=True)
class Remark:
    verdict: Verdict
    id: str
    """Names what was asked for, never what was drawn, so it is the same for every student."""
    message: str
    weight: Decimal = Decimal(1)
    """How much of the item's share is lost, if it is wrong."""


def missing_class(name: str, verdict: Verdict = Verdict.WRONG) -> Remark:
    return Remark(verdict, f"class:{name}", f"The diagram has no class {name}.")
