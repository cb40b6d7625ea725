"""Divides a transform of more axes or points than a grid has into several, each of which can be a job."""

from collections.abc import Sequence
from contextlib import suppress
from typing import cast

import torch
from torch._inductor.virtualized import V
from torch.fx import Graph, Node, map_arg

from fftune._backend import nodes
from fftune._fft.arguments import in_groups
from fftune._fft.lazy import UnfusableError

aten = torch.ops.aten

_FOURIER = (aten._fft_c2c.default, aten._fft_r2c.default, aten._fft_c2r.default)


def _split(graph: Graph, transform: Node) -> None:
    """The node keeps its result, and a new one goes before it. A real axis stays on the side of the reals."""
    source, _, norm, last_option = transform.args
    dims = cast("Sequence[int]", transform.args[1])
    if not dims:
        return
    is_r2c = transform.target is aten._fft_r2c.default
    extents = nodes.hinted_layout(transform.all_input_nodes[0] if is_r2c else transform).shape
    inner, *others = in_groups(dims, [extents[dim] for dim in dims])
    if not others:
        return
    outer = dims[: -len(inner)]
    with graph.inserting_before(transform):
        if is_r2c:
            first = graph.call_function(aten._fft_r2c.default, (source, inner, norm, last_option))
        else:
            is_forward = transform.target is aten._fft_c2c.default and last_option
            first = graph.call_function(aten._fft_c2c.default, (source, outer, norm, is_forward))
    with V.fake_mode:
        example = first.target(*map_arg(first.args, nodes.example))  # type: ignore[operator]
    first.meta.update(val=example, stack_trace=transform.meta.get("stack_trace"))
    if is_r2c:
        transform.target, transform.args = aten._fft_c2c.default, (first, outer, norm, True)
    else:
        transform.args = (first, inner, norm, last_option)
    _split(graph, transform if is_r2c else first)


def split_transforms(graph: Graph) -> None:
    for transform in [node for node in graph.nodes if node.target in _FOURIER]:
        with suppress(UnfusableError):
            _split(graph, transform)
