"""The arithmetic of docs/chance.md, done on the bounds that the suites really hold."""

import math

import pytest
import yaml

import grader
from tests.conftest import ROOT


def binomial(counts, trials, chance):
    """The chance that the number of hits is among `counts`."""
    return math.fsum(
        math.exp(
            math.lgamma(trials + 1)
            - math.lgamma(k + 1)
            - math.lgamma(trials - k + 1)
            + k * math.log(chance)
            + (trials - k) * math.log1p(-chance)
        )
        for k in counts
    )


def mean_bounds(suite, name):
    """The rounds, and the least and most that their results may add up to."""
    checks = yaml.safe_load((ROOT / "testsuites/oracles" / suite).read_bytes())["checks"]
    [experiment] = (check["statistics"] for check in checks if check["name"] == name)
    rounds, mean = experiment["repeat"], experiment["expect"][0]["mean"]
    low, high = (rounds * (mean["near"] + sign * mean["within"]) for sign in (-1, 1))
    return rounds, math.ceil(low), math.floor(high)


def draws_too_few_and_too_many(letters):
    # n matches take fewer than t draws exactly when t - 1 draws hold at least n matches.
    rounds, low, high = mean_bounds("testB1.yaml", "testB1Mean")
    return (
        binomial(range(rounds, 2 * rounds), low - 1, letters**-2),
        binomial(range(rounds), high, letters**-2),
    )


def matches_too_few_and_too_many(letters):
    rounds, low, high = mean_bounds("testB2.yaml", "testB2Mean")
    return (
        binomial(range(low), rounds * 10**6, letters**-2),
        binomial(range(high + 1, 2 * high), rounds * 10**6, letters**-2),
    )


def test_chance_seldom_fails_a_correct_solution():
    assert sum(draws_too_few_and_too_many(26)) == pytest.approx(5.7e-8, rel=0.05)
    assert sum(matches_too_few_and_too_many(26)) == pytest.approx(2.3e-8, rel=0.05)


def test_25_letters_seldom_escape():
    assert sum(draws_too_few_and_too_many(25)) > 1 - 1e-6
    assert sum(matches_too_few_and_too_many(25)) > 1 - 1e-6


@pytest.mark.java
def test_part_a_asks_for_nothing_of_part_b():
    report = grader.check("oracles@A", ROOT / "samples/oracles/aborts-on-empty")
    assert (report.score, report.pending, report.max_score) == (17, 8, 25)
    assert report.subject.title == "Oracles, part A"
