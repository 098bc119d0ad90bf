"""The Jinja2 environment that every page is rendered in."""

import functools

from jinja2 import BytecodeCache, Environment, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket

from grader import cache
from grader.locations import TEMPLATES
from grader.model.report import format_points
from grader.render.text import visible
from grader.render.wording import counted, share, signed
from grader.version import VERSION


class CompiledTemplates(BytecodeCache):
    """Compiling a page costs more than grading, so it is done once."""

    def load_bytecode(self, bucket: Bucket) -> None:
        if stored := cache.read("templates", bucket.key, VERSION):
            bucket.bytecode_from_string(stored)

    def dump_bytecode(self, bucket: Bucket) -> None:
        cache.write("templates", bucket.key, VERSION, bucket.bytecode_to_string())


@functools.cache
def environment() -> Environment:
    """Loads from `reports/`. HTML is escaped, and control characters are spelled out."""
    pages = Environment(
        loader=FileSystemLoader(TEMPLATES),
        bytecode_cache=CompiledTemplates(),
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
