"""What the JIT shows to the rest of the system."""
import re
import unittest
from pathlib import Path

from harness import BUILD
from profile_case import ProfileCase

PRINTS_ITS_MEMORY = """
main = readFile "/proc/self/maps" >>= putStr >> readFile "/proc/self/stat" >>= putStr . takeWhile (/= ' ')
"""


@unittest.skipUnless("-lasmjit" in (BUILD / "Makefile").read_text(), "this build has no JIT")
class Jit(ProfileCase):
    def memory(self, *flags: str) -> tuple[list[tuple[range, str]], Path]:
        """The mappings that belong to no file, with their permissions, and where a perf map would be."""
        self.write("Main.hs", PRINTS_ITS_MEMORY)
        *lines, process = self.mpicensus("run", *flags, "Main.hs").stdout.splitlines()
        perf_map = Path(f"/tmp/perf-{int(process)}.map")
        self.addCleanup(perf_map.unlink, missing_ok=True)
        found = (re.fullmatch(r"(\w+)-(\w+) (\S+) \S+ 00:00 0\s*", line) for line in lines)
        return [(range(int(row[1], 16), int(row[2], 16)), row[3]) for row in found if row], perf_map

    def test_its_code_is_not_writable(self) -> None:
        mappings, perf_map = self.memory()
        self.assertEqual([rights for _, rights in mappings if "x" in rights], ["r-xp"])
        self.assertFalse(perf_map.exists())

    def test_the_interpreter_makes_nothing_executable(self) -> None:
        mappings, _ = self.memory("--no-jit")
        self.assertEqual({rights for _, rights in mappings} - {"---p"}, {"rw-p"})

    def test_a_perf_map_names_its_code(self) -> None:
        mappings, perf_map = self.memory("--perf-map")
        code = next(addresses for addresses, rights in mappings if "x" in rights)
        rows = [line.split(" ", 2) for line in perf_map.read_text().splitlines()]
        self.assertTrue(any(name.startswith("Main.main") for _, _, name in rows))
        for start, size, name in rows:
            self.assertTrue(int(start, 16) in code and int(start, 16) + int(size, 16) - 1 in code, name)
