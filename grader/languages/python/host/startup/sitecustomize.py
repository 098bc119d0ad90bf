"""Python runs this when it starts, whatever its version."""

import os
import sys

if sys.hexversion >= 0x03070000 and "GRADER_SEED" in os.environ:
    __import__("seeded_random").install(int(os.environ["GRADER_SEED"]))
if sys.hexversion >= 0x03070000 and "GRADER_UNCONFINED" not in os.environ:
    __import__("confined_multiprocessing").install()
