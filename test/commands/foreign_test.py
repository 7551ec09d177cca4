"""What C takes for a Haskell program is in its census, and what goes wrong in C is reported from both sides."""
from profile_case import ProfileCase

HEADER = "import Control.Monad\nimport Foreign\nimport Foreign.C\nimport System.Exit\nimport System.Mem\n"
PACKAGE = """cabal-version: 2.4
name: tiny
version: 1
executable tiny
  main-is: Main.hs
  c-sources: tiny.c
  extra-libraries: z
  build-depends: base
"""
C_SOURCE = """#include <stdlib.h>
void *volatile kept;
void keep(long bytes) { kept = malloc(bytes); }
void briefly(long bytes) { void *volatile block = calloc(bytes, 1); free(block); }
__attribute__((noinline)) int read_cell(volatile int *cell) { return *cell; }
"""


class ForeignCase(ProfileCase):
    def run_text(self, text, target="Main.hs"):
        self.write("Main.hs", HEADER + text)
        return self.mpicensus("run", "-o", "job.census", target)

    def run_package(self, text):
        self.set_environment(XDG_CACHE_HOME=str(self.folder / "cache"))
        self.write("tiny.cabal", PACKAGE)
        self.write("tiny.c", C_SOURCE)
        return self.run_text(text, ".")

    def bytes_by_line(self):
        return {row["source"].rpartition("/")[2]: int(row["max"]) for row in self.rows("job.census", "line")}


class Memory(ForeignCase):
    def test_blocks_are_charged_to_the_line_that_called(self):
        job = self.run_package("""foreign import ccall keep :: CLong -> IO ()
foreign import ccall briefly :: CLong -> IO ()
foreign import ccall crc32 :: CULong -> CString -> CUInt -> IO CULong
main = do
  keep 30000000
  block <- mallocBytes 10000000
  briefly 50000000
  free block
  withCString "123456789" (\\digits -> crc32 0 digits 9) >>= print
""")
        self.assertEqual(job.stdout, f"{0xCBF43926}\n", job.stderr)
        found = self.bytes_by_line()
        for line, size in ((10, 30e6), (11, 10e6), (12, 50e6)):
            self.assertAlmostEqual(found[f"Main.hs:{line}"], size, delta=1000)

    def test_what_finalizers_free_is_not_live(self):
        job = self.run_text("main = replicateM_ 2000 (mallocBytes 100000 >>= newForeignPtr finalizerFree)\n")
        self.assertEqual(job.returncode, 0, job.stderr)
        self.assertLess(sum(self.bytes_by_line().values()), 1e6)


class Failures(ForeignCase):
    def test_a_crash_shows_both_stacks(self):
        job = self.run_package("""foreign import ccall read_cell :: Ptr CInt -> IO CInt
inspect cell = do
  putStrLn "reading"
  read_cell cell >>= print
main = inspect nullPtr
""")
        self.assertNotEqual(job.returncode, 0)
        self.assertRegex(job.stderr,
                         r"read_cell \(\S*tiny\.c:5\)\n.*running Haskell.*\n.*Main\.inspect.*\n.*Main\.main")

    def test_a_callback_that_throws_or_exits_ends_the_program(self):
        for action, status, message in (('error "no good"', 1, "no good"), ("exitWith (ExitFailure 7)", 7, "")):
            with self.subTest(action=action):
                job = self.run_text(f"""foreign import ccall "wrapper" wrap :: IO () -> IO (FunPtr (IO ()))
foreign import ccall "dynamic" call :: FunPtr (IO ()) -> IO ()
main = putStrLn "before" >> wrap ({action}) >>= call >> putStrLn "after"
""")
                self.assertEqual((job.returncode, job.stdout), (status, "before\n"), job.stderr)
                self.assertIn(message, job.stderr)

    def test_a_bad_import_is_named(self):
        for declaration, message in (
                ('"no_such_function" f :: IO ()', "no C function or variable called 'no_such_function'"),
                ('"puts" f :: String -> IO ()', "cannot be a parameter of a C function"),
                ('"&puts" f :: IO ()', "must be a Ptr or a FunPtr"),
                ('"a b c" f :: IO ()', "does not name a C function"),
                ('"wrapper" f :: Int', "f -> IO (FunPtr f)")):
            with self.subTest(declaration=declaration):
                body = "f" if declaration.endswith(":: IO ()") else "return ()"
                job = self.run_text(f"foreign import ccall {declaration}\nmain = {body}\n")
                self.assertEqual(job.returncode, 1)
                self.assertIn(message, job.stderr)
