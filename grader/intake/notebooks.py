"""A notebook from Jupyter or Colab, as the source file that its code cells make."""

import json
import posixpath
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from grader.intake.names import plain_name
from grader.intake.refusals import Refused
from grader.intake.text import decode
from grader.languages.base import Language
from grader.model.submission import SubmittedFile

_SUFFIX = ".ipynb"
_START = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"(cells"\s*:\s*\[|nbformat"\s*:)')
_AGAIN = "Open it in Jupyter or Colab, download it as .ipynb, and hand that in."
_MOST_CHARACTERS = 1 << 20


def notebook_stem(file: SubmittedFile) -> str | None:
    """`lab` for `lab (1).ipynb`. None for a file that is no notebook by its name or its start."""
    name = posixpath.basename(file.path)
    if plain := plain_name(name.removesuffix(".json"), _SUFFIX):
        return plain.removesuffix(_SUFFIX)
    return posixpath.splitext(name)[0] if _START.match(file.data) else None


def notebooks_in(files: Iterable[SubmittedFile]) -> list[SubmittedFile]:
    """Without Jupyter's own copies, which a platform may have taken out of their folder."""
    stems = [(file, stem) for file in files if (stem := notebook_stem(file))]
    copies = {f"{stem}-checkpoint" for _, stem in stems}
    return [file for file, stem in stems if stem not in copies]


def notice(path: str, name: str) -> str:
    return f"{path} was graded as {name}; cell numbers count text cells"


@lru_cache(maxsize=2)
def code_of(file: SubmittedFile, language: Language) -> str:
    """Raises `Refused`."""
    try:
        kernel, cells = _read(json.loads(decode(file.data).text, strict=False))
    except json.JSONDecodeError as error:
        raise _damaged(file, _why_unread(error)) from None
    except (LookupError, TypeError, AttributeError, ValueError, RecursionError):
        raise _damaged(file, "its cells cannot be read") from None
    if kernel and language.name not in kernel.lower():
        detail = f"{file.path} is a notebook in {kernel[:40]}. Hand in {language.title} code."
        raise Refused("document", detail)
    if not cells:
        detail = f"{file.path} has no code in its cells. Save your work, and hand it in again."
        raise Refused("empty-file", detail)
    if sum(map(len, cells.values())) > _MOST_CHARACTERS:
        raise Refused("too-large", f"The code in {file.path} is over the limit of 1 MB.")
    return language.join_cells(cells)


def _read(notebook: Any) -> tuple[str, dict[int, str]]:
    """The language that it names, and its code cells by their places among all cells."""
    about = notebook.get("metadata") or {}
    kernel = (about.get("kernelspec") or {}).get("language")
    kernel = kernel or (about.get("language_info") or {}).get("name") or ""
    # Format 3 has worksheets, and calls a cell's source its input.
    sheets = notebook.get("worksheets") or [notebook]
    cells = {}
    for number, cell in enumerate((cell for sheet in sheets for cell in sheet["cells"]), 1):
        if cell["cell_type"] == "code":
            code = "".join(cell["input"] if "input" in cell else cell["source"])
            if code.strip():
                cells[number] = re.sub(r"\r\n?", "\n", code).encode(errors="replace").decode()
    return str(kernel), cells


def _why_unread(error: json.JSONDecodeError) -> str:
    text = error.doc.strip()
    if not text:
        return "it is empty"
    if "\n<<<<<<< " in error.doc:
        return "it holds the marks of a git merge conflict"
    if text.startswith("<"):
        return "it is a web page"
    if not text.startswith("{"):
        return "it only has the name of one"
    return f"it is cut off or damaged at line {error.lineno} of the file"


def _damaged(file: SubmittedFile, why: str) -> Refused:
    return Refused("damaged-notebook", f"{file.path} cannot be read as a notebook: {why}. {_AGAIN}")
