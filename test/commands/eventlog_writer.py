"""Writes eventlogs, for what the GHC at hand cannot be made to log."""
import struct

VARIABLE = 0xffff
SIZES = {9: 0, 10: 0, 18: 14, 30: VARIABLE, 49: 12, 50: 12, 51: 12, 53: 58, 58: VARIABLE, 160: VARIABLE, 161: VARIABLE,
         162: 8, 163: VARIABLE, 164: VARIABLE, 165: 8, 166: 16, 167: VARIABLE, 168: 8, 169: VARIABLE,
         900: 3, 901: VARIABLE}  # No GHC has the last two.
BREAKDOWNS = {"-hc": 1, "-hm": 2, "-hd": 3, "-hy": 4, "-hr": 5, "-hb": 6, "-hT": 7, "-hi": 8, "-he": 9}
MILLISECOND = 10**6


def strings(*texts: str) -> bytes:
    return b"".join(text.encode() + b"\0" for text in texts)


def stack(centres: tuple[int, ...]) -> bytes:
    return struct.pack(f">B{len(centres)}I", len(centres), *centres)


class Log:
    def __init__(self, flag: str = "", *arguments: str) -> None:
        types = (b"etb\0" + struct.pack(">HHI4sI", *entry, 4, b"text", 0) + b"ete\0" for entry in SIZES.items())
        self.cut = b"hdrbhetb" + b"".join(types) + b"hetehdredatb"
        self.milliseconds = 0
        self.add(30, bytes(4) + strings("./solver", *arguments, "+RTS", "-l", *([flag] if flag else [])))
        if flag:
            self.add(160, struct.pack(">BQI", 0, 100 * MILLISECOND, BREAKDOWNS[flag]) + bytes(7))

    def whole(self) -> bytes:
        return self.cut + b"\xff\xff"

    def add(self, kind: int, payload: bytes = b"", excess: int = 0) -> None:
        size = struct.pack(">H", (len(payload) + excess) % 65536) if SIZES[kind] == VARIABLE else b""
        self.cut += struct.pack(">HQ", kind, self.milliseconds * MILLISECOND) + size + payload

    def capability(self, number: int) -> None:
        self.add(18, struct.pack(">IQH", 0, 0, number))

    def figure(self, kind: int, amount: int) -> None:
        self.add(kind, struct.pack(">IQ", 0, amount))

    def collection(self, milliseconds: int, generation: int | None) -> None:
        """Only the capability that leads a collection gives its generation."""
        self.add(9)
        self.milliseconds += milliseconds
        if generation is not None:
            self.add(53, struct.pack(">IH", 0, generation) + bytes(52))
        self.add(10)

    def cost_centre(self, number: int, label: str, span: str) -> None:
        self.add(161, struct.pack(">I", number) + strings(label, "Main", span) + b"\0")

    def info_table(self, address: int, name: str, closure_type: int, type_name: str, label: str, span: str,
                   excess: int = 0) -> None:
        self.add(169, struct.pack(">Q", address) + strings(name, str(closure_type), type_name, label, "Main", span),
                 excess)

    def tick(self, *centres: int) -> None:
        self.add(167, bytes(12) + stack(centres))

    def sample(self, bands: dict[str, int] | dict[tuple[int, ...], int]) -> None:
        """100 ms after the last."""
        self.milliseconds += 100
        self.add(162, bytes(8))
        for label, size in bands.items():
            start = struct.pack(">BQ", 0, size)
            if isinstance(label, str):
                self.add(164, start + strings(label))
            else:
                self.add(163, start + stack(label))
        self.add(165, bytes(8))
