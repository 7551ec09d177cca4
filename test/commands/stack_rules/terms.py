"""A small typed subset of Haskell. A type is a tuple of parameter types; the result is always Int."""
from dataclasses import dataclass

INT = ()


def type_text(type_):
    return "(" + " -> ".join([*map(type_text, type_), "Int"]) + ")" if type_ else "Int"


# Terms compare by identity, so that two lambdas with one label are still two cost centres.
term = dataclass(frozen=True, eq=False)


@term
class Literal:
    value: int

    def __str__(self):
        return f"({self.value} :: Int)"


@term
class Variable:
    name: str

    def __str__(self):
        return self.name


@term
class Add:
    left: object
    right: object

    def __str__(self):
        return f"(mod ({self.left} + {self.right}) (1009 :: Int))"


@term
class IfOdd:
    test: object
    odd: object
    even: object

    def __str__(self):
        return f"(if odd ({self.test} :: Int) then {self.odd} else {self.even})"


@term
class Apply:
    function: object
    arguments: tuple

    def __str__(self):
        return f"({self.function} {' '.join(map(str, self.arguments))})"


@term
class Compose:
    """A function of the library's, which has no cost centre."""
    outer: object
    inner: object

    def __str__(self):
        return f"({self.outer} . {self.inner})"


@term
class Lambda:
    parameters: tuple
    body: object

    def __str__(self):
        return f"(\\{' '.join(self.parameters)} -> {self.body})"


@term
class Pragma:
    label: str
    body: object

    def __str__(self):
        return f'({{-# SCC "{self.label}" #-}} {self.body})'


@term
class Binding:
    name: str
    type: tuple
    parameters: tuple
    body: object

    def __str__(self):
        return f"{self.name} :: {type_text(self.type)}; {' '.join((self.name, *self.parameters))} = {self.body}"


@term
class Let:
    binding: Binding
    body: object

    def __str__(self):
        return f"(let {{ {self.binding} }} in {self.body})"


@term
class Program:
    bindings: tuple
    results: tuple

    def __str__(self):
        return "\n".join([*map(str, self.bindings), f"main = print [{', '.join(map(str, self.results))}]", ""])
