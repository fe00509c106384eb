"""Translates RPG Maker's damage formulas, which are JavaScript, without running them."""

import re
from collections.abc import Mapping
from functools import reduce
from typing import NamedTuple

from wits.battles.scenario import is_formula

_TOKEN = re.compile(r"\d+\.?\d*(?:e[+-]?\d+)?|\.\d+|[\w$]+|[=!]==?|[<>]=|&&|\|\||\*\*|\S")
_MAX_LENGTH = 2000
_OWNERS = {"a": "a", "b": "b", "user": "a", "target": "b"}
_STATS = {
    "hp": "hp",
    "mp": "mp",
    "mhp": "max_hp",
    "mmp": "max_mp",
    "atk": "attack",
    "def": "defense",
    "mat": "magic",
    "mdf": "resistance",
    "agi": "speed",
    "hit": "accuracy",
    "eva": "evasion",
    "cri": "critical",
}
#: JavaScript's binary operators, from the loosest to the tightest.
_LEVELS = (("||",), ("&&",), ("==", "===", "!=", "!=="), ("<", "<=", ">", ">="), ("+", "-"))
_PRODUCTS = ("*", "/", "%")
_COMPARISON, _SUM, _PRODUCT, _ATOM = range(4)


class _Term(NamedTuple):
    text: str
    #: How tightly its outermost operator binds.
    binding: int = _ATOM

    def within(self, binding: int) -> str:
        return self.text if self.binding >= binding else f"({self.text})"


class Translation(NamedTuple):
    #: None if the formula could not be read.
    formula: str | None
    #: What had to be replaced or dropped.
    changes: list[str]


class _UnreadableError(Exception):
    pass


def translate(source: str, constants: Mapping[str, float]) -> Translation:
    """`constants` stand in for the stats that Wits lacks, such as "luk"."""
    parser = _Parser(re.sub(r"//.*|/\*.*?\*/", "", source), constants)
    try:
        formula = parser.block(until="").text
    except (_UnreadableError, RecursionError):
        return Translation(None, [])
    return Translation(formula, parser.changes) if is_formula(formula) else Translation(None, [])


def _call(name: str, *arguments: _Term) -> _Term:
    return _checked(f"{name}({', '.join(argument.text for argument in arguments)})", _ATOM)


def _checked(text: str, binding: int) -> _Term:
    """Variables and powers repeat their terms, which could otherwise grow without end."""
    if len(text) > _MAX_LENGTH:
        raise _UnreadableError
    return _Term(text, binding)


def _join(left: _Term, operator: str, right: _Term) -> _Term:
    if operator in ("&&", "||"):
        return _call("if", left, *((right, _Term("0")) if operator == "&&" else (left, right)))
    if operator == "%":
        return _join(left, "-", _join(right, "*", _call("floor", _join(left, "/", right))))
    binding = _PRODUCT if operator in _PRODUCTS else _SUM if operator in "+-" else _COMPARISON
    return _checked(f"{left.within(binding)} {operator[:2]} {right.within(binding + 1)}", binding)


def _negated(term: _Term) -> _Term:
    return _Term("-" + term.within(_ATOM))


def _power(base: _Term, exponent: _Term) -> _Term:
    if exponent.text == "0.5":
        return _call("sqrt", base)
    if exponent.text not in ("1", "2", "3", "4"):
        raise _UnreadableError
    return reduce(lambda left, right: _join(left, "*", right), [base] * int(exponent.text))


