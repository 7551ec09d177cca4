"""Call by need, with cost-centre stacks kept by the rules of docs/profiling.md."""
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache

from .terms import Add, Apply, Compose, IfOdd, Lambda, Let, Literal, Pragma, Variable

MODES = ("-fprof-auto", "-fprof-auto-top", "-fno-prof-auto")


@dataclass(frozen=True)
class Centre:
    label: str
    source: object


@dataclass(frozen=True)
class Place:
    """Where a term is written."""
    variables: dict
    path: tuple = ()   # The names of the bindings and lambdas around it.
    owner: str = ""    # The label of the innermost cost centre around it.


@dataclass(frozen=True)
class Function:
    arity: int
    run: object        # From the arguments, the caller's stack and the caller's owner to the result.
    has_centre: bool
    held: tuple = ()   # The arguments of a partial application,
    built_on: tuple = ()  # and the stack on which it was built.


class Evaluator:
    def __init__(self, mode):
        self.mode = mode
        self.entries = Counter()
        self.true_edges = set()  # (A, B) where code written in A applied B or contains it. Stacks play no part.

    def run(self, program):
        top = Place({})
        for binding in program.bindings:
            top.variables[binding.name] = self.bind(binding, top, ())
        centre, place = self.inside("main", program, top)
        stack = self.push((), centre, "")
        return [self.evaluate(result, place, stack) for result in program.results]

    def push(self, stack, centre, cause, counts=True):
        if centre is None:
            return stack
        self.true_edges.add((cause, centre.label))
        stack = stack[:stack.index(centre) + 1] if centre in stack else (*stack, centre)
        self.entries[";".join(each.label for each in stack)] += counts
        return stack

    def inside(self, name, source, place):
        """The cost centre of a binding or a lambda, if it has one, and the place of its body."""
        path = (*place.path, name)
        has_centre = self.mode == "-fprof-auto" or (self.mode == "-fprof-auto-top" and not place.path)
        centre = Centre(".".join(path), source) if has_centre else None
        return centre, replace(place, path=path, owner=centre.label if centre else place.owner)

    def suspend(self, term, place, stack):
        return cache(lambda: self.evaluate(term, place, stack))

    def bind(self, binding, outer, birth):
        centre, place = self.inside(binding.name, binding, outer)
        is_named = centre is not None or not outer.path

        def body(place, stack):
            if is_named and isinstance(binding.body, Lambda):
                return self.function(binding.body, place, (), named_by=centre)
            return self.evaluate(binding.body, place, stack)

        def run(arguments, stack, caller):
            stack = self.push(stack if is_named else birth or stack, centre, caller)
            return body(with_variables(place, binding.parameters, arguments), stack)

        if binding.parameters:
            return lambda: Function(len(binding.parameters), run, centre is not None)
        return cache(lambda: body(place, self.push(birth, centre, outer.owner)))

    def function(self, term, outer, birth, named_by=None):
        centre, place = self.inside("\\", term, outer)

        def run(arguments, stack, caller):
            stack = self.push(self.push(birth or stack, named_by, caller, counts=False), centre, outer.owner)
            return self.evaluate(term.body, with_variables(place, term.parameters, arguments), stack)

        return Function(len(term.parameters), run, centre is not None or named_by is not None)

    def apply(self, function, arguments, stack, caller):
        wanted = function.arity - len(function.held)
        start = stack if function.has_centre else function.built_on or stack
        if len(arguments) < wanted:
            return replace(function, held=(*function.held, *arguments), built_on=start)
        result = function.run((*function.held, *arguments[:wanted]), start, caller)
        return self.apply(result, arguments[wanted:], stack, caller) if arguments[wanted:] else result

    def compose(self, term, place, birth):
        outer, inner = (self.suspend(part, place, birth) for part in (term.outer, term.inner))

        def run(arguments, stack, _):
            middle = cache(lambda: self.apply(inner(), arguments, birth or stack, place.owner))
            return self.apply(outer(), (middle,), birth or stack, place.owner)

        return Function(1, run, False)

    def evaluate(self, term, place, stack):
        match term:
            case Literal(value):
                return value
            case Variable(name):
                return place.variables[name]()
            case Add(left, right):
                return (self.evaluate(left, place, stack) + self.evaluate(right, place, stack)) % 1009
            case IfOdd(test, odd, even):
                return self.evaluate(odd if self.evaluate(test, place, stack) % 2 else even, place, stack)
            case Apply(function, arguments):
                thunks = tuple(self.suspend(argument, place, stack) for argument in arguments)
                return self.apply(self.evaluate(function, place, stack), thunks, stack, place.owner)
            case Compose():
                return self.compose(term, place, stack)
            case Lambda():
                return self.function(term, place, stack)
            case Pragma(label, body):
                stack = self.push(stack, Centre(label, term), place.owner)
                return self.evaluate(body, replace(place, owner=label), stack)
            case Let(binding, body):
                value = self.bind(binding, place, stack)
                return self.evaluate(body, with_variables(place, [binding.name], [value]), stack)
        raise TypeError(term)


def with_variables(place, names, values):
    return replace(place, variables=place.variables | dict(zip(names, values)))
