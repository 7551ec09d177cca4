"""With no flags, the peak of a Haskell run is near the true one, and every breakdown describes it."""
import random
import re
import signal
import unittest

from harness import BUILD
from live_job import LiveJob, wait_until
from profile_case import ProfileCase

PRELUDE = """
import Control.Exception
import Control.Monad
import qualified Data.ByteString as B
import Data.IORef
import Data.List (foldl')
import qualified Data.Map.Strict as M
import System.Mem

data Tree = Leaf | Node !Tree !Int !Tree

-- Of 32 bytes a node.
tree :: Int -> Int -> Tree
tree a b
  | a > b = Leaf
  | otherwise = let m = (a + b) `div` 2 in Node (tree a (m - 1)) m (tree (m + 1) b)

size :: Tree -> Int
size Leaf = 0
size (Node l _ r) = size l + 1 + size r

-- Fills the old generation with garbage, and keeps little.
churn :: Int -> IO ()
churn n = void (evaluate (foldl' (\\m i -> M.insert (i * 7919 `mod` 2003) i m) M.empty [1 .. n]))

{-# NOINLINE spike #-}
spike :: Int -> IO ()
spike n = evaluate (tree 1 n) >>= void . evaluate . size

{-# NOINLINE plateau #-}
plateau :: Int -> Int -> IO ()
plateau n work = do
  t <- evaluate (tree 1 n)
  churn work
  void (evaluate (size t))

{-# NOINLINE grow #-}
grow :: IORef [Tree] -> Int -> Int -> Int -> IO ()
grow kept steps n work = forM_ [1 .. steps] $ \\i -> do
  t <- evaluate (tree i (i + n - 1))
  modifyIORef' kept (t :)
  churn (work + i)

{-# NOINLINE buffer #-}
buffer :: Int -> IO ()
buffer n = void (evaluate (B.length (B.replicate n 1)))

{-# NOINLINE recurse #-}
recurse :: Int -> IO Int
recurse 0 = return 0
recurse n = do
  r <- recurse (n - 1)
  return $! r + 1

main :: IO ()
main = do
  kept <- newIORef []
"""
ENDING = "  readIORef kept >>= print . sum . map size\n"


def phases(seed: int) -> list[str]:
    choose = random.Random(seed)

    def phase() -> str:
        nodes = choose.randrange(20_000, 160_000)
        steps = choose.randrange(5, 40)
        return choose.choice([f"spike {nodes}", f"plateau {nodes} {choose.randrange(40_000)}",
                              f"grow kept {steps} {nodes // steps} {choose.randrange(1500)}",
                              f"churn {choose.randrange(40_000)}", f"buffer {nodes * 32}",
                              f"void (recurse {nodes * 3})", "writeIORef kept []"])

    return [phase() for _ in range(choose.randrange(4, 8))]


class PeakCase(ProfileCase):
    def run_phases(self, lines: list[str], *flags: str) -> int:
        self.write("Main.hs", PRELUDE + "".join(f"  {line}\n" for line in lines) + ENDING)
        job = self.mpicensus("run", "Main.hs", *flags)
        self.assertEqual(job.returncode, 0, job.stderr)
        return int(self.rows("Main.census", "rank")[0]["sum"])

    def amounts(self, key: str) -> dict[str, int]:
        amounts: dict[str, int] = {}
        for row in self.rows("Main.census", key):
            amounts[row["name"]] = amounts.get(row["name"], 0) + int(row["sum"])
        return amounts

    def check_explained(self, peak: int) -> None:
        explained = sum(self.amounts("root").values())
        self.assertEqual(sum(self.amounts("retainer").values()), explained)
        # That may be a later moment, at which the heap had settled.
        self.assertAlmostEqual(explained, peak, delta=peak / 16)


