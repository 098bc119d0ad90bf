"""Every scenario starts from fresh state, wherever a submission keeps it."""

import pytest

from grader.model.calls import Script
from tests.support.java import box, scenario

pytestmark = pytest.mark.java

COUNTERS = {
    "field": ("static int n;", "return ++n;"),
    "array": ("static final int[][] N = {{0}};", "return ++N[0][0];"),
    "list": ("static final List<Object> N = new ArrayList<>();", "N.add(1); return N.size();"),
    "builder": (
        "static final StringBuilder N = new StringBuilder();",
        "return N.append(1).length();",
    ),
    "nested class": ("static class Inner { static int n; }", "return ++Inner.n;"),
    "enum": ("enum Only { ONE; int n; }", "return ++Only.ONE.n;"),
    "enum in a constant": (
        "enum Only { ONE; final int[] n = {0}; } static final Only N = Only.ONE;",
        "return ++N.n[0];",
    ),
    "interface": ("interface Holder { int[] N = {0}; }", "return ++Holder.N[0];"),
    "thread local": (
        "static final ThreadLocal<int[]> N = ThreadLocal.withInitial(() -> new int[1]);",
        "return ++N.get()[0];",
    ),
    "property": (
        "",
        'System.setProperty("n", "" + (Integer.getInteger("n", 0) + 1));'
        'return Integer.getInteger("n");',
    ),
    "locale": (
        "",
        'int n = String.format("%.1f", 1.0).equals("1.0") ? 1 : 2;'
        "Locale.setDefault(Locale.GERMANY); return n;",
    ),
}


@pytest.mark.parametrize("kind", COUNTERS)
def test_state_lasts_for_one_scenario(build, kind):
    members, code = COUNTERS[kind]
    program = build({"Box.java": box({"count": code}, members)})
    traces = program.run(Script((scenario("count", "count"),) * 3))
    program.close()
    assert [trace.replies[1:] for trace in traces] == [[1, 2]] * 3


def test_a_static_block_that_throws_does_so_in_every_scenario(build):
    program = build({"Box.java": box({}, 'static int n = Integer.parseInt("x");')})
    for trace in program.run(Script((scenario(), scenario()))):
        [raised] = trace.replies
        assert "a static field or block threw NumberFormatException" in raised.message
        assert raised.location.line == 5
