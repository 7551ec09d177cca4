"""Random expressions of a given type. Each is one line, in parentheses unless it is a name."""
from collections.abc import Callable
from itertools import count
from random import Random

from .types import (BOOL, DOUBLE, FUNCTION, INT, INTEGER, LIST, PAIR, Type, constructors, function, list_of,
                    random_type)

Scope = dict[str, Type]

LITERALS = {
    INT: [0, 1, 2, 3, -1, 7, -12, 100, 2**31, -2**31 - 1, 2**40 + 5, 2**63 - 1, -2**63],
    INTEGER: [0, 1, -3, 10, 2**62, -2**63, 10**25],
    DOUBLE: [0.0, 1.0, -2.5, 0.1, 3.0, 1e10],
}
DIVISORS = [1, 2, 3, 4, 7, 10, 1024, 1000000007, 2**40 + 1, 2**62, 2**63 - 1, -2, -7]

# Formats in which {0} and {1} have the type of the whole.
OPERATORS = {
    INT: ["{0} + {1}", "{0} - {1}", "{0} * {1}", "negate {0}", "abs {0}", "{0} .&. {1}", "xor {0} {1}",
          "shiftL {0} ({1} .&. 63)", "shiftR {0} 3", "popCount {0}", "div {0} (({1} .&. 255) + 1)",
          "mod {0} (({1} .&. 255) - 300)", "rem {0} (({1} .&. 255) + 1)", "polynomial {0} {1}", "larger {0} {1}",
          "fromIntegral (fromIntegral {0} :: Int16) :: Int"],
    INTEGER: ["{0} + {1}", "{0} - {1}", "rem ({0} * {1}) (10 ^ 30)", "div {0} (abs {1} + 1)", "larger {0} {1}"],
    DOUBLE: ["{0} + {1}", "{0} - {1}", "{0} * {1}", "{0} / {1}", "negate {0}", "sqrt (abs {0})", "sin {0}",
             "polynomial {0} {1}", "larger {0} {1}"],
    BOOL: ["{0} && {1}", "{0} || {1}", "not {0}"],
}