class _Parser:
    def __init__(self, source: str, constants: Mapping[str, float]) -> None:
        self.changes: list[str] = []
        self._tokens = ["", *reversed(_TOKEN.findall(source))]
        self._constants = constants
        self._variables: dict[str, _Term] = {}

    def _accept(self, *wanted: str) -> str:
        return self._tokens.pop() if self._tokens[-1] in wanted else ""

    def _expect(self, wanted: str) -> None:
        if not self._accept(wanted):
            raise _UnreadableError

    def _take(self) -> str:
        if not self._tokens[-1]:
            raise _UnreadableError
        return self._tokens.pop()

    def _changed(self, change: str, stand_in: float) -> _Term:
        self.changes.append(change)
        return _Term(f"{stand_in:g}")

    def block(self, until: str) -> _Term:
        """Statements, whose value is that of the last."""
        value = _Term("0")
        while self._tokens[-1] != until:
            value = value if self._accept(";") else self._statement(may_assign=not until)
        return value

    def _statement(self, may_assign: bool = False) -> _Term:
        if self._accept("{"):
            value = self.block(until="}")
            self._expect("}")
        elif self._accept("if"):
            condition, then = self._operand(), self._statement()
            otherwise = self._statement() if self._accept("else") else _Term("0")
            value = _call("if", condition, then, otherwise)
        elif may_assign and (self._accept("var", "let", "const") or self._tokens[-2:-1] == ["="]):
            name = self._take()
            self._expect("=")
            value = self._variables[name] = self._expression()
        else:
            value = self._expression()
            if self._tokens[-1] not in (";", "}", "else", ""):
                raise _UnreadableError
        self._accept(";")
        return value

    def _expression(self) -> _Term:
        condition = self._binary(0)
        if not self._accept("?"):
            return condition
        then = self._expression()
        self._expect(":")
        return _call("if", condition, then, self._expression())

    def _binary(self, level: int) -> _Term:
        if level > len(_LEVELS):
            base = self._operand()
            return _power(base, self._operand()) if self._accept("**") else base
        value = self._binary(level + 1)
        while operator := self._accept(*(*_LEVELS, _PRODUCTS)[level]):
            value = _join(value, operator, self._binary(level + 1))
        return value

    def _operand(self) -> _Term:
        token = self._take()
        if token == "(":
            inner = self._expression()
            self._expect(")")
            return inner
        if token in ("+", "-"):
            return self._operand() if token == "+" else _negated(self._operand())
        if token == "!":
            return _join(self._operand(), "==", _Term("0"))
        if re.match(r"\.?[0-9]", token):
            return _Term(f"{float(token):.12g}")
        if token in self._variables:
            return self._variables[token]
        if token == "v" and self._accept("["):
            self._expression()
            self._expect("]")
            return self._changed("Game variables in formulas count as 0", 0)
        self._expect(".")
        name = self._take()
        arguments = self._arguments() if self._accept("(") else None
        if token == "Math" and arguments is not None:
            return self._math(name, arguments)
        if token == "$gameVariables" and name == "value":
            return self._changed("Game variables in formulas count as 0", 0)
        if token not in _OWNERS:
            raise _UnreadableError
        return self._member(_OWNERS[token], name, is_call=arguments is not None)

    def _arguments(self) -> list[_Term]:
        arguments: list[_Term] = []
        while not self._accept(")"):
            if arguments:
                self._expect(",")
            arguments.append(self._expression())
        return arguments

    def _member(self, owner: str, name: str, is_call: bool) -> _Term:
        if name in _STATS:
            return _Term(f"{owner}.{_STATS[name]}")
        if name in ("hpRate", "mpRate"):
            return _Term(f"{owner}.{name[:2]} / {owner}.max_{name[:2]}", _PRODUCT)
        if name in self._constants:
            value = self._constants[name]
            return self._changed(f"In formulas, {name} counts as {value:g}", value)
        if is_call and name.startswith(("is", "has")):
            return self._changed(f"In formulas, {name}() counts as false", 0)
        if is_call and name.startswith(("add", "remove", "gain", "set")):
            return self._changed(f"In formulas, {name}() does nothing", 0)
        raise _UnreadableError

    def _math(self, name: str, arguments: list[_Term]) -> _Term:
        match name, arguments:
            case "min" | "max", [_, *_]:
                return reduce(lambda left, right: _call(name, left, right), arguments)
            case "abs" | "floor" | "sqrt", [value]:
                return _call(name, value)
            case "ceil", [value]:
                return _negated(_call("floor", _negated(value)))
            case "round", [value]:
                return _call("floor", _join(value, "+", _Term("0.5")))
            case "pow", [base, exponent]:
                return _power(base, exponent)
            case "random", []:
                return self._changed("Random numbers in formulas count as their mean", 0.5)
            case "randomInt", [count]:
                half = self._changed("Random numbers in formulas count as their mean", 0.5)
                return _join(_join(count, "-", _Term("1")), "*", half)
        raise _UnreadableError
