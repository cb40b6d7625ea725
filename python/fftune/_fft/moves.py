"""The steps that move elements and compute nothing. A negative dimension counts from the end."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from fftune._fft.body import Body, Padding
from fftune._fft.index import Index, Place
from fftune._fft.layout import Order, Shape, replaced, same_shape
from fftune._fft.lazy import MANY_TERMS, Element, Lazy, Move, UnfusableError

PlaceMap = Callable[[Body, Place], Place]


def _gathered(array: Lazy, shape: Shape, order: Order, source_of: PlaceMap) -> Lazy:
    def write(element: Element, place: Place) -> str:
        return element.read(array, source_of(element.body, place))

    return Lazy(shape, array.dtype, order, write, array.loads, streamed=array.streamed, constant=array.constant)


def _scattered(
    array: Lazy, shape: Shape, order: Order, move: Move, target_of: PlaceMap, *, gaps: bool = False, terms: int = 1
) -> Lazy:
    held = array.held
    assert held
    if terms > 1 and array.dtype != array.dtype.computed:
        raise UnfusableError("sums are not formed in half precision")
    moved = replace(
        held,
        locate=lambda body, place: target_of(body, held.locate(body, place)),
        moves=(*held.moves, move),
        has_gaps=held.has_gaps or gaps or terms > 1,
        terms=held.terms * terms,
    )
    return Lazy(shape, array.dtype, order, lambda element, place: element.read(array, place), array.loads, moved)


def _require_loaded(array: Lazy, step: str) -> None:
    if array.held:
        raise UnfusableError(f"{step} is fused only before a transform")


def _require_held(array: Lazy, step: str) -> None:
    if not array.held:
        raise UnfusableError(f"{step} is fused only after a transform")


def resize(array: Lazy, dim: int, start: int, length: int, mode: Padding = "constant") -> Lazy:
    """Element i is the array's element `start` + i. The mode says what lies outside the array: by default zeros."""
    dim %= array.rank
    given = array.shape[dim]
    shape = replaced(array.shape, dim, length)
    is_crop = start >= 0 and start + length <= given
    if is_crop and length == given:
        return array
    if array.held:
        if is_crop or mode == "constant":
            return fold(array, dim, -start, length)
        if mode == "circular" and length == given:
            return fold(array, dim, -start, length, mode)
        raise UnfusableError("padding with copies is fused only before a transform")

    def source_of(body: Body, place: Place) -> Place:
        index = place.indices[dim] + start
        return place.moved(dim, index if is_crop else body.padded(index, given, mode, length))

    def write(element: Element, place: Place) -> str:
        index = place.indices[dim] + start
        inside = element.body.within(index, given)
        value = element.read(array, place.moved(dim, index, inside))
        return element.body.let(f"choose({inside}, {value}, {array.dtype.computed.cpp}{{}})") if inside else value

    if is_crop or mode != "constant":
        return _gathered(array, shape, array.order, source_of)
    zero_from = dict(array.zero_from)
    zero_from[dim] = zero_from.get(dim, given) - start
    return Lazy(shape, array.dtype, array.order, write, array.loads, None, array.streamed, tuple(zero_from.items()))


def fold(array: Lazy, dim: int, start: int, length: int, mode: Padding = "constant") -> Lazy:
    """The adjoint of `resize`: element i is added to what element `start` + i stands for in an array of that length."""
    _require_held(array, "folding")
    dim %= array.rank
    given = array.shape[dim]
    is_roll = mode == "circular" and length == given

    def target_of(body: Body, place: Place) -> Place:
        index = place.indices[dim] + start
        if mode == "constant":
            return place.moved(dim, index, body.within(index, length))
        return place.moved(dim, body.padded(index, length, mode, given))

    return _scattered(
        array,
        replaced(array.shape, dim, length),
        array.order,
        ("fold", dim, start, length, mode),
        target_of,
        gaps=mode == "constant" and (start > 0 or start + given < length),
        terms=1 if mode == "constant" or is_roll else 2 if mode == "reflect" and start == 0 else MANY_TERMS,
    )


