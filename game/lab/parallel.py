"""Numbered jobs on several cores, with nothing left running after an error or Ctrl-C."""

import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable, Generator
from contextlib import closing
from multiprocessing.connection import Connection, wait
from typing import TypeVar, cast

from .players import BotFailure

Result = TypeVar("Result")
Worker = Callable[[range], Generator[Result, None, None]]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_parallel(worker: Worker[Result], jobs: int, processes: int) -> list[Result]:
    """Gives each process a share of `range(jobs)`, and shows progress on standard error."""
    context = multiprocessing.get_context("spawn")
    running = {}
    results: list[Result] = []
    live = sys.stderr.isatty()
    shown_at = time.monotonic()
    try:
        for first in range(min(jobs, processes)):
            inbox, outbox = context.Pipe(duplex=False)
            share = range(first, jobs, processes)
            process = context.Process(target=_serve, args=(worker, share, outbox))
            process.start()
            outbox.close()
            running[inbox] = process
        while running:
            for inbox in cast(list[Connection], wait(list(running))):
                try:
                    result = inbox.recv()
                except EOFError:
                    process = running.pop(inbox)
                    process.join()
                    if process.exitcode:
                        raise BotFailure(
                            f"a worker crashed (exit status {process.exitcode})"
                        ) from None
                    continue
                if isinstance(result, BotFailure):
                    raise result
                results.append(result)
            if time.monotonic() - shown_at > (0.2 if live else 5):
                shown_at = time.monotonic()
                print(
                    f"{len(results)} of {jobs} deals", end="\r" if live else "\n", file=sys.stderr
                )
        return results
    finally:
        for process in running.values():
            process.terminate()
        for process in running.values():
            process.join()


def _serve(worker: Worker[Result], share: range, outbox: Connection) -> None:
    signal.signal(signal.SIGINT, lambda *_: None)  # the parent answers Ctrl-C
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that the worker cleans up
    try:
        with closing(worker(share)) as results:
            for result in results:
                outbox.send(result)
    except BotFailure as failure:
        outbox.send(failure)
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
