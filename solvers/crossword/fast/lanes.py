"""The letter sets of several neighbouring cells as one vector, to test a whole word at once.

These are plain LLVM vector operations, so they compile for any processor. None checks bounds.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

LANES = 8
LETTERS = 32
"""The bits in a letter set."""

_SETS = ir.VectorType(ir.IntType(LETTERS), LANES)
_CODES = ir.VectorType(ir.IntType(8), LANES)


class _LetterSets(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("LetterSets")


_TYPE = _LetterSets()
register_model(_LetterSets)(lambda manager, kind: models.PrimitiveModel(manager, kind, _SETS))


def _address(context: Any, builder: Any, signature: Any, arguments: Any, vector: Any) -> Any:
    """Where the first two arguments, an array and an index, point."""
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.bitcast(builder.gep(array.data, [arguments[1]]), vector.as_pointer())


def _nothing(_: Any) -> Any:
    """Empty sets."""
    return _TYPE(), lambda *_: _SETS(None)


def _load(_: Any, sets: Any, at: Any) -> Any:
    """From an array of uint32."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments, _SETS), align=4)

    return _TYPE(sets, types.intp), emit


def _store(_: Any, sets: Any, at: Any, value: Any) -> Any:
    """Into an array of uint32."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = _address(context, builder, signature, arguments, _SETS)
        builder.store(arguments[2], address, align=4)

    return types.void(sets, types.intp, _TYPE), emit


def _spell(_: Any, text: Any, at: Any) -> Any:
    """A set of one letter for each byte of the text."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        codes = builder.load(_address(context, builder, signature, arguments, _CODES), align=1)
        return builder.shl(_SETS([1] * LANES), builder.zext(codes, _SETS))

    return _TYPE(text, types.intp), emit


def _union(_: Any, left: Any, right: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.or_(*arguments)

    return _TYPE(_TYPE, _TYPE), emit


def _disjoint(_: Any, left: Any, right: Any) -> Any:
    """Whether no lane has a letter in both."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        whole = ir.IntType(LETTERS * LANES)
        return builder.icmp_unsigned(
            "==", builder.bitcast(builder.and_(*arguments), whole), whole(0)
        )

    return types.boolean(_TYPE, _TYPE), emit


nothing, load, store, spell, union, disjoint = map(
    intrinsic, (_nothing, _load, _store, _spell, _union, _disjoint)
)
