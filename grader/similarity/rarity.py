"""What a fingerprint counts for: most where two works have it, nothing where many do."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from itertools import chain

FULL = 1000
"""Weights are whole numbers, so that no sum depends on its order."""
_COMMON_SHARE = 1 / 3
_NEVER_COMMON = 3


class Weights:
    """For one aspect of a class. The arguments have an entry for each work.

    The works of a team count as one. What is common in one section of the class, such as those
    who chose one language, is common however small that section is.
    """

    def __init__(
        self, prints: Sequence[Collection[int]], teams: Sequence[int], sections: Sequence[Hashable]
    ) -> None:
        members: dict[int, list[Collection[int]]] = defaultdict(list)
        for team, own in zip(teams, prints, strict=True):
            members[team].append(own)
        by_section: dict[Hashable, list[Collection[int]]] = defaultdict(list)
        for team, all_of in members.items():
            merged = all_of[0] if len(all_of) == 1 else {*chain(*all_of)}
            by_section[sections[team]].append(merged)

        self.shared = _weigh([*chain(*by_section.values())])
        """By fingerprint, for those that several teams have."""
        if len(by_section) > 1:
            for section in by_section.values():
                for one, weight in _weigh(section).items():
                    self.shared[one] = min(self.shared[one], weight)

    def total(self, prints: Iterable[int]) -> int:
        weight = self.shared.get
        return sum([weight(one, FULL) for one in prints])


def _weigh(prints: Sequence[Collection[int]]) -> dict[int, int]:
    common = max(_NEVER_COMMON, len(prints) * _COMMON_SHARE)
    by_others = [
        round(FULL * math.sqrt(max(0, 1 - math.log(others or 1, common))))
        for others in range(len(prints))
    ]
    counts = Counter(chain.from_iterable(prints))
    return {one: by_others[count - 1] for one, count in counts.items() if count > 1}
