"""A whole random program, which imports Support.hs and prints a line for each call of each of its functions."""
from random import Random

from .expressions import Expressions, Scope
from .types import INT, function, random_type

HEADER = """{-# LANGUAGE BangPatterns, FlexibleContexts #-}
import Control.Monad.ST
import Control.Monad.State.Strict
import Data.Bits
import Data.Int
import Data.List (foldl')
import Data.STRef
import Support
"""
LAYERS = 3  # A function calls only those of earlier layers, which bounds its cost.
FUNCTIONS_PER_LAYER = 5
CALLS_PER_FUNCTION = 2


def program(seed: int) -> str:
    random = Random(seed)
    expressions = Expressions(random)
    definitions, statements = [], []
    visible: Scope = {}
    for _ in range(LAYERS):
        layer: Scope = {}
        for _ in range(FUNCTIONS_PER_LAYER):
            name, result = expressions.name("top"), random_type(random, functions=False)
            # Some have more parameters than the JIT has registers.
            types = [INT, *(random_type(random) for _ in range(random.choice([0, 1, 1, 2, 3, 10])))]
            parameters = {expressions.name(): each for each in types}
            layer[name] = function(*types, result)
            if random.random() < 0.4:
                body = expressions.recursion(name, parameters, result, visible, 3)
            elif random.random() < 0.3:  # Its arity is less than its type's.
                last = parameters.popitem()[1]
                result = function(last, result)
                body = expressions.of(result, visible | parameters, 4)
            else:
                body = expressions.of(result, visible | parameters, 4)
            pragma = random.choice(["", "", "", f"{{-# NOINLINE {name} #-}}\n"])
            definitions.append(pragma + expressions.definition(name, parameters, result, body, "\n"))
            for _ in range(CALLS_PER_FUNCTION):
                arguments = (expressions.of(each, visible, 1) for each in types)
                statements.append(f"  print (digest ({' '.join([name, *arguments])}))")
        visible |= layer
    return "\n\n".join([HEADER, *definitions, "main :: IO ()\nmain = do\n" + "\n".join(statements)]) + "\n"