class Expressions:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.numbers = count()

    def name(self, stem: str = "v") -> str:
        return f"{stem}{next(self.numbers)}"

    def of(self, wanted: Type, scope: Scope, depth: int) -> str:
        if depth <= 0:
            return self.leaf(wanted, scope)
        forms: list[Callable[[Type, Scope, int], str]] = [
            *[self.natural] * 6, *[self.call] * 5, *[self.case] * 3, self.conditional, self.let, self.let,
            self.local_function, self.loop, self.fold, self.monadic, self.forced, self.annotated]
        return f"({self.random.choice(forms)(wanted, scope, depth - 1)})"

    def leaf(self, wanted: Type, scope: Scope) -> str:
        names = [name for name, its_type in scope.items() if its_type == wanted]
        if names and self.random.random() < 0.85:
            return self.random.choice(names[-4:])
        if wanted in LITERALS:
            return f"({self.random.choice(LITERALS[wanted])} :: {wanted})"
        if wanted.head == FUNCTION:
            return f"({self.natural(wanted, scope, 0)})"
        form, fields = self.random.choice([row for row in constructors(wanted).items() if wanted not in row[1]])
        return f"({form.format(*(self.leaf(field, scope) for field in fields))} :: {wanted})"

    def natural(self, wanted: Type, scope: Scope, depth: int) -> str:
        """An operator, a constructor or a lambda: whatever makes a value of this type."""
        pick = self.random.choice
        if wanted.head == FUNCTION:
            name = self.name()
            return f"(\\{name} -> {self.of(wanted.parts[1], scope | {name: wanted.parts[0]}, depth)}) :: {wanted}"
        if self.random.random() < 0.35 and (special := self.conversion(wanted, scope, depth)):
            return special
        if wanted in OPERATORS:
            return pick(OPERATORS[wanted]).format(self.of(wanted, scope, depth), self.of(wanted, scope, depth - 1))
        form, fields = pick(list(constructors(wanted).items()))
        return f"{form.format(*(self.of(field, scope, depth) for field in fields))} :: {wanted}"

    def conversion(self, wanted: Type, scope: Scope, depth: int) -> str | None:
        pick = self.random.choice

        def some(of: Type) -> str:
            return self.of(of, scope, depth)

        if wanted == INT and self.random.random() < 0.5:
            return f"{pick(['div', 'mod', 'quot', 'rem'])} {some(INT)} ({pick(DIVISORS)})"
        if wanted == INT:
            return f"digest {some(random_type(self.random, functions=False))}"
        if wanted in (DOUBLE, INTEGER):
            return f"fromIntegral {some(INT)} :: {wanted}"
        if wanted == BOOL:
            compared = pick([INT, INT, DOUBLE, INTEGER])
            return f"{some(compared)} {pick(['==', '/=', '<', '<=', '>', '>='])} {some(compared)}"
        if wanted.head != LIST:
            return None
        item, other, name = wanted.parts[0], random_type(self.random, 1), self.name()
        inner = scope | {name: other}
        return pick([
            lambda: f"map {some(function(other, item))} {some(list_of(other))}",
            lambda: f"filter {some(function(item, BOOL))} {some(wanted)}",
            lambda: f"take 4 ({some(wanted)} ++ {some(wanted)})",
            lambda: f"take 3 (iterate {some(function(item, item))} {some(item)})",
            lambda: f"zipWith {some(function(INT, other, item))} [1 ..] {some(list_of(other))}",
            lambda: f"[{self.of(item, inner, depth)} | {name} <- {some(list_of(other))}, {self.of(BOOL, inner, 1)}]",
        ])()

    def call(self, wanted: Type, scope: Scope, depth: int) -> str:
        """With as many arguments as give the type, whatever the function's arity."""
        candidates = []
        for name, result in scope.items():
            arguments: list[Type] = []
            while result.head == FUNCTION:
                arguments, result = [*arguments, result.parts[0]], result.parts[1]
                if result == wanted:
                    candidates.append((name, arguments))
        if not candidates:
            return self.natural(wanted, scope, depth)
        name, arguments = self.random.choice(candidates)
        depth -= len(arguments) // 3
        return " ".join([name, *(self.of(argument, scope, depth) for argument in arguments)])

    def case(self, wanted: Type, scope: Scope, depth: int) -> str:
        known = [its_type for its_type in scope.values() if constructors(its_type)]
        subject = self.random.choice([*known[-4:], INT, random_type(self.random)])
        rows = list(constructors(subject).items())
        if subject == INT:
            rows = [(f"({key})", []) for key in self.random.sample(range(-3, 14), self.random.choice([1, 3, 6, 10]))]
        chosen = self.random.sample(rows, self.random.randint(min(1, len(rows)), len(rows)))
        alternatives = []
        for form, fields in chosen:
            bound = {self.name(): field for field in fields}
            alternatives.append(f"{form.format(*bound)} -> {self.of(wanted, scope | bound, depth - len(chosen) // 3)}")
        alternatives.append(f"_ -> {self.of(wanted, scope, depth - 1)}")
        return f"case {self.of(subject, scope, depth - 1)} of {{ {'; '.join(alternatives)} }}"

    def conditional(self, wanted: Type, scope: Scope, depth: int) -> str:
        return f"if {self.of(BOOL, scope, depth)} then {self.of(wanted, scope, depth)} else {self.leaf(wanted, scope)}"

    def let(self, wanted: Type, scope: Scope, depth: int) -> str:
        its_type = random_type(self.random)
        if its_type.head == PAIR:
            bound = {self.name(): part for part in its_type.parts}
            pattern = f"({', '.join(bound)})"
        else:
            bound = {self.name(): its_type}
            pattern = self.random.choice(["", "", "!"]) + "".join(bound)
        return f"let {{ {pattern} = {self.of(its_type, scope, depth)} }} in {self.of(wanted, scope | bound, depth)}"

    def definition(self, name: str, parameters: Scope, result: Type, body: str, separator: str = "; ") -> str:
        return f"{name} :: {function(*parameters.values(), result)}{separator}{' '.join([name, *parameters])} = {body}"

    def local_function(self, wanted: Type, scope: Scope, depth: int) -> str:
        name, parameters = self.name("local"), {self.name(): random_type(self.random) for _ in range(2)}
        definition = self.definition(name, parameters, wanted, self.of(wanted, scope | parameters, depth))
        inner = scope | {name: function(*parameters.values(), wanted)}
        return f"let {{ {definition} }} in {self.of(wanted, inner, depth)}"

    def recursion(self, name: str, parameters: Scope, result: Type, scope: Scope, depth: int) -> str:
        """The body of a function whose first parameter counts down, with or without a tail call."""
        counter, *others = parameters
        inner = scope | parameters
        changed = (other if self.random.random() < 0.3 or parameters[other].has_function
                   else self.of(parameters[other], inner, depth - 1) for other in others)
        again = " ".join([name, f"(({counter} .&. 3) - 1)", *changed])
        if not result.has_function and self.random.random() < 0.5:
            rest = self.name()
            again = f"let {{ {rest} = {again} }} in {self.of(result, inner | {rest: result}, depth)}"
        return f"if {counter} <= 0 then {self.of(result, inner, 1)} else {again}"

    def loop(self, wanted: Type, scope: Scope, depth: int) -> str:
        name = self.name("go")
        parameters = {self.name(): INT, self.name(): wanted, self.name(): random_type(self.random)}
        definition = self.definition(name, parameters, wanted, self.recursion(name, parameters, wanted, scope, depth))
        arguments = (self.leaf(each, scope) for each in [*parameters.values()][1:])
        return f"let {{ {definition} }} in {name} 3 {' '.join(arguments)}"

    def fold(self, wanted: Type, scope: Scope, depth: int) -> str:
        if wanted.has_function:
            return self.natural(wanted, scope, depth)
        start = self.leaf(wanted, scope)
        return self.random.choice([
            lambda: f"foldr {self.of(function(INT, wanted, wanted), scope, depth)} {start} [1 .. 3]",
            lambda: f"foldl' {self.of(function(wanted, INT, wanted), scope, depth)} {start} [1, 3 .. 5]",
            lambda: f"twice {self.of(function(wanted, wanted), scope, depth)} {start}",
        ])()

    def monadic(self, wanted: Type, scope: Scope, depth: int) -> str:
        first, cell, item = self.name(), self.name(), self.name()
        inner = scope | {first: INT}
        start, step = self.leaf(INT, scope), self.of(INT, scope | {item: INT}, depth)
        end = f"return {self.of(wanted, inner, depth)}"
        return self.random.choice([
            f"evalState (do {{ forM_ [1 .. 2] (\\{item} -> modify (+ {step})); {first} <- get; {end} }}) {start}",
            f"runST (do {{ {cell} <- newSTRef {start}; modifySTRef' {cell} (\\{item} -> {step}); "
            f"{first} <- readSTRef {cell}; {end} }})",
            f"runReading (do {{ {first} <- execStateT (counted [1, 2] (\\_ -> Reading (\\{item} -> {step}))) 0; "
            f"{end} }}) {start}",
        ])

    def forced(self, wanted: Type, scope: Scope, depth: int) -> str:
        return f"{self.of(random_type(self.random), scope, depth - 1)} `seq` {self.of(wanted, scope, depth)}"

    def annotated(self, wanted: Type, scope: Scope, depth: int) -> str:
        return f"{{-# SCC {self.name('marked')} #-}} {self.of(wanted, scope, depth)}"
