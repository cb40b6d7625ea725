"""A recipe for arrays of known layouts, ready to launch."""

import math
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from typing import NamedTuple

from fftune._extension import runtime
from fftune._fft.dtypes import DType
from fftune._fft.evaluation import Evaluation
from fftune._fft.job import write_job
from fftune._fft.layout import dense
from fftune._fft.lazy import MANY_TERMS
from fftune._fft.library import Array, Memory
from fftune._fft.recipe import Result

_MOST_PLANS = 4096

PLANS: dict[Hashable, "Plan"] = {}
"""By all that decides them. A lookup is all that a call adds to its launches."""

WATCHERS: list[Callable[[str, int], None]] = []
"""Each hears of the problem, as JSON, and the GPU of each job of a new plan."""


class _Launch(NamedTuple):
    job: runtime.LoadedJob
    buffers: list[int]
    allocate_temp: Callable[[], Array] | None


class Plan:
    def __init__(self, memory: Memory, results: Sequence[Result], arrays: Sequence[Array]) -> None:
        gpus = sorted({memory.gpu(array) for array in arrays})
        if len(gpus) > 1:
            raise RuntimeError(f"the arrays must be on one GPU, and are on {' and '.join(map(str, gpus))}")
        self._memory = memory
        self._gpu = gpus[0]
        evaluation = Evaluation(results, [memory.layout(array) for array in arrays])
        layouts = evaluation.layouts
        held = {buffer: array.held for _, outputs in evaluation.launches for array, buffer in outputs if array.held}
        self.is_deterministic = all(each.terms < MANY_TERMS for each in held.values())
        self._allocators = [memory.allocator(layouts[each], self._gpu, held[each].has_gaps) for each in sorted(held)]
        self._first_result = evaluation.first_result
        self._launches: list[_Launch] = []
        for transform, outputs in evaluation.launches:
            if math.prod(transform.shape) > 0 and any(math.prod(array.shape) > 0 for array, _ in outputs):
                job = write_job(transform, outputs, layouts)
                loaded = runtime.LoadedJob(job, self._gpu)
                temp = memory.allocator(dense([loaded.temp_bytes], (0,), DType.uint8), self._gpu, False)
                self._launches.append(_Launch(loaded, job.buffers, temp if loaded.temp_bytes else None))
                for watcher in WATCHERS:
                    watcher(loaded.problem, self._gpu)

    def run(self, arrays: Sequence[Array]) -> list[Array]:
        """The libraries' allocators keep to the order of the stream, so memory may be freed before its kernel runs."""
        address = self._memory.address
        stream = self._memory.stream(self._gpu)
        buffers = [*arrays]
        for allocate in self._allocators:
            buffers.append(allocate())
        for job, indices, allocate_temp in self._launches:
            temp = allocate_temp and allocate_temp()
            addresses = []
            for index in indices:
                addresses.append(address(buffers[index]))
            job.launch(addresses, address(temp) if allocate_temp else 0, stream)
        return buffers[self._first_result :]


def keep(key: Hashable, plan: Plan) -> Plan:
    """Making one again compiles nothing."""
    if len(PLANS) >= _MOST_PLANS:
        PLANS.clear()
    PLANS[key] = plan
    return plan


def select_from(database: Path) -> None:
    runtime.use_database(database)
    PLANS.clear()
