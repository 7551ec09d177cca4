"""Holds memory in each of the ways that Python has. The first argument picks the function that does."""
import array
import collections
import ctypes
import functools
import gc
import sys
import threading
import weakref
from collections.abc import Callable, Iterator
from typing import Any

MB = 1_000_000
history: list[bytearray] = []
kept: dict[str, Any] = {}
model: Any = None
bulk: Any = None


class Registry:
    entries: list[bytearray] = []


class Mesh:
    __slots__ = ("cells", "__weakref__")

    def __init__(self) -> None:
        self.cells = bytearray(3 * MB)


class Model:
    def __init__(self) -> None:
        self.mesh = Mesh()
        self.fields = {"density": array.array("d", bytes(2 * MB)), "unit": "kg"}
        self.log: collections.deque[bytes] = collections.deque(bytes(1000) for _ in range(1000))
        self.größe = {bytes(MB)}

    def step(self) -> None:
        scratch = bytearray(5 * MB)
        print(len(str(len(scratch))))


class Node:
    def __init__(self) -> None:
        self.itself = self
        self.payload = bytearray(MB)


@functools.lru_cache(maxsize=100)
def solve(number: int) -> bytes:
    return bytes(100_000 + number)


def remember(item: bytes, seen: list[bytes] = []) -> None:
    seen.append(item)


def make_counter() -> Callable[[], int]:
    tally = bytearray(2 * MB)
    return lambda: len(tally)


def produce() -> Iterator[int]:
    window = bytearray(3 * MB)
    yield len(window)


def fail() -> None:
    evidence = bytearray(2 * MB)
    raise ValueError(len(evidence))


def wait(is_ready: threading.Event) -> None:
    inbox = [bytearray(MB) for _ in range(6)]
    is_ready.set()
    threading.Event().wait(len(inbox) * 1000)


def names() -> None:
    global model
    gc.disable()
    model = Model()
    kept["watcher"] = weakref.ref(model.mesh)
    for number in range(40):
        history.append(bytearray(200_000))  # line of history
        Registry.entries.append(bytearray(100_000))
        solve(number)
        remember(bytes(25_000))
    kept["counter"] = make_counter()
    kept["rows"] = produce()
    next(kept["rows"])
    try:
        fail()
    except ValueError as error:
        kept["error"] = error
    for _ in range(3):
        Node()
    ctypes.CDLL(sys.argv[2]).fill_table()
    if sys.version_info[:2] == (3, 12):  # As an extension that was built for 3.11 counts an immortal name.
        ctypes.c_int64.from_address(id(sys.intern("history"))).value += 1
    is_ready = threading.Event()
    threading.Thread(target=wait, args=(is_ready,), daemon=True).start()
    is_ready.wait()


def load() -> list[tuple[int, str]]:
    rows = []
    for number in range(100_000):
        rows.append((number, f"{number:50}"))
    return rows


def returned() -> None:
    table = load()
    print(len(table))


def grown() -> None:
    frames = []
    for _ in range(300):
        frames.append(bytes(100_000))


def brief() -> None:
    """Nothing is allocated between its last name and its return."""
    first = bytes(20 * MB)
    last = bytes(10 * MB)
    assert first is not last


def deleted() -> None:
    global bulk
    bulk = bytearray(30 * MB)
    print(len(bulk))
    del bulk


def argument() -> None:
    own = Model()
    own.step()


def lifetimes() -> None:
    """Prints what a scan that ran in the program might change."""
    class Noisy:
        def __init__(self, number: int) -> None:
            self.number = number
            self.data = bytearray(MB)

        def __del__(self) -> None:
            print("freed", self.number)

    alive = [Noisy(number) for number in range(20)]
    print(sys.getrefcount(alive[0]), [type(each).__name__ for each in gc.get_referents(alive[0])])
    print(sys.getprofile(), sys.gettrace(), sorted(sys.modules))
    kept["last"] = alive.pop()


globals()[sys.argv[1]]()