class Peaks(PeakCase):
    def test_generated_programs_peak_near_what_a_census_at_every_collection_finds(self) -> None:
        for seed in range(10):
            with self.subTest(seed=seed, phases=phases(seed)):
                true_peak = self.run_phases(phases(seed), "+RTS", "-i0")
                peak = self.run_phases(phases(seed))
                self.assertGreaterEqual(peak, 0.8 * true_peak)
                self.assertLessEqual(peak, 1.02 * true_peak)
                self.check_explained(peak)

    def test_a_heap_that_grows_to_the_end_and_is_too_large_to_copy(self) -> None:
        peak = self.run_phases(["grow kept 25 100000 0"])
        self.assertGreaterEqual(peak, 0.8 * 25 * 100_000 * 32)
        self.check_explained(peak)

    def test_a_heap_that_is_costly_to_collect_gets_a_larger_nursery_and_still_shows_a_later_spike(self) -> None:
        def collections(*flags: str) -> int:
            figures = self.mpicensus("run", "Main.hs", "+RTS", "-s", *flags).stderr
            return sum(map(int, re.findall(r"(\d+) colls", figures)))

        peak = self.run_phases([f"spike {count}" for count in range(30_000, 30_200)] + ["spike 400000"])
        self.assertGreaterEqual(peak, 0.8 * 400_000 * 32)
        self.assertLess(collections(), 0.75 * collections("-A512k"))

    def test_the_peak_is_explained_after_its_data_has_died(self) -> None:
        peak = self.run_phases(["grow kept 10 20000 0", "writeIORef kept []", "churn 100000"])
        self.check_explained(peak)
        self.assertGreater(self.amounts("retainer")["main"], 0.8 * peak)
        self.assertIn("IORef", self.mpicensus("why", "Main.census").stdout)

    def test_a_heap_that_settles_below_its_peak_is_charged_to_who_was_left_holding_it(self) -> None:
        peak = self.run_phases(["t <- evaluate (tree 1 200000)", "b <- evaluate (B.replicate 410000 1)",
                                "print (B.count 1 b)", "u <- evaluate (tree 1 3000)", "writeIORef kept [t, u]",
                                "performGC"])
        self.check_explained(peak)
        self.assertGreater(peak, 6_800_000)
        self.assertEqual(max(self.amounts("retainer").items(), key=lambda item: item[1])[0], "main")

    def test_finalizers_do_not_pile_up(self) -> None:
        self.write("empty", "")
        peak = self.run_phases(['replicateM_ 3000 (appendFile "empty" "")'])
        self.assertLess(peak, 1_500_000)

    def test_a_consumed_stream_that_an_old_object_leads_to_is_not_promoted(self) -> None:
        self.write("Main.hs", """
sparse :: Int -> [Int] -> [Int]
sparse step (x : xs) = if x `mod` step == 0 then x : sparse step xs else sparse step xs
{-# NOINLINE from #-}
from :: Int -> [Int]
from n = n `seq` n : from (n + 1)
main = do
  let kept = sparse 50 (from 1)
  print (kept !! 100000)
  print (head kept)
""")
        figures = self.mpicensus("run", "Main.hs", "+RTS", "-s").stderr.replace(",", "")
        allocated, copied = (int(re.findall(rf"(\d+) bytes {what}", figures)[0]) for what in ("allocated", "copied"))
        self.assertLess(copied, allocated / 10)

    def test_censuses_are_the_same_in_every_run(self) -> None:
        def sizes() -> list[int]:
            self.run_phases(["grow kept 30 5000 1000", "plateau 100000 30000"])
            self.mpicensus("report", "Main.census", "--format", "hp", "-o", "Main.hp")
            return [sample.total() for sample in self.samples("Main.hp")]

        first = sizes()
        self.assertGreater(len(first), 10)
        self.assertEqual(sizes(), first)


class LargeObjects(PeakCase):
    def test_a_buffer_that_is_never_read_is_exact(self) -> None:
        for sizes in [100_000], [30_000_000], [30_000_000, 31_000_000]:
            with self.subTest(sizes=sizes):
                self.run_phases([line for size in sizes for line in ("churn 100", f"buffer {size}")])
                self.assertAlmostEqual(self.amounts("cost-centre")["buffer"], max(sizes), delta=100)

    def test_a_copy_counts_beside_its_source(self) -> None:
        peak = self.run_phases(["b <- evaluate (B.replicate 20000000 1)", "print (B.count 1 (B.copy b))"])
        self.assertAlmostEqual(peak, 40_000_000, delta=100_000)


class Stacks(PeakCase):
    def test_frames_are_charged_to_their_function(self) -> None:
        peak = self.run_phases(["recurse 2000000 >>= print"])
        self.assertGreaterEqual(self.amounts("cost-centre")["recurse"], 0.8 * 2_000_000 * 8)
        self.assertGreater(self.amounts("closure-type")["STACK"], 0.99 * peak)
        self.check_explained(peak)

    def test_a_heap_profile_leaves_them_out_as_ghc_does(self) -> None:
        self.assertLess(self.run_phases(["recurse 2000000 >>= print"], "+RTS", "-hc"), 100_000)

    def test_a_chain_of_thunks_peaks_before_it_is_forced(self) -> None:
        self.run_phases(["total <- newIORef (0 :: Int)", "forM_ [1 .. 300000] (\\i -> modifyIORef total (+ i))",
                         "readIORef total >>= print"])
        self.assertNotIn("STACK", self.amounts("closure-type"))


class Regions(PeakCase):
    def test_they_add_up_to_the_resident_peak(self) -> None:
        self.run_phases(["b <- evaluate (B.replicate 80000000 1)", "recurse 5000000 >>= print", "print (B.count 1 b)"])
        regions = self.amounts("region")
        self.assertAlmostEqual(regions["heap"], 80_000_000, delta=100_000)
        self.assertGreaterEqual(regions["stacks"], 15_000_000)
        self.assertGreater(regions["files"], 0)
        resident = int(self.rows("Main.census", "rank")[0]["max_resident"])
        self.assertAlmostEqual(sum(regions.values()), resident, delta=resident / 20)

    def test_tables_still_lead_with_live_bytes(self) -> None:
        self.run_phases(["spike 1000"])
        self.assertRegex(self.mpicensus("report", "Main.census", "--by", "line").stdout, r"\ALive bytes")


class Interruptions(ProfileCase):
    def test_the_tree_marks_where_a_thunk_was_forced(self) -> None:
        self.write("Main.hs", """
import System.IO
import System.IO.Unsafe

spin :: Integer -> Integer
spin n = if n < 0 then n else spin (n + 1)

{-# NOINLINE report #-}
report :: Integer -> IO ()
report x = print (x + 1)

main :: IO ()
main = report (spin (unsafePerformIO (hPutStrLn stderr "started" >> return 0)))
""")
        with LiveJob([BUILD / "mpicensus", "run", "Main.hs"], self.folder, None) as job:
            wait_until(lambda: "started" in job.stderr, "it did not start")
            job.launcher.send_signal(signal.SIGTERM)
            job.status()
            self.assertRegex(job.stderr, r"Main\.report .*\n.*forces a thunk from Main\.main ")


if __name__ == "__main__":
    unittest.main()
