"""Removes a folder, whatever a submission left in it.

The launcher and the hosts import this module: keep its imports light.
"""

import os
from contextlib import suppress

SCRATCH_PREFIX = "grader-scratch-"


def remove_tree(root: str) -> None:
    """Follows no link. Unlike `shutil.rmtree`, it copes with any depth and any permissions."""
    pending = [root]
    while pending:
        folder = pending.pop()
        with suppress(OSError):
            for name in os.listdir(folder):
                with suppress(OSError):
                    if moved := _remove_or_hoist(os.path.join(folder, name), root):
                        pending.append(moved)
            if folder != root:
                os.rmdir(folder)
    with suppress(OSError):
        os.rmdir(root)


def _remove_or_hoist(path: str, root: str) -> str | None:
    """A folder moves up to the root, so that no path grows too long to name."""
    with suppress(OSError):
        os.unlink(path)
        return None
    if os.path.islink(path):
        return None
    os.chmod(path, 0o700)
    if not os.path.isdir(path):
        os.unlink(path)  # Windows keeps a read-only file.
        return None
    moved = os.path.join(root, os.urandom(8).hex())
    os.rename(path, moved)
    return moved
