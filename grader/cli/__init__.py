"""The `grader` command. A subcommand's module is imported only when it is used."""

import io
import sys
from importlib import import_module
from typing import Any

import click

import grader
from grader.cli.bytecode import cached_dataclasses
from grader.model.errors import GraderError
from grader.version import VERSION

COMMANDS = ("check", "grade", "review", "similar", "export", "new", "validate", "package")
"""Each is the `command` of the module of that name."""


class CommandError(click.ClickException):
    exit_code = 2


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except GraderError as error:
            raise CommandError(str(error)) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise CommandError(f"{place}{error.strerror or error}") from error


def load(name_or_folder: str) -> "grader.Assignment":
    """Load an assignment, and print its warnings."""
    from grader.render.text import visible

    assignment = grader.load_assignment(name_or_folder)
    for warning in assignment.warnings:
        click.echo(f"Warning: {visible(warning)}", err=True)
    return assignment


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="grader")
@click.pass_context
def main(context: click.Context) -> None:
    """Grade programming assignments, level by level."""
    context.with_resource(cached_dataclasses(str(context.invoked_subcommand)))
    for stream in (sys.stdout, sys.stderr):
        # A console that lacks a character of the student's must not end the run.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
