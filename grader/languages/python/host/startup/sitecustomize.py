"""Python runs this when it starts, whatever its version."""

import sys

if sys.hexversion >= 0x03070000:
    __import__("confined_multiprocessing").install()
