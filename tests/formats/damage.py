"""Seeded damage to files, for showing that a reader gives a result or a clear error."""

import random
import re

_JUNK = [b"", b"0", b"-1", b"1e999", b"NaN", b"9" * 30, b'"', b"'", b"<", b"[", b"{", b"}", b",", b";", b"\t"]
_JUNK += [b"\n", b" ", b"=", b"\0", b"\xff", b"null", b"[]", b"{}", b"A1", b"\\ud83d", "²".encode(), b"\x1b"]


def damaged(data, times):
    dice = random.Random(len(data))
    for _ in range(times):
        copy = data
        for _ in range(dice.randint(1, 3)):
            start = dice.randrange(len(copy) + 1)
            span = start, start + dice.choice([0, 1, 1, 5, 40])
            if dice.random() < 0.6 and (words := list(re.finditer(rb"[\w.]+", copy))):
                span = dice.choice(words).span()
            copy = copy[: span[0]] + dice.choice(_JUNK) + copy[span[1] :]
        yield copy


def outcomes(read, data, error, times=300):
    """Which of "read" and "refused" came about. Any other exception fails the test."""
    seen = set()
    for copy in damaged(data, times):
        try:
            read(copy)
            seen.add("read")
        except error as refusal:
            seen.add("refused" if str(refusal).encode() else "refused in silence")
    return seen
