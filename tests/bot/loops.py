import asyncio
from concurrent.futures import ThreadPoolExecutor


def run(work):
    """On a thread of its own, since a browser test may have left a loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()
