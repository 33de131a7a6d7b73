"""Send requests from several threads, and take their answers in one."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from threading import Event
from typing import TypeVar

J = TypeVar("J")
T = TypeVar("T")


def map_in_parallel(jobs: Sequence[J], work: Callable[[J], T], parallel: int) -> Iterator[tuple[int, T]]:
    """Like `run_in_parallel`, for jobs that need no order. Each result comes with its job's index."""
    return run_in_parallel([[index] for index in range(len(jobs))], lambda index: work(jobs[index]), parallel)


def run_in_parallel(chains: Sequence[Sequence[J]], work: Callable[[J], T], parallel: int) -> Iterator[tuple[J, T]]:
    """Yield each job with its result, as it ends. The jobs of one chain are done in turn.

    After a failure no job is begun. Those under way are paid for, so they are handed on before it is raised.
    """
    ended: SimpleQueue[tuple[J, T] | None] = SimpleQueue()
    stopping = Event()

    def run(chain: Sequence[J]) -> None:
        try:
            for job in chain:
                if not stopping.is_set():
                    ended.put((job, work(job)))
        except BaseException:
            stopping.set()
            raise
        finally:
            ended.put(None)

    with ThreadPoolExecutor(parallel) as pool:
        futures = [pool.submit(run, chain) for chain in chains]
        try:
            for _ in futures:
                yield from iter(ended.get, None)
        finally:
            stopping.set()
    for future in futures:
        future.result()
