"""Checking a formula's text, and reducing it to arithmetic on plain values.

Python's parser reads the text, and only the forms below are accepted. Every dotted name and every
`count` or `has` becomes one flat name, so the evaluator never sees an object or an attribute.
"""

import ast
import math
import re
import warnings
from contextlib import suppress
from itertools import accumulate

from glowsnake import limits
from glowsnake.content.code import Term
from glowsnake.content.formulas.names import EVENT_ARGUMENTS, FUNCTIONS, GAME, ITEM, LOOKUPS, SNAKE
from glowsnake.content.names import Scope, SwitchedOffError
from glowsnake.content.table import UnknownNameError
from glowsnake.problems import quoted, suggest, unknown

_OPERATORS = (
    *(ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.USub, ast.UAdd, ast.Not),
    *(ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.And, ast.Or),
)
DICE = "dice"
"""Among a formula's names if it uses chance."""
_DICE = {
    "random": ((0, 2), "random(1, 6) for a whole number, or random() for one from 0 to 1"),
    "chance": ((1,), "chance(0.25) for what holds one time in four"),
}
_TRUTHS = {"true": True, "false": False}
_TOO_DEEP = f"this formula is nested over the limit of {limits.FORMULA_DEPTH} deep."
_SYNTAX_HINTS = (
    (r"&&|\|\||!(?!=)", "Write and, or and not as words."),
    (r"=>|=<", "Write >= or <=."),
    (r"(?<![=<>!])=(?!=)", "To compare, write ==."),
    (r"\?", "Write a choice as: 5 if snake.length > 3 else 0."),
    (r"\bif\b(?!.*\belse\b)", "An if needs an else: 5 if snake.length > 3 else 0."),
    (r"[×÷]|\d\s*x\s", "Multiply with * and divide with /."),
    (r"^[\d.]+ ?(%|[a-z]+)$", "Write the number alone, with no unit."),
)


