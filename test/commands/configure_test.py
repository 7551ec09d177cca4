"""What `configure` chooses and what it says is missing."""
import os
import tempfile
import unittest
from pathlib import Path

from harness import BUILD, SOURCE, Run, run


class Configure(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "source").symlink_to(SOURCE)  # configure refuses a blank in its own path.

    def configure(self, *options: str) -> Run:
        return run("source/configure", "--disable-dependency-tracking", *options, folder=self.folder)

    def test_builds_the_back_end_that_is_asked_for(self) -> None:
        for back_end in ["libbacktrace", "libunwind", "glibc", "none"]:
            with self.subTest(back_end):
                if not (BUILD / f"probe-{back_end}").exists():
                    self.skipTest(f"{back_end} is not installed")
                self.assertEqual(self.configure("--config-cache", f"--with-backtrace={back_end}").returncode, 0)
                commands = run("env", "MAKEFLAGS=", "make", "--dry-run", "libmpl.a", folder=self.folder).stdout
                built = {Path(word).stem for word in commands.split() if "unwinder/" in word and word.endswith(".o")}
                self.assertEqual(built, {back_end})

    def test_refuses_an_unknown_back_end(self) -> None:
        outcome = self.configure("--with-backtrace=gdb")
        self.assertEqual(outcome.returncode, 1)
        self.assertIn("takes libbacktrace, libunwind, glibc or none, not 'gdb'", outcome.stderr)

    def test_names_every_missing_package_at_once(self) -> None:
        outcome = self.configure(f"PKG_CONFIG_LIBDIR={os.devnull}", "PKG_CONFIG_PATH=")
        self.assertEqual(outcome.returncode, 1)
        self.assertRegex(outcome.stderr, "apt-get install libmpich-dev libhwloc-dev .* libgmp-dev .* libfmt-dev")
        self.assertNotIn("gtest", outcome.stderr)
