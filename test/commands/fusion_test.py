"""A pipeline of vectors holds nothing in between, and repeats no work."""
from profile_case import ProfileCase


class Fusion(ProfileCase):
    def test_pipelines_build_no_vector(self):
        job = self.run_program("Pipelines.hs")
        self.assertEqual(job.stdout.split("\n")[:3], ["2000000", "2000002000000", "-1000000"], job.stderr)
        self.assertLess(int(self.rows("Pipelines.census", "rank")[0]["max"]), 1_000_000)

    def test_a_vector_with_several_uses_is_made_once(self):
        self.write("Main.hs", """import qualified Data.Vector.Unboxed as U
item :: Int -> Int
item i = i * i
main :: IO ()
main = do
  let twice = U.generate 10 item
      inLoop = U.generate 100 item
      inAction = U.generate 1000 item
  print (U.sum twice + U.maximum twice)
  mapM_ (\\k -> print (U.sum (U.map (* k) inLoop))) [1, 2, 3]
  sequence_ (replicate 3 (return 1 >>= \\k -> print (k + U.sum inAction)))
""")
        self.assertEqual(self.mpicensus("run", "Main.hs").returncode, 0)
        rows = self.rows("Main.census", "cost-centre", "--metric", "entries")
        self.assertEqual([int(row["max"]) for row in rows if row["name"] == "item"], [1110])
