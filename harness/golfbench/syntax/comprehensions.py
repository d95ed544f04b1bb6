"""Evaluate the comprehension of a 3:1 packer, or of one like it: arithmetic on code points."""

import ast
import itertools
import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

_MOST_NODES = 60  # in the expression for one item
_LARGEST = 1 << 256
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.USub: operator.neg,
    ast.Invert: operator.invert,
}


def items(
    node: ast.GeneratorExp | ast.ListComp, value: Callable[[ast.expr], Sequence[Any]], most: int
) -> Iterator[Any]:
    """`value` evaluates what a loop runs over. Anything that is not understood is a ValueError."""
    loops = {}
    for loop in node.generators:
        if loop.ifs or not isinstance(loop.target, ast.Name) or loop.target.id in loops:
            raise ValueError("not a plain loop")
        loops[loop.target.id] = value(loop.iter)
    lengths = (max(1, len(each)) for each in loops.values())
    if math.prod(lengths) > most or len(list(ast.walk(node.elt))) > _MOST_NODES:
        raise ValueError("too much to evaluate")
    for values in itertools.product(*loops.values()):
        yield _item(node.elt, dict(zip(loops, values, strict=True)))


def _item(node: ast.expr, variables: Mapping[str, Any]) -> Any:
    match node:
        case ast.BinOp(left, sign, right):
            return _apply(sign, _item(left, variables), _item(right, variables))
        case ast.Name(name):
            return variables[name]
        case ast.Constant(int(number)):
            return number
        case ast.Call(ast.Name("ord"), [argument]):
            return ord(_item(argument, variables))
        case ast.Call(ast.Name("chr"), [argument]):
            return chr(_item(argument, variables))
        case ast.UnaryOp(sign, operand):
            return _apply(sign, _item(operand, variables))
        case ast.BoolOp(ast.Or(), [left, right]):
            return _item(left, variables) or _item(right, variables)
    raise ValueError("not arithmetic")


def _apply(sign: ast.AST, *numbers: Any) -> Any:
    if not all(isinstance(each, int) and abs(each) < _LARGEST for each in numbers):
        raise ValueError("not a small integer")
    if isinstance(sign, ast.Pow | ast.LShift) and not 0 <= numbers[1] < 256:
        raise ValueError("too large a power")
    return _OPERATORS[type(sign)](*numbers)
