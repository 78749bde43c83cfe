"""Vectors for Numba, made of portable LLVM operations that compile for any processor.

`&`, `|`, `^`, `~`, `+`, `-`, `*`, `<<` and `>>` work lane by lane, and so do `==`, `!=`, `<` and
`>`, which set all the bits of a lane or none. A whole number on the right stands for itself in
every lane. The functions here work only in compiled code, and none checks an array's bounds.
"""

import operator
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.extending import lower_builtin, models, register_model, type_callable

from puzzles.compiled import Compiled

Lanes = Any

_BYTE = ir.IntType(8)
_INDEX = ir.IntType(32)
_NUMBER = ir.IntType(64)


class Shape(types.Type):  # type: ignore[misc]
    """The type of the vectors with so many lanes of so many bits.

    Each method makes a function for compiled code, which must be given a global name.
    """

    def __init__(self, width: int, bits: int) -> None:
        super().__init__(f"Lanes{width}x{bits}")
        self.width, self.bits = width, bits

    @property
    def vector(self) -> Any:
        return ir.VectorType(ir.IntType(self.bits), self.width)

    def constant(self, values: list[int]) -> Compiled:
        """`()` gives these lanes."""
        return _operation(self, lambda _: self.vector(values))

    def broadcaster(self) -> Compiled:
        """`(number)` gives it in every lane."""
        return _operation(self, lambda builder, number: _spread(builder, number, self.vector))

    def loader(self, bits: int | None = None) -> Compiled:
        """`(array, at)` gives the items from there on. `bits` is their size, if it is smaller."""
        items = ir.VectorType(ir.IntType(bits or self.bits), self.width)

        def emit(builder: Any, array: Any, at: Any) -> Any:
            return builder.zext(_load(builder, array, at, items), self.vector)

        return _operation(self, emit)

    def byte_reader(self, offsets: list[int]) -> Compiled:
        """`(bytes)` gives the byte at `offsets[i]` in lane i.

        The offsets must span from two to four times the width.
        """
        # Two blocks that overlap read nothing past the last offset.
        length = 2 * self.width
        tail = max(offsets) + 1 - length
        sources = [offset if offset < length else length + offset - tail for offset in offsets]

        def emit(builder: Any, array: Any) -> Any:
            block = ir.VectorType(_BYTE, length)
            first, second = (_load(builder, array, _INDEX(at), block) for at in (0, tail))
            return builder.zext(_shuffle(builder, first, second, sources), self.vector)

        return _operation(self, emit)


register_model(Shape)(lambda manager, shape: models.PrimitiveModel(manager, shape, shape.vector))


