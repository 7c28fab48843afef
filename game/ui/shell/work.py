"""Slow work in other processes, so that the window stays live. A worker imports this, so it must not import pygame."""

import importlib
import multiprocessing
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import Literal, TypeVar

from game.content.garbage_collection import collector_paused

Result = TypeVar("Result")
Step = TypeVar("Step")
Message = tuple[Literal["step", "done", "failed"], bytes]

_IDLE_WORKERS = 2


class WorkFailed(Exception):
    """The task raised an error, or its process died."""


def _perform(pickled: bytes) -> Generator[Message, None, None]:
    """Run a task, and yield a message for each step and for its end."""
    try:
        result = pickle.loads(pickled)()
        if isinstance(result, Generator):
            with closing(result) as steps:
                try:
                    while True:
                        yield "step", pickle.dumps(next(steps))
                except StopIteration as stop:
                    result = stop.value
        yield "done", pickle.dumps(result)
    except Exception:
        yield "failed", traceback.format_exc().encode()


def _hand_over(pickled: bytes, done: Callable[[Result], object]) -> None:
    """Unpickle a result and give it to `done`."""
    with collector_paused():
        result = pickle.loads(pickled)
    done(result)


def _load(module: str) -> None:
    importlib.import_module(module)


def _serve(pipe: "Connection[Message, bytes]") -> None:
    """A worker's whole life: perform each task that arrives, until the game closes the pipe."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Leaving by an exception lets a cancelled task stop the processes that it started.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with suppress(EOFError, OSError):
        while True:
            with closing(_perform(pipe.recv())) as messages:
                for message in messages:
                    pipe.send(message)


class _Worker:
    """One process, kept between jobs so that its caches stay warm."""

    def __init__(self) -> None:
        # Spawn is what Windows and macOS do, and forking a process that has a window is unsafe.
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end,))
        self._process.start()
        far_end.close()

    def begin(self, task: bytes) -> None:
        def send() -> None:
            with suppress(OSError):
                self._pipe.send(task)

        # A large task would block the window until the new process starts to read it.
        threading.Thread(target=send, daemon=True).start()

    def messages(self) -> Iterator[Message]:
        try:
            while self._pipe.poll():
                yield self._pipe.recv()
        except (EOFError, OSError):
            yield "failed", b"The process that was doing the work has stopped."

    def stop(self) -> None:
        self._process.terminate()


class BackgroundJob:
    """Work that has been started. After `cancel`, none of its callbacks is called."""

    def __init__(self, task: bytes, on_step: Callable[[bytes], object], on_done: Callable[[bytes], object]) -> None:
        self.task = task
        self.on_step = on_step
        self.on_done = on_done
        self.running = True
        self.worker: _Worker | None = None

    def cancel(self) -> None:
        if self.running and self.worker:
            self.worker.stop()
        self.running = False


class Workers:
    """The processes that do slow work. With `inline` each job is done in this process instead, at the next `poll`.

    A task is a module-level function or a `functools.partial` of one; it and its result must pickle.
    """

    def __init__(self, inline: bool = False) -> None:
        self._inline = inline
        self._jobs: list[BackgroundJob] = []
        self._idle: list[_Worker] = []

    @property
    def busy(self) -> bool:
        return any(job.running for job in self._jobs)

    def start(self, task: Callable[[], Result], done: Callable[[Result], object]) -> BackgroundJob:
        return self._begin(BackgroundJob(pickle.dumps(task), lambda _: None, lambda result: _hand_over(result, done)))

    def warm(self, module: str) -> None:
        """Have a process ready, with this module imported, for work that is soon to come."""
        if not self._inline and not self.busy:
            self.start(partial(_load, module), lambda _: None)

    def start_steps(
        self,
        task: Callable[[], Generator[Step, None, Result]],
        progress: Callable[[Step], object],
        done: Callable[[Result], object],
    ) -> BackgroundJob:
        """Start a generator function. What it yields goes to `progress`, and what it returns to `done`."""
        job = BackgroundJob(
            pickle.dumps(task), lambda step: _hand_over(step, progress), lambda end: _hand_over(end, done)
        )
        return self._begin(job)

    def _begin(self, job: BackgroundJob) -> BackgroundJob:
        if not self._inline:
            job.worker = self._idle.pop() if self._idle else _Worker()
            job.worker.begin(job.task)
        self._jobs.append(job)
        return job

    def poll(self) -> bool:
        """Call the callbacks that are due, and say whether there were any. Raises WorkFailed."""
        self._jobs = [job for job in self._jobs if job.running]
        delivered = [self._deliver(job) for job in list(self._jobs) if job.running]
        return any(delivered)

    def _deliver(self, job: BackgroundJob) -> bool:
        delivered = False
        messages = job.worker.messages() if job.worker else _perform(job.task)
        for kind, payload in messages:
            delivered = True
            if kind == "failed":
                job.cancel()
                raise WorkFailed(payload.decode())
            if kind == "step":
                job.on_step(payload)
            else:
                self._release(job)
                job.on_done(payload)
            if not job.running:
                break
        return delivered

    def _release(self, job: BackgroundJob) -> None:
        """End a finished job, and keep its worker for the next if there is room."""
        if job.worker and len(self._idle) < _IDLE_WORKERS:
            self._idle.append(job.worker)
            job.worker = None
        job.cancel()

    def close(self) -> None:
        for job in self._jobs:
            job.cancel()
        while self._idle:
            self._idle.pop().stop()
