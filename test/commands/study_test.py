"""`diff`, `report` over several profiles, and the exports for other tools."""
import csv
import gzip
import io

from profile_case import HERE, ProfileCase

STORED = HERE / "profiles" / "version-1.census"


class StudyCase(ProfileCase):
    def job(self, name, *ranks):
        """A profile whose ranks each hold these bytes by cost centre."""
        for rank, bands in enumerate(ranks):
            body = "".join(f"(1){label}/main\t{size}\n" for label, size in bands.items())
            self.write(f"{rank}.hp", 'JOB "sim +RTS -hc"\nDATE ""\nSAMPLE_UNIT "seconds"\nVALUE_UNIT "bytes"\n'
                       f"BEGIN_SAMPLE 0.1\n{body}END_SAMPLE 0.1\nBEGIN_SAMPLE 0.2\nEND_SAMPLE 0.2\n")
        self.mpicensus("merge", "-o", name, *(f"{rank}.hp" for rank in range(len(ranks))))

    def table(self, *words):
        return list(csv.DictReader(io.StringIO(self.mpicensus(*words, "--format", "csv").stdout)))


class Diff(StudyCase):
    def setUp(self):
        super().setUp()
        self.job("old", *[{"cache": 1000, "parse": 5000, "==": 300, "log": 3700}] * 2)
        self.job("new", *[{"cache": 5000, "parse": 2000, "index": 300, "log": 3700}] * 4)

    def test_ranks_the_changes_of_each_rank_across_rank_counts(self):
        self.assertEqual([(row["name"], int(row["change"])) for row in self.table("diff", "old", "new")],
                         [("cache", 4000), ("index", 300), ("log", 0), ("'==", -300), ("parse", -3000)])
        self.assertRegex(self.mpicensus("diff", "old", "new").stdout,
                         r"(?s)\+10\.0%  TOTAL.*Grew.*\+400\.0%  cache.*new  index.*Shrank.*-60\.0%  parse.*gone  ==")

    def test_the_gate_fails_only_above_its_limit(self):
        for limit, status in (("10%", 0), ("9.9%", 1), ("1k", 0), ("0.5k", 1)):
            self.assertEqual(self.mpicensus("diff", "old", "new", "--fail-above", limit).returncode, status, limit)
        self.assertEqual(self.mpicensus("diff", "new", "old", "--fail-above", "0%").returncode, 0)
        self.assertEqual(self.mpicensus("diff", "old", "new", "--ranks", "sum", "--fail-above", "99%").returncode, 1)

    def test_a_limit_that_could_mean_two_things_is_refused(self):
        for limit in ("10", "-5%", "nan%", "ten"):
            self.assertEqual(self.mpicensus("diff", "old", "new", "--fail-above", limit).returncode, 2, limit)

    def test_a_metric_that_a_profile_lacks_cannot_pass_the_gate(self):
        gate = self.mpicensus("diff", "old", "new", "--metric", "time", "--fail-above", "5%")
        self.assertEqual(gate.returncode, 1)
        self.assertIn("old: the profile has no", gate.stderr)


class Scaling(StudyCase):
    def test_says_which_stacks_grow_with_the_ranks(self):
        for size in (2, 4, 8):
            worker = {"grid": 800_000 // size, "config": 50_000}
            self.job(str(size), {**worker, "gather": 1000 * size * size}, *[worker] * (size - 1))
        self.assertRegex(self.mpicensus("report", "8", "2", "4").stdout,
                         r"(?s)2 ranks +4 ranks +8 ranks.*falls as ranks\^-1\.0 +main;grid"
                         r".*grows as ranks\^2\.0 +main;gather.*steady +main;config.*80 ranks needs 6\.5 MB")
        row = self.table("report", "8", "2", "4")[2]
        self.assertEqual([row[column] for column in ("name", "ranks", "max", "exponent")],
                         ["main;gather", "8", "64000", "2.00"])


def fields(message):
    """The fields of a protobuf message that has only numbers and lengths, by number."""
    found = {}
    stream = io.BytesIO(message)
    while stream.tell() < len(message):
        key = varint(stream)
        found.setdefault(key >> 3, []).append(stream.read(varint(stream)) if key & 7 else varint(stream))
    return found


def varint(stream):
    byte = stream.read(1)[0]
    return byte if byte < 128 else byte - 128 + (varint(stream) << 7)


def packed(data):
    stream = io.BytesIO(data)
    return [varint(stream) for byte in data if byte < 128]


class Exports(ProfileCase):
    def test_folded_has_a_line_for_each_stack(self):
        self.assertEqual(self.mpicensus("report", STORED, "--format", "folded").stdout,
                         "Main.CAF;main;== 4000000\nMain.CAF;main;load 39000000\n")
        ticks = self.mpicensus("report", STORED, "--format", "folded", "--metric", "time", "--rank", "1").stdout
        self.assertCountEqual(ticks.splitlines(), ["GC 50", "Main.CAF;main;== 50", "Main.CAF;main;load 150"])

    def test_pprof_has_every_metric_of_each_stack(self):
        self.mpicensus("report", STORED, "--format", "pprof", "-o", "sim.pb.gz")
        profile = fields(gzip.decompress((self.folder / "sim.pb.gz").read_bytes()))
        strings = [text.decode() for text in profile[6]]
        names = {function[1][0]: strings[function[2][0]] for function in map(fields, profile[5])}
        samples = {tuple(names[place] for place in packed(sample[1][0])): packed(sample[2][0])
                   for sample in map(fields, profile[2])}
        self.assertEqual([strings[fields(kind)[1][0]] for kind in profile[1]],
                         ["inuse_space", "alloc_space", "cpu", "entries"])
        self.assertEqual(samples["load", "main", "Main.CAF"], [39_000_000, 78_000_000, 600_000_000, 4000])
