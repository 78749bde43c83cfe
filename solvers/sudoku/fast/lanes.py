"""A Numba type for 32 lanes of 16 bits, made of portable LLVM operations.

LLVM maps them to whatever the processor has. `&`, `|`, `^`, `+`, `-`, `<<` and `>>` work lane
by lane, and so do `==`, `!=`, `<` and `>`, which set all the bits of a lane or none. A whole number
on the right stands for itself in every lane. The functions here work only in compiled code.
"""

import operator
from collections.abc import Callable, Iterable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.extending import lower_builtin, models, register_model, type_callable

from solvers.compiled import Compiled

Lanes = Any

WIDTH = 32
_LANE = ir.IntType(16)
_BYTE = ir.IntType(8)
_INDEX = ir.IntType(32)
_NUMBER = ir.IntType(64)
_VECTOR = ir.VectorType(_LANE, WIDTH)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_LANES = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _shuffle(builder: Any, first: Any, second: Any, sources: Iterable[int]) -> Any:
    indexes = list(sources)
    return builder.shuffle_vector(first, second, ir.VectorType(_INDEX, len(indexes))(indexes))


def _as_vector(builder: Any, value: Any) -> Any:
    if value.type == _VECTOR:
        return value
    vector = builder.insert_element(_VECTOR(None), builder.trunc(value, _LANE), _INDEX(0))
    return _shuffle(builder, vector, vector, [0] * WIDTH)


def _nonzero(builder: Any, vector: Any) -> Any:
    return builder.icmp_unsigned("!=", vector, _VECTOR(None))


def _call(builder: Any, name: str, result: Any, vector: Any) -> Any:
    signature = ir.FunctionType(result, [_VECTOR])
    function = get_or_insert_function(builder.module, signature, f"llvm.{name}.v{WIDTH}i16")
    return builder.call(function, [vector])


def _define_operator(function: Any, emit: Callable[[Any, Any, Any], Any]) -> None:
    def lower(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return emit(builder, values[0], _as_vector(builder, values[1]))

    type_callable(function)(lambda _: lambda left, right: _LANES if left == _LANES else None)
    lower_builtin(function, _LanesType, _LanesType)(lower)
    lower_builtin(function, _LanesType, types.Integer)(lower)


def _comparison(symbol: str) -> Callable[[Any, Any, Any], Any]:
    return lambda builder, *sides: builder.sext(builder.icmp_unsigned(symbol, *sides), _VECTOR)


for _function, _emit in {
    operator.and_: ir.IRBuilder.and_,
    operator.or_: ir.IRBuilder.or_,
    operator.xor: ir.IRBuilder.xor,
    operator.add: ir.IRBuilder.add,
    operator.sub: ir.IRBuilder.sub,
    operator.lshift: ir.IRBuilder.shl,
    operator.rshift: ir.IRBuilder.lshr,
    operator.eq: _comparison("=="),
    operator.ne: _comparison("!="),
    operator.lt: _comparison("<"),
    operator.gt: _comparison(">"),
}.items():
    _define_operator(_function, _emit)

type_callable(operator.invert)(lambda _: lambda lanes: _LANES if lanes == _LANES else None)
lower_builtin(operator.invert, _LanesType)(lambda _, builder, __, values: builder.not_(*values))


def _operation(result: Any, emit: Callable[..., Any]) -> Compiled:
    """A function for compiled code. `emit` gets the builder and the arguments' LLVM values.

    An array arrives as a pointer to its start. Nothing checks its length.
    """

    def function(*arguments: Any) -> Any:
        raise TypeError("operations on lanes work only in compiled code")

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        arguments = [
            context.make_array(kind)(context, builder, value).data
            if isinstance(kind, types.Buffer)
            else value
            for kind, value in zip(signature.args, values, strict=True)
        ]
        return emit(builder, *arguments)

    type_callable(function)(lambda _: lambda first=None, second=None, third=None: result)
    lower_builtin(function, types.VarArg(types.Any))(lower)
    return function


def _where(builder: Any, condition: Any, chosen: Any, otherwise: Any) -> Any:
    choices = _as_vector(builder, chosen), _as_vector(builder, otherwise)
    return builder.select(_nonzero(builder, condition), *choices)


def _any_set(builder: Any, vector: Any) -> Any:
    flags = builder.bitcast(_nonzero(builder, vector), ir.IntType(WIDTH))
    return builder.icmp_unsigned("!=", flags, flags.type(0))


def _largest(builder: Any, vector: Any) -> Any:
    return builder.zext(_call(builder, "vector.reduce.umax", _LANE, vector), _NUMBER)


def _lane(builder: Any, vector: Any, index: Any) -> Any:
    return builder.zext(builder.extract_element(vector, index), _NUMBER)


def _load(builder: Any, array: Any, kind: Any = _VECTOR) -> Any:
    return builder.load(builder.bitcast(array, kind.as_pointer()), align=1)


def _store(builder: Any, array: Any, vector: Any) -> Any:
    builder.store(vector, builder.bitcast(array, vector.type.as_pointer()), align=1)
    return ir.PointerType(_BYTE)(None)


everywhere = _operation(_LANES, _as_vector)
where = _operation(_LANES, _where)
bit_counts = _operation(_LANES, lambda builder, vector: _call(builder, "ctpop", _VECTOR, vector))
any_set = _operation(types.boolean, _any_set)
largest = _operation(types.int64, _largest)
lane = _operation(types.int64, _lane)
load = _operation(_LANES, _load)
store = _operation(types.none, _store)


def constant(values: list[int]) -> Compiled:
    """A function of no arguments that gives these lanes."""
    return _operation(_LANES, lambda _: _VECTOR(values))


def permutation(sources: list[int]) -> Compiled:
    """A function of a vector. Lane i of its result is the vector's lane `sources[i]`."""
    return _operation(_LANES, lambda builder, vector: _shuffle(builder, vector, vector, sources))


def byte_reader(offsets: list[int]) -> Compiled:
    """A function of an array of bytes. Lane i of its result is the byte at `offsets[i]`.

    The largest offset must be from 63 to 127.
    """
    # Two blocks that overlap read nothing past the last offset.
    length = 2 * WIDTH
    tail_start = max(offsets) + 1 - length
    sources = [offset if offset < length else length + offset - tail_start for offset in offsets]

    def emit(builder: Any, array: Any) -> Any:
        block = ir.VectorType(_BYTE, length)
        head = _load(builder, array, block)
        tail = _load(builder, builder.gep(array, [_INDEX(tail_start)]), block)
        return builder.zext(_shuffle(builder, head, tail, sources), _VECTOR)

    return _operation(_LANES, emit)


def byte_writer(sources: list[int]) -> Compiled:
    """A function of an array of bytes and a tuple of three vectors.

    It sets byte i from lane `sources[i]`, counting on from one vector to the next.
    """

    def emit(builder: Any, array: Any, vectors: Any) -> Any:
        first, second, third = (
            builder.trunc(builder.extract_value(vectors, index), ir.VectorType(_BYTE, WIDTH))
            for index in range(3)
        )
        low = _shuffle(builder, first, second, range(2 * WIDTH))
        high = _shuffle(builder, third, third, range(2 * WIDTH))
        return _store(builder, array, _shuffle(builder, low, high, sources))

    return _operation(types.none, emit)
