"""How much of an untrusted drawing is read before a person is asked instead."""

import zlib

MAX_BYTES = 16 * 2**20
"""For everything unpacked from a PDF, and again for the pages of its model."""
MAX_ELEMENTS = 50_000
MAX_CELLS = 1500
MAX_TEXT = 100_000
"""Characters in all labels together, without their markup."""


class Unreadable(Exception):
    """No model can be had from a file. The message follows the file's name."""


class TooLarge(Unreadable):
    def __init__(self) -> None:
        super().__init__("holds a diagram too large to read automatically")


class Inflater:
    """Decompresses streams against one allowance, so that many small bombs count as one."""

    def __init__(self) -> None:
        self._left = MAX_BYTES

    def inflate(self, data: bytes, *, header: bool) -> bytes:
        """Raises `zlib.error` if the data is damaged."""
        window = zlib.MAX_WBITS if header else -zlib.MAX_WBITS
        stream = zlib.decompressobj(window)
        chunks = []
        # In pieces, so that a stream which breaks at its very end is paid for too.
        while data and not stream.eof:
            chunks.append(stream.decompress(data, 2**18))
            data = stream.unconsumed_tail
            self._left -= len(chunks[-1])
            if self._left < 0:
                raise TooLarge
        return b"".join(chunks) + stream.flush()
