"""Random programs. A binding mentions only earlier ones, so all of them end; callbacks still make calls recur."""
import itertools
import random

from .terms import INT, Add, Apply, Binding, Compose, IfOdd, Lambda, Let, Literal, Pragma, Program, Variable

UNARY = (INT,)
TYPES = [INT, UNARY, UNARY, (INT, INT), (UNARY,), (UNARY, INT), (INT, UNARY), ((UNARY,), UNARY), (UNARY, UNARY, INT)]


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.numbers = itertools.count()

    def fresh(self, prefix):
        return f"{prefix}{next(self.numbers)}"

    def program(self, size):
        bindings, scope = [], {}
        for _ in range(size):
            bindings.append(self.binding("f", dict(list(scope.items())[-6:]), 3))
            scope[bindings[-1].name] = bindings[-1].type
        return Program(tuple(bindings), tuple(self.call(name, INT, scope, 2) for name in scope))

    def with_parameters(self, count, type_, scope, depth):
        parameters = {self.fresh("x"): each for each in type_[:count]}
        return tuple(parameters), self.term(type_[count:], scope | parameters, depth, is_body=True)

    def binding(self, prefix, scope, depth):
        type_ = self.random.choice(TYPES)
        count = self.random.choice([len(type_), self.random.randint(0, len(type_))])
        return Binding(self.fresh(prefix), type_, *self.with_parameters(count, type_, scope, depth))

    def call(self, name, type_, scope, depth):
        wanted = scope[name][:len(scope[name]) - len(type_)]
        arguments = tuple(self.term(each, scope, depth - 1) for each in wanted)
        return Apply(Variable(name), arguments) if arguments else Variable(name)

    def term(self, type_, scope, depth, is_body=False):
        def part(of=type_):
            return self.term(of, scope, depth - 1)

        def function():
            return Lambda(*self.with_parameters(self.random.randint(1, len(type_)), type_, scope, depth - 1))

        def call():
            return self.call(self.random.choice(names + names[-3:]), type_, scope, depth)

        def let():
            binding = self.binding("g", scope, depth - 1)
            inner = scope | {binding.name: binding.type}
            return Let(binding, self.term(type_, inner, depth - 1))

        names = [name for name, each in scope.items() if each[len(each) - len(type_):] == type_]
        if depth <= 0:
            names = [name for name in names if scope[name] == type_]
            if names:
                return call()
            return function() if type_ else Literal(self.random.randrange(10))
        forms = [let, lambda: IfOdd(part(INT), part(), part())] + [call] * (4 if names else 0)
        forms += [function] * 3 if type_ else [lambda: Add(part(), part())] * 2
        forms.append(lambda: Apply(part((INT, *type_)), (part(INT),)))
        if type_ == UNARY:
            forms.append(lambda: Compose(part(), part()))
        if not is_body:  # There a pragma would be the function's own cost centre, which is another rule.
            forms.append(lambda: Pragma(self.fresh("s"), part()))
        return self.random.choice(forms)()
