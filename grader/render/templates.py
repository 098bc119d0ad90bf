"""The Jinja2 environment that every page is rendered in."""

from contextlib import suppress
from functools import cache

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket

from grader.locations import TEMPLATES, cache_folder
from grader.model.report import format_points
from grader.render.text import visible
from grader.render.wording import counted, share, signed
from grader.version import VERSION


class CompiledTemplates(FileSystemBytecodeCache):
    """Compiling a page costs more than grading. A cache that cannot be used is done without."""

    def load_bytecode(self, bucket: Bucket) -> None:
        # Unpickling a damaged file can raise nearly anything.
        with suppress(Exception):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


@cache
def environment() -> Environment:
    """Loads from `reports/`. HTML is escaped, and control characters are spelled out."""
    compiled = cache_folder() / f"templates-{VERSION}"
    with suppress(OSError):
        compiled.mkdir(parents=True, exist_ok=True)
    pages = Environment(
        loader=FileSystemLoader(TEMPLATES),
        bytecode_cache=CompiledTemplates(str(compiled)),
        autoescape=True,
        finalize=_finalize,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    pages.filters.update(points=format_points, signed=signed, counted=counted, share=share)
    return pages


def _finalize(value: object) -> object:
    return visible(value) if type(value) is str else value