def _operation(result: Any, emit: Callable[..., Any]) -> Compiled:
    """`emit` gets the builder and the arguments' LLVM values, with a pointer for an array.

    A `result` of None is the type of the first argument.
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

    def result_type(first: Any = None, second: Any = None, third: Any = None) -> Any:
        return first if result is None else result

    type_callable(function)(lambda _: result_type)
    lower_builtin(function, types.VarArg(types.Any))(lower)
    return function


def _shuffle(builder: Any, first: Any, second: Any, sources: Iterable[int]) -> Any:
    indexes = list(sources)
    return builder.shuffle_vector(first, second, ir.VectorType(_INDEX, len(indexes))(indexes))


def _spread(builder: Any, value: Any, kind: Any) -> Any:
    if value.type == kind:
        return value
    vector = builder.insert_element(kind(None), builder.trunc(value, kind.element), _INDEX(0))
    return _shuffle(builder, vector, vector, [0] * kind.count)


def _nonzero(builder: Any, vector: Any) -> Any:
    return builder.icmp_unsigned("!=", vector, vector.type(None))


def _call(builder: Any, name: str, result: Any, vector: Any) -> Any:
    full_name = f"llvm.{name}.v{vector.type.count}{vector.type.element}"
    signature = ir.FunctionType(result, [vector.type])
    return builder.call(get_or_insert_function(builder.module, signature, full_name), [vector])


def _own_shape(left: Any, right: Any = None) -> Any:
    return left if isinstance(left, Shape) else None


def _define_operator(function: Any, emit: Callable[[Any, Any, Any], Any]) -> None:
    def lower(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        left, right = values
        return emit(builder, left, _spread(builder, right, left.type))

    type_callable(function)(lambda _: _own_shape)
    lower_builtin(function, Shape, Shape)(lower)
    lower_builtin(function, Shape, types.Integer)(lower)


def _comparison(symbol: str) -> Callable[[Any, Any, Any], Any]:
    return lambda builder, left, right: builder.sext(
        builder.icmp_unsigned(symbol, left, right), left.type
    )


for _function, _emit in {
    operator.and_: ir.IRBuilder.and_,
    operator.or_: ir.IRBuilder.or_,
    operator.xor: ir.IRBuilder.xor,
    operator.add: ir.IRBuilder.add,
    operator.sub: ir.IRBuilder.sub,
    operator.mul: ir.IRBuilder.mul,
    operator.lshift: ir.IRBuilder.shl,
    operator.rshift: ir.IRBuilder.lshr,
    operator.eq: _comparison("=="),
    operator.ne: _comparison("!="),
    operator.lt: _comparison("<"),
    operator.gt: _comparison(">"),
}.items():
    _define_operator(_function, _emit)

type_callable(operator.invert)(lambda _: _own_shape)
lower_builtin(operator.invert, Shape)(lambda _, builder, __, values: builder.not_(*values))


def _where(builder: Any, condition: Any, *choices: Any) -> Any:
    chosen, otherwise = (_spread(builder, choice, condition.type) for choice in choices)
    return builder.select(_nonzero(builder, condition), chosen, otherwise)


def _any_set(builder: Any, vector: Any) -> Any:
    flags = builder.bitcast(_nonzero(builder, vector), ir.IntType(vector.type.count))
    return builder.icmp_unsigned("!=", flags, flags.type(0))


def _reduce(name: str, builder: Any, vector: Any) -> Any:
    result = _call(builder, f"vector.reduce.{name}", vector.type.element, vector)
    return builder.zext(result, _NUMBER)


def _lane(builder: Any, vector: Any, index: Any) -> Any:
    return builder.zext(builder.extract_element(vector, index), _NUMBER)


def _load(builder: Any, array: Any, at: Any, kind: Any) -> Any:
    return builder.load(builder.bitcast(builder.gep(array, [at]), kind.as_pointer()), align=1)


def _store(builder: Any, array: Any, at: Any, vector: Any) -> Any:
    address = builder.bitcast(builder.gep(array, [at]), vector.type.as_pointer())
    builder.store(vector, address, align=1)
    return ir.PointerType(_BYTE)(None)


where = _operation(None, _where)
bit_counts = _operation(None, lambda builder, vector: _call(builder, "ctpop", vector.type, vector))
any_set = _operation(types.boolean, _any_set)
largest = _operation(types.int64, partial(_reduce, "umax"))
lane_sum = _operation(types.int64, partial(_reduce, "add"))
lane = _operation(types.int64, _lane)
store = _operation(types.none, _store)


def permutation(sources: list[int]) -> Compiled:
    """`(vector)` gives its lane `sources[i]` in lane i."""
    return _operation(None, lambda builder, vector: _shuffle(builder, vector, vector, sources))


def byte_writer(sources: list[int]) -> Compiled:
    """`(bytes, three vectors)` sets byte i from lane `sources[i]`, counting on through them."""

    def emit(builder: Any, array: Any, vectors: Any) -> Any:
        width = vectors.type.element.count
        first, second, third = (
            builder.trunc(builder.extract_value(vectors, index), ir.VectorType(_BYTE, width))
            for index in range(3)
        )
        low = _shuffle(builder, first, second, range(2 * width))
        high = _shuffle(builder, third, third, range(2 * width))
        return _store(builder, array, _INDEX(0), _shuffle(builder, low, high, sources))

    return _operation(types.none, emit)
