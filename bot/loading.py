"""Keeps the garbage collector away from what a process loads once and never lets go."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

USUAL = gc.get_threshold()
SELDOM = 200_000  # and not never, since a first start also trains and compiles


@contextmanager
def loading() -> Iterator[None]:
    """Collections take a fifth of the time that torch and pandas need to load. Afterwards, each
    full one would go over them again and hold up every ack."""
    gc.set_threshold(SELDOM)
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(*USUAL)
