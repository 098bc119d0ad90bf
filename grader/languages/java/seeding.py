"""Makes a Java program draw from one generator, which a check can seed. The JVM has no switch."""

import re
from collections.abc import Sequence

from grader.languages.java.sources import Unit

_SEED = Unit(
    "levelgrader/Seed.java",
    """
    package levelgrader;
    import java.util.*;
    public final class Seed {
        private static final String SEED =
                System.getProperty("grader.seed", System.getenv("GRADER_SEED"));
        private static final Random SHARED =
                SEED == null ? new Random() : new Random(Long.parseLong(SEED));
        public static Random generator() { return SEED == null ? new Random() : SHARED; }
        public static double random() { return SHARED.nextDouble(); }
        public static void shuffle(List<?> list) { Collections.shuffle(list, SHARED); }
        public static void shuffle(List<?> list, Random own) { Collections.shuffle(list, own); }
    }
    """,
)
_DRAWS = re.compile(
    r"(?<![\w$.])(?:new +(?:java\.util\.)?Random *(?=\( *\))"
    r"|(?:java\.\w+\.)?(?:Math\.(random)|Collections\.(shuffle))(?= *\())"
)
_STATIC_IMPORT = re.compile(r"\bimport\s+static\s+java\.lang\.Math\.(\*|random)\s*;")
_OWN_METHOD = re.compile(r"\brandom\s*\([^()]*\)\s*\{")


def seeded(units: Sequence[Unit]) -> list[Unit]:
    """The same units where nothing in them draws."""
    own = {name for unit in units for name in unit.classes}
    rewritten = []
    for unit in units:
        for found in reversed(list(_DRAWS.finditer(unit.code))):
            if own.isdisjoint(re.findall(r"\w+", found[0])):
                method = found[1] or found[2] or "generator"
                unit = unit.replacing(*found.span(), f"levelgrader.Seed.{method}")
        if _STATIC_IMPORT.search(unit.code) and not _OWN_METHOD.search(unit.code):
            for found in reversed(list(re.finditer(r"(?<![\w$.])random(?=\(\))", unit.code))):
                unit = unit.replacing(*found.span(), "levelgrader.Seed.random")
        rewritten.append(unit)
    return rewritten if rewritten == list(units) else [*rewritten, _SEED]
