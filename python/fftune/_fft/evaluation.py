"""Divides a recipe into jobs. A step that cannot be fused has its operand stored, and starts the next."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from fftune._fft.job import Output, transform_of
from fftune._fft.layout import Layout, dense
from fftune._fft.lazy import Lazy, Transform, UnfusableError, stored
from fftune._fft.recipe import Result, Step
from fftune._fft.steps import STEPS
from fftune._fft.transforms import hold


class Launch(NamedTuple):
    transform: Transform
    outputs: list[Output]


class Evaluation:
    def __init__(self, results: Sequence[Result], inputs: Sequence[Layout]) -> None:
        self.layouts = list(inputs)
        """Of each buffer: the inputs, and then those that the launches fill."""
        self.launches: list[Launch] = []
        self.splits: list[str] = []
        """Why each operand was stored."""
        self._arrays: dict[Step, Lazy] = {}
        self._copies: dict[Lazy, Lazy] = {}
        arrays = [self.array(result.step) for result in results]
        self.first_result = len(self.layouts)
        """The results have the last buffers."""
        self._launch([*map(self._output, arrays, results)])

    @property
    def has_gaps(self) -> bool:
        return any(array.held and array.held.has_gaps for _, outputs in self.launches for array, _ in outputs)

    @property
    def loads(self) -> int:
        """The most that one element of any array takes."""
        return max(array.loads for array in self._arrays.values())

    def array(self, step: Step) -> Lazy:
        if step not in self._arrays:
            is_input = step.name == "input"
            self._arrays[step] = self._stored(step.options[0]) if is_input else self._applied(step)
        return self._arrays[step]

    def _stored(self, buffer: int) -> Lazy:
        return stored(buffer, self.layouts[buffer])

    def _applied(self, step: Step) -> Lazy:
        operands = [self.array(operand) for operand in step.operands]
        while True:
            try:
                return STEPS[step.name](step.dtype, *operands, *step.options)
            except UnfusableError as error:
                self.splits.append(str(error))
                held = [place for place, operand in enumerate(operands) if operand.held]
                if not held and step.name not in ("fold", "overlap_add"):
                    raise
                if not held:
                    return STEPS[step.name](step.dtype, hold(operands[0]), *operands[1:], *step.options)
                smallest = min(reversed(held), key=lambda place: math.prod(operands[place].shape))
                operands[smallest] = self._copy(operands[smallest])

    def _copy(self, array: Lazy) -> Lazy:
        if array not in self._copies:
            output = self._output(array)
            self._launch([output])
            self._copies[array] = self._stored(output.buffer)
        return self._copies[array]

    def _output(self, array: Lazy, result: Result | None = None) -> Output:
        layout = dense(array.shape, result and result.order or array.order, array.dtype)
        self.layouts.append(layout._replace(strides=result and result.strides or layout.strides))
        return Output(array if array.held else hold(array), len(self.layouts) - 1)

    def _launch(self, outputs: Sequence[Output]) -> None:
        """A convolution also stores what its first transform holds."""
        by_transform: dict[Transform, list[Output]] = {}
        for output in outputs:
            by_transform.setdefault(transform_of(output.array), []).append(output)
        for last in [each for each in by_transform if each.is_inverse_of_source]:
            by_transform[last] += by_transform.pop(transform_of(last.source), [])
        self.launches += map(Launch._make, by_transform.items())
