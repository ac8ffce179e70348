"""Films a page's steps on several processes at once, if they are long enough to repay starting those."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from itertools import count
from multiprocessing.sharedctypes import Synchronized
from multiprocessing.synchronize import Event

from sandbox.cli.collector import collect_less_often
from sandbox.extras.page import clips
from sandbox.extras.page.clips import FilmedStep
from sandbox.extras.page.plans import StepPlan
from sandbox.files.errors import BadInput

FRAMES_TO_REPAY_A_WORKER = 400
"""Starting a worker takes about as long as filming this many frames."""
_MOST_WORKERS = 8
"""Each takes about 150 MB, and more would only wait for the longest step."""
_PROGRESS_EVERY = 0.1

_count_frame: Callable[[], None]
"""In a worker, tells the parent of each frame. Shared values can reach a process only as it starts."""


def film_steps(
    plans: Sequence[StepPlan], theme: str, loss: int, progress: Callable[[int], None]
) -> list[FilmedStep]:
    """Film each step. `progress` is told how many frames are done."""
    frames = sum(plan.frame_count for plan in plans)
    workers = min(os.cpu_count() or 1, _MOST_WORKERS, len(plans), frames // FRAMES_TO_REPAY_A_WORKER)
    if workers < 2:
        done = count(1)
        return [clips.Filming(plan, theme, lambda: progress(next(done))).run(loss) for plan in plans]
    try:
        return _film_in_workers(plans, partial(_film, theme=theme, loss=loss), workers, progress)
    except BrokenProcessPool:
        raise BadInput("a process that was filming the steps has died; was it out of memory?") from None


def _film_in_workers(
    plans: Sequence[StepPlan],
    film: Callable[[StepPlan], FilmedStep],
    workers: int,
    progress: Callable[[int], None],
) -> list[FilmedStep]:
    context = multiprocessing.get_context("spawn")  # a fork is not safe beside the progress bar's thread
    done = context.Value("q", 0)
    stop = context.Event()
    # The longest steps start first, so that no worker is left alone with one at the end.
    order = sorted(range(len(plans)), key=lambda index: -plans[index].frame_count)
    pool = ProcessPoolExecutor(workers, context, _start_worker, (done, stop))
    try:
        jobs = {index: pool.submit(film, plans[index]) for index in order}
        unfinished = set(jobs.values())
        while unfinished:
            finished, unfinished = wait(unfinished, _PROGRESS_EVERY, FIRST_COMPLETED)
            for job in finished:
                job.result()  # this raises the job's error, without waiting for the others
            progress(done.get_obj().value)
        return [jobs[index].result()._replace(plan=plan) for index, plan in enumerate(plans)]
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def _start_worker(done: "Synchronized[int]", stop: Event) -> None:
    def count_frame() -> None:
        if stop.is_set():
            raise KeyboardInterrupt
        with done.get_lock():
            done.value += 1

    global _count_frame
    _count_frame = count_frame
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the parent too, which then sets `stop`
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    collect_less_often()


def _end_with_the_parent() -> None:
    """End this worker if its parent is killed. It would otherwise wait for another job for ever."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _film(plan: StepPlan, theme: str, loss: int) -> FilmedStep:
    filmed = clips.Filming(plan, theme, _count_frame).run(loss)
    return filmed._replace(
        plan=StepPlan([])
    )  # the parent has the plan, and would run its script to unpickle it
