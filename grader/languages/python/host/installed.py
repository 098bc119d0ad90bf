"""Finds an installed package by its own path."""

import os
from importlib.machinery import ModuleSpec


def installed_spec(name: str, location: str) -> ModuleSpec | None:
    """The import system would list the folder that holds it, which the sandbox forbids."""
    from importlib.util import spec_from_file_location

    file = os.path.join(location, "__init__.py") if os.path.isdir(location) else location
    if os.path.exists(file):
        return spec_from_file_location(name, file)
    namespace = ModuleSpec(name, None, is_package=True)
    namespace.submodule_search_locations = [location]
    return namespace
