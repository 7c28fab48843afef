"""Sharing tasks among worker processes, which never outlive the process that started them."""

import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

Task = TypeVar("Task")
Answer = TypeVar("Answer")


class WorkerDied(Exception):
    """A worker ended before it had answered: it was killed, or ran out of memory."""


def in_processes(work: Callable[[Task], Answer], tasks: Iterable[Task], jobs: int) -> Generator[Answer, None, None]:
    """The answers, in the tasks' order. One job starts no process.

    An exception in `work` is raised here. However the generator ends, its workers are stopped at once.
    """
    if jobs == 1:
        yield from map(work, tasks)
        return
    workers: list[_TaskWorker] = []
    try:
        workers.extend(_TaskWorker() for _ in range(jobs))
        for worker in workers:
            worker.send(work)
        yield from _answers(workers, tasks)
    finally:
        for worker in workers:
            worker.stop()


def _answers(workers: list["_TaskWorker"], tasks: Iterable[object]) -> Generator[Any, None, None]:
    waiting = enumerate(tasks)
    busy: dict[object, tuple[_TaskWorker, int]] = {}  # by pipe: the worker, and the number of its task
    early: dict[int, object] = {}  # answers that came before their turn
    turn = 0

    def give_task(worker: _TaskWorker) -> None:
        if numbered := next(waiting, None):
            number, task = numbered
            worker.send(task)
            busy[worker.pipe] = worker, number

    for worker in workers:
        give_task(worker)
    while busy:
        # Windows notices Ctrl+C only between waits.
        for pipe in wait([worker.pipe for worker, _ in busy.values()], timeout=0.2):
            worker, number = busy.pop(pipe)
            early[number] = worker.answer()
            give_task(worker)
        while turn in early:
            yield early.pop(turn)
            turn += 1


class _TaskWorker:
    """One process. It is sent the function first, and then a task at a time."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end,), daemon=True)
        # The worker inherits this, so Ctrl+C cannot interrupt it with a traceback while it is still starting.
        usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            self._process.start()
        finally:
            signal.signal(signal.SIGINT, usual)
        far_end.close()

    def send(self, message: object) -> None:
        try:
            self.pipe.send(message)
        except OSError as error:
            raise WorkerDied from error

    def answer(self) -> object:
        try:
            answer, error = self.pipe.recv()
        except (EOFError, OSError) as broken:
            raise WorkerDied from broken
        if error:
            raise error
        return answer

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def _serve(pipe: "Connection[object, Any]") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # only the command itself answers Ctrl+C
    threading.Thread(target=_end_with, args=(multiprocessing.parent_process(),), daemon=True).start()
    with suppress(EOFError, OSError):
        work = pipe.recv()
        while True:
            pipe.send(_attempt(work, pipe.recv()))


def _attempt(work: Callable[[Task], Answer], task: Task) -> tuple[Answer | None, Exception | None]:
    try:
        return work(task), None
    except Exception as error:
        error.add_note(traceback.format_exc())  # pickling drops the traceback
        return None, error


def _end_with(parent: BaseProcess) -> None:
    """End this process when its parent ends, even if the parent was killed and could stop nothing."""
    parent.join()
    os._exit(1)
