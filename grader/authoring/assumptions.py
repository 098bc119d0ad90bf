"""From a member's example calls to the `examples` and `assume` of its exploration.

Fairness comes first: whatever all the examples share is assumed. Arguments with a structure that
no assumption describes are not varied at all.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, permutations
from string import ascii_lowercase
from typing import Any

from grader.checks.explore.assumed import ascends, column, is_distinct, is_number, related, size
from grader.model.assignment import Method
from grader.model.types import Type, with_text_keys

MOST_EXAMPLES = 60
LONGEST_EXAMPLE = 2000
"""In characters. A longer one tests speed, and nobody would read it in the YAML."""
LONGER = 2
"""Where the examples' lengths differ, explored ones may exceed them by this much."""
FEW_LETTERS = 8
LARGEST_GUESS = 100

Rules = dict[str, Any]


@dataclass(frozen=True)
class Example:
    args: tuple[Any, ...]
    """Plain data as YAML writes it, in the order of the parameters."""
    raised: bool = False


@dataclass(frozen=True)
class Inferred:
    """Merge `examples` and `assume` with those of the exploration's other members."""

    examples: dict[str, list[list[Any]]]
    assume: dict[str, Rules]
    guessed: tuple[str, ...]
    """Sentences for the instructor."""


class _Structured(Exception):
    """The values follow some rule that cannot be told from them."""


def infer(member: str, method: Method, examples: Sequence[Example] = ()) -> Inferred:
    """`member` is the name in the API, or `CONSTRUCTOR`."""
    usable = [one for one in examples if _can_be_written(method, one.args)]
    calls = _unique([with_text_keys(one.args) for one in usable])[:MOST_EXAMPLES]
    raised = any(one.raised for one in examples)
    about_call: Rules = {"raises": "in_examples" if raised and calls else "never"}
    if not method.params:
        return Inferred({member: calls} if raised else {}, {member: about_call}, ())
    if not calls:
        return _cautious(member, method)
    good = _unique([method.arguments(with_text_keys(one.args)) for one in usable if not one.raised])
    try:
        rules = _of_parameters(method, good)
    except _Structured:
        reason = "they follow a pattern that the grader cannot copy" if good else "all are refused"
        why = (
            f"{member} gets only its examples as arguments, since {reason}. "
            "To check more, add calls that succeed to `examples` in assignment.yaml."
        )
        return Inferred({member: calls}, {member: about_call | {"vary": False}}, (why,))
    assume = {f"{member}.{name}": one for name, one in rules.items() if one}
    return Inferred({member: calls}, {member: about_call, **assume}, ())


def _cautious(member: str, method: Method) -> Inferred:
    rules = {name: _guess(type_) for name, type_ in method.parameters.items()}
    assume = {f"{member}.{name}": one for name, one in rules.items() if one}
    why = (
        f"{member} has no example, so its inputs are a guess: positive numbers, lower-case words, "
        "and sorted lists that are not empty and have no repeats. Change `assume` to fit the "
        "handout, or add `examples`."
    )
    return Inferred({}, {member: {"raises": "never"}, **assume}, (why,) if assume else ())


def _guess(type_: Type) -> Rules:
    option = type_.options[0]
    inner = option.parts
    match option.name:
        case "int" | "float" | "any":
            return {"range": [1, LARGEST_GUESS]}
        case "text":
            return {"length": [1, 12], "alphabet": ascii_lowercase}
        case "char":
            return {"alphabet": ascii_lowercase}
        case "map":
            keys, each = map(_guess, inner or (Type("text"), Type("int")))
            return _filled({"length": [1, 8], "keys": keys, "each": each})
        case _ if option.is_fixed:
            return {"parts": list(map(_guess, inner))}
        case "list" | "tuple" | "set" | "iterator":
            item = inner[0] if inner else Type("int")
            rules: Rules = {"length": [1, 8], "each": _guess(item)}
            if item.name in ("int", "float", "text", "any"):
                rules |= {"distinct": True, "sorted": "ascending"}
            elif item.name == "list":
                rules["each"] |= {"length": [2, 4]}
                rules |= {"rectangular": True, "distinct_columns": [0, 1]}
            elif "parts" in rules["each"]:
                places = [at for at, part in enumerate(item.parts) if part.name != "bool"]
                rules["distinct_columns"] = places
            return _filled(rules)
    return {}


