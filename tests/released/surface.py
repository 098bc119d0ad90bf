"""Describes commands and public names as plain data, and says how a change breaks a caller."""

import dataclasses
import enum
import inspect
import pkgutil

import click


def describe_command(command):
    """Options go by each of their spellings, and arguments by their position."""
    arguments = [param for param in command.params if isinstance(param, click.Argument)]
    described = {}
    for param in command.get_params(click.Context(command, **command.context_settings)):
        spellings = [*param.opts, *param.secondary_opts]
        for name in [f"argument {arguments.index(param) + 1}"] if param in arguments else spellings:
            described[name] = {
                "required": param.required,
                "flag": getattr(param, "is_flag", False),
                "repeats": param.multiple,
                "choices": list(getattr(param.type, "choices", [])),
            }
    return described


def command_breaks(old, new):
    for name, was in old.items():
        if not (now := new.get(name)):
            yield f"{name} is gone"
        elif now["flag"] != was["flag"] or was["repeats"] > now["repeats"]:
            yield f"{name} takes another number of values"
        elif now["choices"] and not set() < set(was["choices"]) <= set(now["choices"]):
            yield f"{name} has fewer choices"
    for name, now in new.items():
        if now["required"] and not old.get(name, {}).get("required"):
            yield f"{name} is now required"


def describe_name(name):
    """`name` is such as `grader.model.report:Report.score`. Raises if it does not exist."""
    owner_name, _, last = name.rpartition("." if "." in name.partition(":")[2] else ":")
    owner = pkgutil.resolve_name(owner_name)
    if dataclasses.is_dataclass(owner) and last in owner.__dataclass_fields__:
        return {}
    value = getattr(owner, last)
    if isinstance(value, enum.Enum):
        return {"value": value.value}
    if inspect.isfunction(value) or inspect.ismethod(value) or _is_dataclass_type(value):
        return {"parameters": [_parameter(p) for p in inspect.signature(value).parameters.values()]}
    return {}


def name_breaks(old, new):
    if old.get("value") != new.get("value"):
        yield "its value changed"
    if "parameters" not in old:
        return
    if "parameters" not in new:
        yield "it cannot be called"
        return
    before = {name: (kind, optional) for name, kind, optional in old["parameters"]}
    after = {name: (kind, optional) for name, kind, optional in new["parameters"]}
    for place, (name, (kind, _)) in enumerate(before.items()):
        if name not in after:
            yield f"{name} is gone"
        elif after[name][0] not in (kind, "positional_or_keyword"):
            yield f"{name} is passed in another way"
        elif kind.startswith("positional") and list(after).index(name) != place:
            yield f"{name} has moved"
    for name, (_, optional) in after.items():
        if not optional and (name not in before or before[name][1]):
            yield f"{name} is now required"


def _is_dataclass_type(value):
    return isinstance(value, type) and dataclasses.is_dataclass(value)


def _parameter(parameter):
    kind = parameter.kind.name.lower()
    return [parameter.name, kind, parameter.default is not parameter.empty or "var" in kind]
