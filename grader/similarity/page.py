"""`similar.html`: the closest pairs and their code, on one page that needs no network.

The list is plain HTML. The code is compressed, and unpacked when a pair is first opened.
"""

import gzip
import hashlib
import json
from base64 import b64encode
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import median_low

from markupsafe import Markup

from grader.intake.code import essence
from grader.locations import TEMPLATES
from grader.model.cells import Places, has_cells
from grader.model.submission import SourceFile
from grader.render.listing import highlight
from grader.render.templates import environment
from grader.render.text import clip, shown, visible
from grader.similarity.comparison import Comparison
from grader.similarity.gathering import Gathered
from grader.similarity.works import Evidence, Lines, Pair, Work

MOST_PAIRS = 250
PAIRS_EACH = 3
"""Thirty copies of one solution make 435 pairs, which must not crowd out all the others."""
MOST_CHARACTERS = 6_000_000
"""Of code, on the whole page."""
_LONGEST_LINE = 1000
_LONGEST_RARITY = 200
_MOST_RARITIES = 30
_MOST_LEFT_OUT = 200
_CLUSTER_MARGIN = 0.2
"""Clusters start this far above a typical score."""
_CLUSTER_SCORES = (0.4, 0.8)


@dataclass(frozen=True)
class Row:
    rank: int
    """Its place in `pairs.csv`."""
    pair: Pair
    evidence: Evidence
    identical: bool


def render(title: str, gathered: Gathered, comparison: Comparison, knows_starter: bool) -> str:
    works = {work.id: work for work in gathered.works}
    rows = [
        Row(rank, pair, comparison.evidence(pair), _texts(works[pair.a]) == _texts(works[pair.b]))
        for rank, pair in _chosen(comparison.pairs, works)
    ]
    students = [work.id for work in gathered.works if not work.is_outside]
    typical = _typical_score(comparison.pairs, students)
    low, high = _CLUSTER_SCORES
    script = (TEMPLATES / "similar.js").read_text(encoding="utf-8")
    page = environment().get_template("similar.html.j2")
    return page.render(
        title=title,
        rows=rows,
        works=works,
        names=gathered.names,
        students=len(students),
        ranked=len(comparison.pairs),
        pairs_each=PAIRS_EACH,
        typical=typical,
        cluster_score=min(high, max(low, (typical or 0) + _CLUSTER_MARGIN)),
        knows_starter=knows_starter,
        left_out=gathered.left_out,
        most_left_out=_MOST_LEFT_OUT,
        packed=_packed(rows, works),
        script=Markup(script),
        script_hash=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _chosen(pairs: Sequence[Pair], works: Mapping[str, Work]) -> Iterator[tuple[int, Pair]]:
    """The closest that there is room for, with their ranks."""
    times: Counter[str] = Counter()
    room = MOST_CHARACTERS
    for rank, pair in enumerate(pairs, 1):
        both = (pair.a, pair.b)
        if len(pairs) > MOST_PAIRS and min(times[one] for one in both) >= PAIRS_EACH:
            continue
        room -= sum(len(file.text) for one in both if not times[one] for file in works[one].files)
        if room < 0 or times.total() == 2 * MOST_PAIRS:
            return
        times.update(both)
        yield rank, pair


def _typical_score(pairs: Sequence[Pair], students: Sequence[str]) -> float | None:
    """At least half the class has no pair above it. None in a class too small to tell."""
    if not pairs or len(students) < 10:
        return None
    closest = {one: pair.score for pair in reversed(pairs) for one in (pair.a, pair.b)}
    return median_low(closest.get(one, pairs[-1].score) for one in students)


def _texts(work: Work) -> set[str]:
    return {essence(file.text) for file in work.files}


def _packed(rows: Sequence[Row], works: Mapping[str, Work]) -> str:
    """What `similar.js` reads. Works are in the order of their pairs, so copies pack together."""
    ids = list(dict.fromkeys(one for row in rows for one in (row.pair.a, row.pair.b)))
    numbers = {one: number for number, one in enumerate(ids)}
    data = {
        "works": [[_file(file) for file in works[one].files] for one in ids],
        "pairs": {row.rank: _pair(row, works, numbers) for row in rows},
    }
    text = json.dumps(data, separators=(",", ":"))
    return b64encode(gzip.compress(text.encode(), compresslevel=6, mtime=0)).decode()


def _file(file: SourceFile) -> dict[str, object]:
    lines = [clip(line, _LONGEST_LINE) for line in file.text.removesuffix("\n").split("\n")]
    margin = None
    if has_cells(file.text):
        places = Places([file])
        margin = [places.number(file.name, line) for line in range(1, len(lines) + 1)]
    html = highlight(file.name, "\n".join(lines))
    return {"name": visible(file.name), "lines": html, "margin": margin}


def _pair(row: Row, works: Mapping[str, Work], numbers: Mapping[str, int]) -> dict[str, object]:
    both = (works[row.pair.a], works[row.pair.b])
    files = [{file.name: at for at, file in enumerate(work.files)} for work in both]

    def places(*sides: Lines | None) -> list[tuple[int, int, int] | None]:
        return [
            (names[one.file], one.first, one.last) if one else None
            for one, names in zip(sides, files, strict=True)
        ]

    return {
        "works": [numbers[work.id] for work in both],
        "passages": [places(one.a, one.b) for one in row.evidence.passages],
        "rarities": [
            {
                "kind": one.kind,
                "text": shown(one.text, _LONGEST_RARITY),
                "works": one.works,
                "places": places(one.a, one.b),
            }
            for one in row.evidence.rarities[:_MOST_RARITIES]
        ],
        "moreRarities": len(row.evidence.rarities[_MOST_RARITIES:]),
    }
