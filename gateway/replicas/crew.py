"""How a process shares the work with others like it. On SQLite there are none."""

from collections.abc import Callable, Coroutine
from typing import Any, NoReturn, Protocol, TypeAlias

from gateway.runtime import Runtime
from gateway.waker import Jobs, LocalWaker, Waker

Work: TypeAlias = Callable[[], Coroutine[Any, Any, None]]


class Crew(Protocol):
    @property
    def waker(self) -> Waker: ...

    async def run(self) -> None:
        """Keep in touch until cancelled."""

    async def hold(self, duty: str, work: Work, *, exclusive: bool = True) -> None:
        """Wait until this process may do the work, and do it. If it loses that right, cancel the work and return."""


class Alone:
    def __init__(self, runtime: Runtime, jobs: Jobs) -> None:
        self._journal = runtime.journal
        self.waker = LocalWaker(runtime.journal, runtime.worker, jobs)

    async def run(self) -> NoReturn:
        await self._journal.watch()

    async def hold(self, duty: str, work: Work, *, exclusive: bool = True) -> None:
        await work()


def crew_for(runtime: Runtime, jobs: Jobs) -> Crew:
    if not runtime.journal.store.database.shared:
        return Alone(runtime, jobs)
    from gateway.replicas.replica import Replica

    return Replica(runtime, jobs)