def _of_parameters(method: Method, calls: Sequence[Sequence[Any]]) -> dict[str, Rules]:
    if not calls:
        raise _Structured
    rules: dict[str, Rules] = {}
    for at, (name, type_) in enumerate(method.parameters.items()):
        rules[name] = _shape(column(calls, at), type_)
    for (at, name), (other_at, other) in permutations(enumerate(method.params), 2):
        pairs = [(one[at], one[other_at]) for one in calls if len(one) > max(at, other_at)]
        pairs = [pair for pair in pairs if None not in pair]
        for key in _relations(pairs, at > other_at) if pairs else ():
            rules[name].setdefault(key, other)
    return rules


def _relations(pairs: Sequence[tuple[Any, Any]], is_later: bool) -> Iterator[str]:
    """Those that every pair keeps."""

    def always(key: str) -> bool:
        return all(related(key, *pair) for pair in pairs)

    mine, theirs = [size(one) for one, _ in pairs], [size(one) for _, one in pairs]
    numeric = [all(is_number(pair[side]) for pair in pairs) for side in (0, 1)]
    if always("within") and any(mine):
        if all(related("within", other, one) for one, other in pairs):
            raise _Structured  # The same items in two orders.
        yield "within"
    if None in mine or None in theirs:
        return
    if all(isinstance(one, list) for one, _ in pairs) and numeric[1] and always("each_below"):
        yield "each_below"
    if not any(numeric) and always("same_length_as"):
        yield from ["same_length_as"] if is_later else []
    elif numeric == [True, False] and always("index_of"):
        yield "index_of"
    elif numeric != [False, True] or mine == theirs:
        # The ranges say so already where the two never overlap.
        apart = all(numeric) and max(one for one, _ in pairs) < min(one for _, one in pairs)
        yield from [key for key in ("below", "at_most") if not apart and always(key)][:1]


def _shape(values: Sequence[Any], type_: Type) -> Rules:
    values = [one for one in values if one is not None]
    kinds = {float if is_number(one) else type(one) for one in values}
    if len(kinds) > 1:
        raise _Structured
    if kinds == {float}:
        return _numbers(values)
    if kinds == {str}:
        is_named = any(option.choices for option in type_.options)
        return {"one_of": sorted(set(values))} if is_named else _texts(values)
    if kinds == {list}:
        return _lists(values, type_)
    if kinds == {dict}:
        return _maps(values, type_)
    return {"one_of": values[:1]} if len(set(values)) == 1 else {}


def _numbers(values: Sequence[float]) -> Rules:
    different = sorted(set(values))
    if len(different) <= 3 and len(values) >= 4 * len(different):
        return {"one_of": different}
    if max(map(abs, different)) > 2**53:
        raise _Structured  # A range is read as floats, which would not hold these.
    rules: Rules = {"range": [different[0], different[-1]]}
    whole = [one for one in different if isinstance(one, int)]
    if len(whole) < max(len(different), 3):
        return rules
    if all(map(_is_prime, whole)) or all(math.isqrt(abs(one)) ** 2 == one for one in whole):
        return {"one_of": different}
    if (step := math.gcd(*whole)) > 1:
        rules["multiple_of"] = step
    return rules | _filled({"odd": all(one % 2 for one in whole)})


def _is_prime(number: int) -> bool:
    """A large number passes if it has no small factor."""
    return number > 1 and all(number % by for by in range(2, min(math.isqrt(number), 1000) + 1))


def _texts(texts: Sequence[str]) -> Rules:
    different = sorted(set(texts))
    filled = [one for one in different if one]
    letters = "".join(sorted(set("".join(different))))
    is_word = letters.isascii() and letters.isalpha()
    if not filled or (is_word and (len(different) < 3 or len(texts) >= 2 * len(different))):
        return {"one_of": different}
    rules: Rules = {"length": _lengths(different), "alphabet": letters}
    if max(map(len, filled)) == 1:
        return rules
    if len(letters) <= FEW_LETTERS and not letters.isdigit():
        # Few symbols that never follow each other freely have a grammar, as numerals do.
        followers = {pair for one in filled for pair in pairwise(one)}
        if not letters.isalnum() or len(followers) < 0.75 * len(letters) ** 2:
            return _codes(different)
    for pattern in ("[1-9][0-9]*", "[0-9]+", "[a-z]+", "[A-Z]+", "[A-Z][a-z]*", "[A-Za-z]+"):
        if all(re.fullmatch(pattern, one) for one in filled):
            optional = pattern if len(filled) == len(different) else f"({pattern})?"
            return rules | {"pattern": optional} | _order(different)
    sentence = "[A-Za-z]+( [A-Za-z]+)*"
    if all(re.fullmatch(sentence, one) for one in filled):
        words = [word for one in filled for word in one.split()]
        if len(filled) >= 3 and 3 * len(set(words)) > 2 * len(words):
            return rules | {"pattern": f"({sentence})?"}
    return _codes(different)


