"""Running a coroutine from a test."""

import asyncio
from concurrent.futures import ThreadPoolExecutor


def finish(coroutine):
    """In a thread of its own, since Playwright keeps a loop running in this one once a browser test has run."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()  # noqa: TID251