def stride(array: Lazy, dim: int, start: int, length: int, step: int) -> Lazy:
    """Element i is the array's element `start` + i·`step`. The step may be negative."""
    if step == 1:
        return resize(array, dim, start, length)
    dim %= array.rank
    shape = replaced(array.shape, dim, length)

    def moved(_: Body, place: Place) -> Place:
        return place.moved(dim, place.indices[dim] * step + start)

    if array.held and step == -1 and length == array.shape[dim]:
        return _scattered(array, shape, array.order, ("flip", dim), moved)
    _require_loaded(array, "a slice with a step")
    return _gathered(array, shape, array.order, moved)


def _with_joined_rearrangements(array: Lazy) -> Lazy:
    """Two that undo each other must not keep a convolution apart."""
    assert array.held
    match array.held.moves:
        case (*before, ("rearrange", tuple(first)), ("rearrange", tuple(second))):
            dims = tuple(None if dim is None else first[dim] for dim in second)
            is_undone = not before and dims == tuple(range(len(array.held.transform.shape)))
            return replace(array, held=replace(array.held, moves=() if is_undone else (*before, ("rearrange", dims))))
    return array


def rearrange(array: Lazy, dims: Sequence[int | None]) -> Lazy:
    """The result has these of the array's dimensions, and a new one of length 1 for None. The others have length 1."""
    if list(dims) == list(range(array.rank)):
        return array
    shape = tuple(1 if dim is None else array.shape[dim] for dim in dims)
    kept = iter(dims.index(dim) for dim in array.order if dim in dims)
    order = tuple(place if dim is None else next(kept) for place, dim in enumerate(dims))

    def source_of(_: Body, place: Place) -> Place:
        indices = (place.indices[dims.index(dim)] if dim in dims else Index() for dim in range(array.rank))
        return Place(tuple(indices), place.conditions)

    def target_of(_: Body, place: Place) -> Place:
        return Place(tuple(Index() if dim is None else place.indices[dim] for dim in dims), place.conditions)

    if array.held:
        return _with_joined_rearrangements(_scattered(array, shape, order, ("rearrange", tuple(dims)), target_of))
    zero_from = tuple((dims.index(dim), index) for dim, index in array.zero_from if dim in dims)
    return replace(_gathered(array, shape, order, source_of), zero_from=zero_from)


def transpose(array: Lazy, first: int, second: int) -> Lazy:
    dims = list(range(array.rank))
    dims[first], dims[second] = dims[second], dims[first]
    return rearrange(array, dims)


def broadcast_place(array: Lazy, shape: Shape, place: Place) -> Place:
    """In the array, of a place in its expansion to the shape."""
    indices = (place.indices[dim] if array.shape[dim] == shape[dim] else Index() for dim in range(-array.rank, 0))
    return Place(tuple(indices), place.conditions)


def expand(array: Lazy, shape: Shape) -> Lazy:
    if same_shape(array.shape, shape):
        return array
    _require_loaded(array, "broadcasting to a larger shape")
    added = len(shape) - array.rank
    order = (*range(added), *(dim + added for dim in array.order))
    return replace(_gathered(array, shape, order, lambda _, place: broadcast_place(array, shape, place)), streamed=None)


def _joined(place: Place, hop: int) -> Place:
    *others, frame, point = place.indices
    return Place((*others, frame * hop + point), place.conditions)


def frames(array: Lazy, size: int, hop: int) -> Lazy:
    """Cuts the last dimension into all the whole frames that start at multiples of the hop."""
    _require_loaded(array, "cutting into frames")
    shape = (*array.shape[:-1], (array.shape[-1] - size) // hop + 1, size)
    framed = _gathered(array, shape, (*array.order, array.rank), lambda _, place: _joined(place, hop))
    return replace(framed, streamed=None) if hop < size else framed


def overlap_add(array: Lazy, hop: int) -> Lazy:
    """The adjoint of `frames`."""
    _require_held(array, "joining frames")
    *others, count, size = array.shape
    joined = len(others)
    order = tuple(dim for dim in array.order if dim <= joined)
    if size > 1:  # frames of one point keep their place in memory
        order = (*(dim for dim in order if dim != joined), joined)
    return _scattered(
        array,
        (*others, (count - 1) * hop + size),
        order,
        ("overlap_add", hop),
        lambda _, place: _joined(place, hop),
        gaps=hop > size,
        terms=1 if hop >= size else 2 if 2 * hop >= size else MANY_TERMS,
    )