def _codes(texts: Sequence[str]) -> Rules:
    """Such as a square of a board: each place keeps the characters that it has had."""
    outlines = {re.sub("[0-9]", "0", re.sub("[A-Za-z]", "a", one)) for one in texts}
    if len(outlines) > 1 or not re.fullmatch("a+0+|0+a+", outlines.pop()):
        raise _Structured
    places = ["".join(sorted(set(place))) for place in zip(*texts, strict=True)]
    return {"pattern": "".join(f"[{place}]" for place in places)}


def _lists(lists: Sequence[list[Any]], type_: Type) -> Rules:
    items = [item for one in lists for item in one]
    width = len(lists[0])
    is_row = type_.is_fixed or (len(lists) > 1 and 2 <= width <= 4)
    if is_row and all(len(one) == width for one in lists):
        parts = [_shape(column(lists, at), part) for at, part in enumerate(type_.items(width))]
        return {"parts": parts} | (_order(lists) if all(map(is_number, items)) else {})
    rules: Rules = {"length": _lengths(lists), "each": _shape(items, type_.item), **_order(lists)}
    long = [one for one in lists if len(one) > 2]
    if items and all(isinstance(item, list) for item in items):
        rules |= _rows(lists, len(rules["each"].get("parts", ())))
    elif items and all(isinstance(item, str) for item in items):
        if long and all(len(set(map(len, one))) <= 1 for one in lists):
            rules["rectangular"] = True
    elif long and all(map(is_number, items)) and all(map(_is_run, long)):
        raise _Structured  # Each holds every number of a range, as a permutation does.
    return _filled(rules)


def _is_run(numbers: Sequence[float]) -> bool:
    return all(second - first == 1 for first, second in pairwise(sorted(numbers)))


def _rows(tables: Sequence[list[list[Any]]], width: int) -> Rules:
    if any(len(set(map(len, table))) > 1 for table in tables):
        raise _Structured
    columns = [[column(table, at) for table in tables] for at in range(width)]
    names = [{c for one in cells for c in one if isinstance(c, str)} for cells in columns]
    if any(first & second for first, second in pairwise(names)):
        raise _Structured  # Rows that name each other are a graph.
    return {
        "rectangular": not width,
        "square": all(len(row) == len(table) for table in tables for row in table),
        "distinct_columns": [at for at in range(width) if all(map(is_distinct, columns[at]))],
        "sorted_columns": [at for at in range(width) if all(map(ascends, columns[at]))],
    }


def _maps(maps: Sequence[dict[Any, Any]], type_: Type) -> Rules:
    keys = [key for one in maps for key in one]
    values = [value for one in maps for value in one.values()]
    is_record = all(one.keys() == maps[0].keys() for one in maps)
    if is_record or not all(map(is_number, values)):
        raise _Structured
    return {"length": _lengths(maps), "each": _shape(values, type_.value)} if keys else {}


def _lengths(values: Sequence[Any]) -> list[int]:
    lengths = sorted({len(one) for one in values})
    return [lengths[0], lengths[-1] + (LONGER if len(lengths) > 2 else 0)]


def _order(sequences: Sequence[Sequence[Any]]) -> Rules:
    if all(len(one) < 2 for one in sequences):
        return {}
    rules: Rules = {"distinct": all(map(is_distinct, sequences))}
    if all(map(ascends, sequences)):
        rules["sorted"] = "ascending"
    elif all(ascends(one[::-1]) for one in sequences):
        rules["sorted"] = "descending"
    return _filled(rules)


def _filled(rules: Rules) -> Rules:
    return {key: value for key, value in rules.items() if value}


def _unique(values: Sequence[Any]) -> list[Any]:
    return list({repr(one): one for one in values}.values())


def _can_be_written(method: Method, args: Sequence[Any]) -> bool:
    """A test may pass the wrong type on purpose, which the YAML would be refused for."""
    return (
        _is_plain(args)
        and len(repr(args)) <= LONGEST_EXAMPLE
        and method.required <= len(args) <= len(method.params)
        and all(map(Type.accepts, method.parameters.values(), with_text_keys(args)))
    )


def _is_plain(value: Any) -> bool:
    if isinstance(value, dict):
        return _is_plain(list(value.items()))
    if isinstance(value, list | tuple):
        return all(map(_is_plain, value))
    return math.isfinite(value) if type(value) is float else isinstance(value, int | str | None)
