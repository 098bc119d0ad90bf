"""Measures a suite against the mutants of its Python reference.

    python benchmarks/mutants.py [ASSIGNMENT] [--sample N] [--jobs N]

First it times `grader validate --mutants`'s own run. Then it grades each mutant in full, counts
the causes of its report, and runs every `reproduce` snippet beside it.
"""

import argparse
import ast
import contextlib
import io
import random
import sys
import time
import types
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from multiprocessing import get_context

import grader
from grader import engine
from grader.authoring.mutants import Bench, try_mutants
from grader.kinds import kind_of
from grader.languages.base import Mutant
from grader.model.assignment import Assignment
from grader.model.outcomes import Fault
from grader.scoring import score


@dataclass(frozen=True)
class Diagnosis:
    causes: int
    snippets: int
    untrue: tuple[str, ...]
    """The checks whose snippet shows something other than the report claims."""


def behaviour_only(assignment: Assignment) -> Assignment:
    """A mutant may break a style rule too, which is a second fault."""
    checks = tuple(
        check for check in assignment.checks if kind_of(check).behaviour or check.kind == "api"
    )
    return replace(assignment, checks=checks)


def diagnose(bench: Bench, mutant: Mutant) -> Diagnosis:
    submission = bench.submission(mutant)
    report = score(engine.run(bench.assignment, submission))
    [text] = [source.text for source in submission.sources if source.name == mutant.file]
    code = compile(text, mutant.file, "exec")
    faults = {one.check.name: one.fault for one in report.checks if one.fault}
    shown = {name: fault for name, fault in faults.items() if fault.reproduce}
    untrue = [name for name, fault in shown.items() if not shows_its_claim(fault, code)]
    return Diagnosis(len(report.causes), len(shown), tuple(untrue))


def shows_its_claim(fault: Fault, code: types.CodeType) -> bool:
    """Runs the snippet in this process: a mutant of one's own reference needs no sandbox."""
    assert fault.evidence and fault.actual is not None
    claim = fault.evidence.actual
    if claim.startswith("stopped") and claim != "stopped: recursion":
        return True  # It would hang this process too.
    module = types.ModuleType(code.co_filename.removesuffix(".py"))
    sys.modules[module.__name__] = module
    try:
        with contextlib.redirect_stdout(io.StringIO()) as output:
            exec(code, vars(module))
            exec(fault.reproduce, {})
    except RecursionError:
        return claim == "stopped: recursion"
    except Exception as error:
        return claim == f"threw {type(error).__name__}"
    finally:
        del sys.modules[module.__name__]
    try:
        return output.getvalue().endswith(f"{ast.literal_eval(fault.actual)}\n")
    except (ValueError, SyntaxError):
        return False


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure a suite against mutants.")
    parser.add_argument("assignment", nargs="?", default="tennis")
    parser.add_argument("--sample", type=int, help="diagnose this many mutants, and time nothing")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    assignment = grader.load_assignment(options.assignment)
    bench = Bench.of(behaviour_only(assignment))
    mutants, sound = bench.mutants(), True
    if options.sample:
        mutants = random.Random(1).sample(mutants, min(options.sample, len(mutants)))
    else:
        began = time.perf_counter()
        result = try_mutants(assignment, options.jobs)
        print(*result.paragraphs(), f"in {time.perf_counter() - began:.1f} s", sep="\n\n")
        sound = result.sound

    with ProcessPoolExecutor(options.jobs, get_context("spawn")) as pool:
        found = pool.map(partial(diagnose, bench), mutants, chunksize=4)
        diagnoses = dict(zip(mutants, found, strict=True))
    counts = Counter(one.causes for one in diagnoses.values() if one.causes)
    for mutant, one in diagnoses.items():
        if one.causes > 3 or one.untrue:
            print(f"{mutant.diff()}\n{one.causes} causes; untrue snippets: {list(one.untrue)}\n")
    few = sum(counts[causes] for causes in (1, 2, 3)) / counts.total()
    print("Causes: " + ", ".join(f"{n} for {counts[n]} mutants" for n in sorted(counts)))
    print(f"One cause: {counts[1] / counts.total():.1%}. At most three: {few:.1%}.")
    snippets = sum(one.snippets for one in diagnoses.values())
    untrue = sum(len(one.untrue) for one in diagnoses.values())
    print(f"Snippets that show what the report claims: {snippets - untrue} of {snippets}.")
    return int(not sound or few < 0.9 or untrue > 0)


if __name__ == "__main__":
    sys.exit(main())