class Parser:
    def __init__(self, scope: Scope, mod: str | None, owner: str) -> None:
        self.scope, self.mod, self.owner = scope, mod, owner
        self.names: dict[str, None] = {}
        """The flat names that the formula reads."""

    def parse(self, text: str) -> ast.expr:
        """`ValueError` says what is wrong."""
        if len(text) > limits.FORMULA_LENGTH:
            most = limits.FORMULA_LENGTH
            raise ValueError(f"this formula is over the limit of {most} characters.")
        if max(accumulate((c == "(") - (c == ")") for c in " " + text)) > limits.FORMULA_DEPTH:
            raise ValueError(_TOO_DEEP)
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(" ".join(text.split()), mode="eval").body
        except (RecursionError, MemoryError):
            raise ValueError(_TOO_DEEP) from None
        except (SyntaxError, ValueError):
            hints = (hint for pattern, hint in _SYNTAX_HINTS if re.search(pattern, text))
            hint = next(hints, 'Write a number, or a formula such as "2 * snake.length".')
            if text.count("(") != text.count(")"):
                hint = "Its brackets do not match."
            raise ValueError(f"{quoted(text)} is not a formula. {hint}") from None
        return self._node(tree, 0)

    def _node(self, node: ast.expr, depth: int) -> ast.expr:
        if depth > limits.FORMULA_DEPTH:
            raise ValueError(_TOO_DEEP)
        for operator in getattr(node, "ops", [node.op] if hasattr(node, "op") else []):
            if not isinstance(operator, _OPERATORS):
                raise ValueError(
                    f"{quoted(ast.unparse(node))} has an operator that formulas lack."
                    " They have + - * / // %, == != < <= > >=, and, or and not."
                )

        def inner(part: ast.expr) -> ast.expr:
            return self._node(part, depth + 1)

        match node:
            case ast.Constant(int() | float() as number) if abs(number) < math.inf:
                return node
            case ast.Name() | ast.Attribute():
                return self._name(ast.unparse(node))
            case ast.UnaryOp(operator, operand):
                return ast.UnaryOp(operator, inner(operand))
            case ast.BinOp(left, operator, right):  # a long sum is not a deep one
                return ast.BinOp(self._node(left, depth), operator, inner(right))
            case ast.BoolOp(operator, parts):
                return ast.BoolOp(operator, list(map(inner, parts)))
            case ast.IfExp(test, body, otherwise):
                return ast.IfExp(inner(test), inner(body), inner(otherwise))
            case ast.Compare(left, operators, others):
                parts = [left, *others]
                first, *rest = (self._text(part, parts) or inner(part) for part in parts)
                return ast.Compare(first, operators, rest)
            case ast.Call(ast.Name(name), [ast.Constant(str(content))], []) if self._looks(name):
                return self._lookup(name, content)
            case ast.Call(ast.Name(name), arguments, []) if name in _DICE:
                counts, wanted = _DICE[name]
                if len(arguments) not in counts:
                    raise ValueError(f"write {wanted}.")
                self.names[DICE] = None
                return ast.Call(node.func, list(map(inner, arguments)), [])
            case ast.Call(ast.Name(name), arguments, []):
                self._check_call(name, len(arguments))
                return ast.Call(node.func, list(map(inner, arguments)), [])
            case ast.Set([inside]):
                raise ValueError(
                    f"braces are only for formulas in a text. Write {quoted(ast.unparse(inside))}."
                )
            case ast.Constant(str()):
                raise ValueError("text in a formula can only be compared, as in cause == 'wall'.")
        raise ValueError(f"a formula cannot have {quoted(ast.unparse(node))}.")

    def _looks(self, function: str) -> dict[str, str]:
        """The kinds of content that a function looks up, each with the start of its flat name."""
        terms = self.scope.names.terms_meant(function, self.mod)
        own = {LOOKUPS[function]: function} if function in LOOKUPS else {}
        return own | {term.kind: f"term.{term.key}" for term in terms if not term.parts}

    def _lookup(self, function: str, content: str) -> ast.expr:
        errors = []
        for kind, start in self._looks(function).items():
            try:
                return self._flat(f"{start}.{self._id(kind, content)}")
            except UnknownNameError as error:
                errors.append(error)
        raise next((error for error in errors if "Did you mean" in str(error)), errors[0])

    def _subject(self, word: str) -> Term | None:
        return next((t for t in self.scope.names.terms_meant(word, self.mod) if t.parts), None)

    def _check_call(self, name: str, count: int) -> None:
        for kind in self._looks(name):
            raise ValueError(f"{name} takes one name in quotes: {name}('my_{kind}').")
        if name.startswith("rand"):
            raise ValueError(f"there is no function {quoted(name)}. Write {_DICE['random'][1]}.")
        if name not in FUNCTIONS:
            added = [term.word for term in self.scope.names.terms.values() if not term.parts]
            known = dict.fromkeys([*FUNCTIONS, *_DICE, *LOOKUPS, *added])
            raise ValueError(unknown("function", name, list(known), or_list=True))
        if (count < 2) if name in ("min", "max") else (count != 1):
            wanted = "two or more numbers" if name in ("min", "max") else "one number"
            raise ValueError(f"{name} takes {wanted}.")

    def _text(self, node: ast.expr, compared: list[ast.expr]) -> ast.expr | None:
        """Text that is compared with an id is the name of content, and becomes a full id."""
        if not (isinstance(node, ast.Constant) and isinstance(node.value, str)):
            return None
        for other in compared:
            argument, _, part = ast.unparse(other).partition(".")
            kind = EVENT_ARGUMENTS.get(argument, ("",))[0]
            if kind and part == "id":
                return ast.Constant(self._id(kind, node.value))
            if part == "id" and (subject := self._subject(argument)):
                return self._id_of_subject(subject, node.value)
            if kind and not part:
                raise ValueError(f"to compare the {kind}'s name, write {argument}.id.")
        return node

    def _id_of_subject(self, subject: Term, name: str) -> ast.expr:
        """An event's argument may have the subject's name, and then be a food or a tile."""
        try:
            return ast.Constant(self._id(subject.kind, name))
        except UnknownNameError:
            if self.scope.arguments is None or subject.word in self.scope.arguments:
                return ast.Constant(name)
            raise

    def _id(self, kind: str, name: str) -> str:
        """Content that is switched off is simply never there, so the formula still holds."""
        with suppress(SwitchedOffError):
            written = self.scope.names.rule.as_written_by(self.mod, name)
            return self.scope.find(kind, written, self.mod)[1]
        return name

    def _flat(self, name: str) -> ast.expr:
        self.names[name] = None
        return ast.Name(name)

    def _name(self, name: str) -> ast.expr:
        scope, settings = self.scope, self.scope.settings.get(self.owner, {})
        if not re.fullmatch(r"[\w.]+", name):
            raise ValueError(f"a formula cannot have {quoted(name)}.")
        if flat := self._part_of_a_subject(name):
            return self._flat(flat)
        match name.split("."):
            case [word] if word in _TRUTHS:
                return ast.Constant(_TRUTHS[word])
            case ["snake" | "game" as whose, "vars", counter]:
                scope.used.add(("counter read", f"{self.owner}:{counter}", self.mod))
                scope.used.add((f"{whose} counter read", f"{self.owner}:{counter}", self.mod))
                return self._flat(f"{whose}.vars.{self.owner}:{counter}")
            case ["settings", key] if key in settings:
                return ast.Constant(settings[key])
            case ["snake", part] if part in SNAKE:
                return self._flat(name)
            case ["game", part] if part in GAME:
                return self._flat(name)
            case ["profile", key] if name not in self._event_names():
                scope.used.add(("profile read", f"{self.owner}:{key}", self.mod))
                return self._flat(f"profile.{self.owner}:{key}")
            case ["snake" | "game" | "settings", *_]:
                pass
            case _ if scope.arguments is None or name in self._event_names():
                return self._flat(f"event.{name}")
        known = [
            *(f"snake.{part}" for part in (*SNAKE, "vars.NAME")),
            *(f"game.{part}" for part in (*GAME, "vars.NAME")),
            *(f"settings.{key}" for key in settings),
            "profile.NAME",
            *self._event_names(),
        ]
        first, dot, part = name.partition(".")
        if dot and (subject := self._subject(first)):
            known = [f"{first}.{'vars.NAME' if each == 'vars' else each}" for each in subject.parts]
        parts = {each.rpartition(".")[2]: each for each in reversed(known)}
        hint = f" Did you mean {quoted(parts[last])}?" if (last := part or name) in parts else ""
        alike = [each for each in known if dot and each.startswith(f"{first}.")]
        hint = hint or suggest(name, alike or known, or_list=bool(alike))
        if not (hint or dot) and suggest(name, SNAKE):
            hint = suggest(f"snake.{name}", [f"snake.{part}" for part in SNAKE])
        if not (hint or dot):
            hint = f" For a number of your own, write snake.vars.{name} or profile.{name}."
        raise ValueError(f"there is no name {quoted(name)} in this formula.{hint}")

    def _part_of_a_subject(self, name: str) -> str | None:
        """The flat name of one such as `creature.health`."""
        word, *path = name.split(".")
        if not (subject := self._subject(word)):
            return None
        match path:
            case ["vars", counter] if "vars" in subject.parts:
                self.scope.used.add(("counter read", f"{self.owner}:{counter}", self.mod))
                return f"term.{subject.key}.vars.{self.owner}:{counter}"
            case [part] if part in subject.parts and part != "vars":
                return f"term.{subject.key}.{part}"
        return None

    def _event_names(self) -> list[str]:
        """The type of a mod's own argument is not known, so it may be a snake or an item."""
        names, arguments = [], self.scope.arguments or ()
        for argument in (*arguments, *["victim"] * ("killer" in arguments)):
            plain = argument in ("points", "cause")
            parts = () if plain else EVENT_ARGUMENTS.get(argument, ("", (*SNAKE, *ITEM)))[1]
            names += [argument, *(f"{argument}.{part}" for part in parts)]
        return names
