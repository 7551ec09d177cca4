"""A test that runs mpicensus in a folder of its own and reads what it wrote."""
import csv
import io
import os
import re
import tempfile
import unittest
from collections import Counter
from pathlib import Path
from unittest import mock

from harness import BUILD, Run, run

HERE = Path(__file__).resolve().parent


class ProfileCase(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def set_environment(self, **variables: str) -> None:
        self.enterContext(mock.patch.dict(os.environ, variables))

    def write(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text)

    def text_of(self, name: str) -> str:
        return (self.folder / name).read_text()

    def mpicensus(self, *words: str | Path, ranks: int | None = None) -> Run:
        return run(BUILD / "mpicensus", *words, folder=self.folder, ranks=ranks, seconds=600)

    def run_program(self, name: str, *words: str, ranks: int | None = None) -> Run:
        self.write(name, (HERE / "programs" / name).read_text())
        return self.mpicensus("run", name, *words, ranks=ranks)

    def rows(self, profile: str | Path, key: str, *words: str) -> list[dict[str, str]]:
        report = self.mpicensus("report", profile, "--format", "csv", "--by", key, *words)
        self.assertEqual(report.returncode, 0, report.stderr)
        return list(csv.DictReader(io.StringIO(report.stdout)))

    def samples(self, name: str) -> list[Counter[str]]:
        """The samples of a .hp file, which must have the form that hp2ps asks for."""
        text = self.text_of(name)
        header = r'JOB ".*"\nDATE ".*"\nSAMPLE_UNIT "seconds"\nVALUE_UNIT "bytes"\n'
        sample = r"BEGIN_SAMPLE (\d+\.\d{6})\n((?:\S+\t\d+\n)*)END_SAMPLE \1\n"
        self.assertRegex(re.sub(sample, "", text), rf"\A{header}\Z")
        found = re.findall(sample, text)
        times = [float(time) for time, _ in found]
        self.assertEqual(times, sorted(times))
        return [Counter({band: int(size) for band, size in map(str.split, body.splitlines())}) for _, body in found]
