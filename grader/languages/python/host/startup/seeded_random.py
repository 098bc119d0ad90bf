"""Makes `random` start from a check's seed wherever it would start from the system's."""

TYPE_CHECKING = False  # Importing `typing` would slow the start of the program.
if TYPE_CHECKING:
    from typing import Any

_originals: "dict[type, Any]" = {}


def install(number: int) -> None:
    import random

    original = _originals.setdefault(random.Random, random.Random.seed)

    def seed(self: random.Random, a: "int | None" = None, version: int = 2) -> None:
        original(self, number if a is None else a, version)

    setattr(random.Random, "seed", seed)  # noqa: B010
    # The module's own functions were bound before now.
    random.seed = vars(random)["_inst"].seed
    random.seed()
