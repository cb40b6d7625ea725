"""The back end of `torch.compile`: inductor, with a pass that fuses each FFT with the element-wise steps around it."""

import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from torch._inductor import config, list_mode_options
from torch._inductor.compile_fx import compile_fx
from torch._inductor.custom_graph_pass import CustomGraphPass, get_hash_for_files
from torch._inductor.decomposition import select_decomp_table
from torch.fx import Graph, GraphModule

from fftune._backend.rewriting import conjugate_numbers, decompose_rest, fuse_transforms
from fftune._backend.rules import KEPT_WHOLE
from fftune._backend.splitting import split_transforms

Report = Callable[[str], object]

_SOURCES = tuple(map(str, sorted(Path(__file__).parents[1].glob("_[bf]*/*.py"))))


class _Fusion(CustomGraphPass):
    def __init__(self, report: Report | None, users_pass: Any) -> None:  # noqa: ANN401
        self._report = report
        self._users_pass = users_pass

    def __deepcopy__(self, _: object) -> "_Fusion":
        """Inductor copies its settings, and a copy of the report would reach nobody."""
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _Fusion, (None, None)

    def __call__(self, graph: Graph) -> None:
        conjugate_numbers(graph)
        split_transforms(graph)
        lines = fuse_transforms(graph)
        decompose_rest(graph)
        if self._report and lines:
            self._report("\n".join(lines))
        for users_pass in self._users_pass if isinstance(self._users_pass, Sequence) else [self._users_pass]:
            if users_pass:
                users_pass(graph)

    def uuid(self) -> bytes | None:
        """None turns inductor's caches off, from which a graph would come without this pass."""
        return None if self._report or self._users_pass else get_hash_for_files(_SOURCES)


class _Decompositions(dict[Any, Any]):
    """Those of inductor's present settings, but for what the pass must see whole."""

    def __init__(self) -> None:
        super().__init__({op: function for op, function in select_decomp_table().items() if op not in KEPT_WHOLE})

    def __reduce__(self) -> tuple[Any, ...]:
        """Inductor pickles it for the keys of its caches, and would use none, since the functions cannot be."""
        return _Decompositions, ()


def _may_transform(module: GraphModule) -> bool:
    targets = (
        str(node.target) for each in module.modules() if isinstance(each, GraphModule) for node in each.graph.nodes
    )
    return any(word in target for target in targets for word in ("fft", "stft", "call_whole"))


def compile_graph(
    module: GraphModule, inputs: Sequence[Any], *, mode: str | None = None, options: Mapping[str, Any] | None = None
) -> object:
    """`mode` and `options` are inductor's. The option `report` is True, or a function that gets each graph's report."""
    settings = {**list_mode_options(mode or "default"), **(options or {})}
    report = settings.pop("report", None)
    if not _may_transform(module):
        return compile_fx(module, inputs, config_patches=settings)
    report = (lambda text: print(text, file=sys.stderr)) if report is True else report
    users_pass = settings.get("post_grad_custom_pre_pass", config.post_grad_custom_pre_pass)
    settings["post_grad_custom_pre_pass"] = _Fusion(report, users_pass)
    with config.patch(settings):
        table = _Decompositions()
    return compile_fx(module, inputs, config_patches=settings, decompositions=table)
