"""The types that generated programs use."""
from dataclasses import dataclass
from random import Random


@dataclass(frozen=True)
class Type:
    head: str
    parts: tuple["Type", ...] = ()

    def __str__(self) -> str:
        return self.head.format(*self.parts)

    @property
    def has_function(self) -> bool:
        return self.head == FUNCTION or any(part.has_function for part in self.parts)


LIST, MAYBE, PAIR, FUNCTION = "[{}]", "(Maybe {})", "({}, {})", "({} -> {})"
INT, DOUBLE, BOOL, INTEGER, TREE, VECTOR = map(Type, ["Int", "Double", "Bool", "Integer", "Tree", "Vector"])


def list_of(item: Type) -> Type:
    return Type(LIST, (item,))


def function(*types: Type) -> Type:
    return types[0] if len(types) == 1 else Type(FUNCTION, (types[0], function(*types[1:])))


def constructors(of: Type) -> dict[str, list[Type]]:
    """Each as a format of its fields, with their types."""
    by_head: dict[str, dict[str, list[Type]]] = {
        LIST: {"[]": [], "{} : {}": [*of.parts, of]},
        MAYBE: {"Nothing": [], "Just {}": [*of.parts]},
        PAIR: {"({}, {})": [*of.parts]},
        "Bool": {"False": [], "True": []},
        "Vector": {"Vector {} {} {}": [DOUBLE, DOUBLE, INT]},
        "Tree": {"Leaf": [], "Count {}": [INT], "Lazy {} {}": [INT, BOOL], "Weight {} {}": [DOUBLE, INT],
                 "Fork {} {}": [TREE, TREE], "Stem {} {}": [TREE, INT], "Items {}": [list_of(INT)], "Bud": [],
                 "Large {} {} {} {}": [INT, DOUBLE, INT, TREE]},
    }
    return by_head.get(of.head, {})


def random_type(random: Random, depth: int = 2, functions: bool = True) -> Type:
    if depth == 0 or random.random() < 0.62:
        return random.choice([INT, INT, INT, INT, DOUBLE, DOUBLE, BOOL, INTEGER, TREE, VECTOR])
    head = random.choice([LIST, LIST, MAYBE, PAIR, PAIR, *([FUNCTION] * 2 if functions else [])])
    return Type(head, tuple(random_type(random, depth - 1, functions) for _ in range(head.count("{}"))))
