"""Biography, the heap filters, and censuses that can be repeated."""
import itertools

from profile_case import HERE, ProfileCase

LIST_BYTES = 100_000 * 24


class Biography(ProfileCase):
    def samples_of(self, name, *rts_flags, flags=()):
        self.write("Main.hs", (HERE / "programs" / name).read_text())
        job = self.mpicensus("run", *flags, "--census-every", "8m", "Main.hs", "+RTS", *rts_flags)
        self.assertEqual(job.returncode, 0, job.stderr)
        return self.samples("Main.hp")

    def large_bands(self, samples):
        """The band that holds the whole list, each time that it changes."""
        bands = (band for sample in samples for band, size in sample.items() if size >= LIST_BYTES)
        return [band for band, _ in itertools.groupby(bands)]

    def test_a_list_that_is_read_in_mid_run_lags_and_then_drags(self):
        for flags in (["-O0"], ["--no-jit"], []):
            with self.subTest(flags):
                self.assertEqual(self.large_bands(self.samples_of("FalseVoid.hs", "-hb", flags=flags)), ["LAG", "DRAG"])

    def test_each_phase_has_the_list_that_was_made_for_it(self):
        for phase in ("lag", "use", "drag", "void"):
            with self.subTest(phase):
                samples = self.samples_of("Phases.hs", "-hc", f"-hb{phase}", "-L80")
                middle = samples[len(samples) * 2 // 3]
                self.assertEqual([band.split("/")[1] for band, size in middle.items() if size >= LIST_BYTES],
                                 [f"for{phase.title()}"])

    def test_it_goes_together_with_retainers(self):
        samples = self.samples_of("Phases.hs", "-hr", "-hbvoid", "-hb")
        self.assertEqual([band.split(")")[1] for band in self.large_bands(samples)], ["newCell"])
        self.assertEqual(self.large_bands(self.samples("Main.hb.hp")), ["VOID"])

    def test_filters_choose_objects(self):
        for filters, lists in ((["-hccells"], 4), (["-hCforLag,forUse"], 2), (["-hCforLag", "-hCforUse"], 0),
                               (["-hrnewCell"], 1), (["-hd:", "-hmMain"], 4), (["-hy{[],Int}", "-hC{forDrag}"], 1),
                               (["-hcforLag"], 0), (["-hrnewCell", "-hbdrag"], 0)):
            with self.subTest(filters):
                samples = self.samples_of("Phases.hs", *filters)
                self.assertEqual(max(sample.total() for sample in samples) // LIST_BYTES, lists)

    def test_a_name_that_matches_nothing_is_an_error_with_the_nearest(self):
        for flag, nearest in (("-hcforlag", "forLag"), ("-hcMain.cells", "cells"), ("-hbdarg", "drag"),
                              ("-hmMian", "Main"), ("-hyint", "Int"), ("-hrnewcel", "newCell")):
            with self.subTest(flag):
                job = self.run_program("Phases.hs", "+RTS", flag)
                self.assertEqual((job.returncode, job.stdout), (1, ""))
                self.assertIn(f"the nearest is '{nearest}'", job.stderr)

    def test_censuses_by_allocation_are_the_same_in_every_run(self):
        first, second = (self.samples_of("Phases.hs", "-hy") for _ in range(2))
        self.assertGreater(len(first), 10)
        self.assertEqual(first, second)
