"""Source files as people save them, and very large ones, from the command line to the program's output."""
import tempfile
import unittest
from pathlib import Path

from harness import BUILD, run

PROGRAM = """import Größe
main = do
        let π = "naïve €"  -- a comment
        putStrLn π
        print größe
"""
MODULE = "module Größe where\ngröße = 3\n"


class SourceTest(unittest.TestCase):
    def run_program(self, text, name="Main.hs", flags=()):
        with tempfile.TemporaryDirectory(prefix="a folder ") as folder:
            Path(folder, name).write_bytes(text if isinstance(text, bytes) else text.encode())
            Path(folder, "Größe.hs").write_bytes(MODULE.encode())
            return run("env", "LANG=C", "LC_ALL=C", BUILD / "mpicensus", "run", *flags, Path(folder, name),
                       folder=Path(folder))

    def check_prints(self, expected, *arguments):
        result = self.run_program(*arguments)
        self.assertEqual((result.returncode, result.stdout), (0, expected), result.stderr)

    def test_every_way_of_saving_gives_the_same_output(self):
        ways = {
            "plain": PROGRAM,
            "windows": "\ufeff" + PROGRAM.replace("\n", "\r\n"),
            "tabs": PROGRAM.replace(" " * 8, "\t", 2),
            "no final newline": PROGRAM.rstrip(),
            "script": "#!/usr/bin/env runghc\n" + PROGRAM,
            "latin-1 comment": PROGRAM.encode().replace(b"a comment", b"caf\xe9"),
        }
        for way, text in ways.items():
            for flags in ((), ("-cpp",)):
                with self.subTest(way=way, flags=flags):
                    self.check_prints("naïve €\n3\n", text, "my program.hs", flags)

    def test_both_literate_styles(self):
        bird = "Prose.\r\n\r\n" + "".join(f"> {line}\r\n" for line in PROGRAM.splitlines())
        for text in (bird, f"Prose.\n\\begin{{code}}\n{PROGRAM}\\end{{code}}"):
            self.check_prints("naïve €\n3\n", text, "Main.lhs")

    def test_text_that_is_not_utf8_is_refused_at_its_line(self):
        result = self.run_program(PROGRAM.encode().replace("ï".encode(), b"\xef"))
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, r"Main.hs:3:\d+: error: .*not valid UTF-8")

    def test_a_long_list(self):
        self.check_prints("4999950000\n", f"main = print (sum {list(range(100_000))})")

    def test_a_long_block(self):
        lines = "".join(f"  print {number}\n" for number in range(10_000))
        self.check_prints("".join(f"{number}\n" for number in range(10_000)), "main = do\n" + lines)

    def test_nesting_past_the_limit_is_refused(self):
        result = self.run_program(f"main = print {'(' * 1_000_000}0{')' * 1_000_000}")
        self.assertEqual(result.returncode, 1)
        self.assertIn("the limit is 20000 levels", result.stderr)
