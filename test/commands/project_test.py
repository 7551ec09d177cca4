"""`run` on Cabal projects."""
import os
import pty
import subprocess
import tarfile
import tempfile
import textwrap
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import BUILD, Run, run

MPICENSUS = BUILD / "mpicensus"


def cabal_file(name: str, body: str, version: str = "1") -> str:
    return f"cabal-version: 3.0\nname: {name}\nversion: {version}\n{textwrap.dedent(body)}"


def executable(depends: str = "", fields: str = "", name: str = "app") -> str:
    return f"executable {name}\n  main-is: Main.hs\n  build-depends: base, {depends}\n  {fields}\n"


class ProjectCase(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="a project ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.command = ["env", f"XDG_CACHE_HOME={self.folder / 'cache'}", f"CABAL_DIR={self.folder / 'cabal'}",
                        str(MPICENSUS), "run"]

    def write(self, files: dict[str, str]) -> None:
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(text.encode())

    def app(self, main: str, depends: str = "", fields: str = "") -> None:
        self.write({"app/app.cabal": cabal_file("app", executable(depends, fields)), "app/Main.hs": main})

    def library(self, name: str, version: str = "1", depends: str = "", code: str = "", place: str = "deps") -> Path:
        """Its one module is named after it, and has its version as `release`."""
        module = name.capitalize()
        body = f"library\n  exposed-modules: {module}\n  default-extensions: CPP\n  build-depends: base, {depends}\n"
        folder = f"{place}/{name}-{version}"
        self.write({f"{folder}/{name}.cabal": cabal_file(name, body, version),
                    f"{folder}/{module}.hs": f'module {module} where\n{code}\nrelease = "{version}"\n'})
        return self.folder / folder

    def start(self, *words: str, ranks: int | None = None) -> Run:
        return run(*self.command, *words, folder=self.folder, ranks=ranks)

    def output(self, *words: str) -> str:
        result = self.start(*words)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def errors(self, *words: str) -> str:
        result = self.start(*words)
        self.assertEqual((result.returncode, result.stdout), (1, ""), result.stderr)
        return result.stderr


class Description(ProjectCase):
    FILE = cabal_file("my-app", """
        data-dir: share
        flag fast
          default: False
          manual: True
        common inner
          default-extensions: CPP,
                              LambdaCase
        common outer
          import: inner
          -- A comment: not a field.
          cpp-options: -DWIDTH=3
          if flag(Fast) && !os(windows)
            cpp-options: -DMODE="fast"
          elif impl(ghc >= 9.0 && < 9.2) || arch(sparc)
            cpp-options: -DMODE="nine"
          else
            cpp-options: -DMODE="other"
        library helpers
          hs-source-dirs: lib
          exposed-modules: Helper
          reexported-modules: Data.List as Lists
        executable tool {
          import: outer
          Main-Is: Main.hs
          hs-source-dirs: "src dir"
          include-dirs: include
          build-depends: base ^>= { 4.14, 4.15 }
          if true { build-depends: helpers, containers == 0.6.* }
        }
        """, "2.1")
    FILES = {
        "p/lib/Helper.hs": "module Helper where\nhelper = 7 :: Int\n",
        "p/include/limits.h": "#define LIMIT 9\n",
        "p/share/greeting": "hello\n",
        "p/src dir/Main.hs": textwrap.dedent("""\
            import Data.Version
            import Helper
            import Lists
            import Paths_my_app
            #include "limits.h"
            #include "MachDeps.h"
            main = do
              putStrLn (MODE ++ " " ++ showVersion version ++ " " ++ VERSION_containers)
              print (sort (map (\\case n -> n) [helper, LIMIT, WIDTH, WORD_SIZE_IN_BITS]))
            #if MIN_VERSION_base(4,15,1) && !MIN_VERSION_base(4,15,2)
              getDataFileName "greeting" >>= readFile >>= putStr
            #endif
            """)}
    REST = " 2.1 0.6.4.1\n[3,7,9,64]\nhello\n"

    def test_stanzas_conditions_macros_and_internal_libraries(self) -> None:
        self.write({"p/my-app.cabal": self.FILE, **self.FILES})
        self.assertEqual(self.output("p"), "nine" + self.REST)
        self.assertTrue((self.folder / "tool.census").exists())

    def test_a_byte_order_mark_and_crlf_change_nothing(self) -> None:
        self.write({"p/my-app.cabal": "\ufeff" + self.FILE.replace("\n", "\r\n"), **self.FILES})
        self.assertEqual(self.output("p/my-app.cabal"), "nine" + self.REST)

    def test_the_project_above_a_package_sets_its_flags(self) -> None:
        self.write({"p/my-app.cabal": self.FILE, **self.FILES, "cabal.project": "packages: */*.cabal\n",
                    "cabal.project.local": "package my-app\n  flags: +fast\n"})
        self.assertEqual(self.output("p"), "fast" + self.REST)

    def test_mistakes_are_reported_at_their_line(self) -> None:
        for fields, message in [("build-depends: text >= x", "expected a version"),
                                ("import: nothing", "no common stanza named 'nothing'"),
                                ("if flag(absent)", "the flag 'absent' is not declared"),
                                ("if " + "(" * 200, "limit of 100"),
                                ("default-extensions: NoSuchThing", "'NoSuchThing' is not supported"),
                                ("other-modules Foo", "expected ':'")]:
            with self.subTest(fields):
                self.app("main = return ()\n", fields=fields)
                self.assertRegex(self.errors("app"), f"app/app.cabal:7:3: error: .*{message}")

    def test_one_of_several_executables_must_be_chosen(self) -> None:
        self.write({"app/app.cabal": cabal_file("app", executable(name="one") + executable(name="two")),
                    "app/Main.hs": "import System.Environment\nmain = getProgName >>= putStr >> getArgs >>= print\n"})
        self.assertIn("--exe: one, two", self.errors("app"))
        self.assertIn("no executable named 'three'", self.errors("app", "--exe", "three"))
        self.assertEqual(self.output("app", "--exe", "two", "a", "--exe"), 'two["a","--exe"]\n')
        self.assertEqual(self.output("--exe=one", "app", "--", "--exe"), 'one["--exe"]\n')

    def test_every_rank_runs_the_project(self) -> None:
        self.library("geo")
        self.app("import Geo\nmain = putStrLn release\n", "geo")
        self.assertEqual(self.start("app", "--packages", "deps", ranks=2).stdout, "1\n1\n")

    def test_c_sources_are_called_and_follow_their_headers(self) -> None:
        self.app('foreign import ccall "scale.c scaled" scaled :: Int -> Int\nmain = print (scaled 2)\n',
                 fields="c-sources: scale.c\n  include-dirs: include\n  cc-options: -DOFFSET=1")
        self.write({"app/scale.c": '#include "HsFFI.h"\n#include "factor.h"\n'
                                   "HsInt scaled(HsInt n) { return FACTOR * n + OFFSET; }\n"})
        for factor in (3, 5):
            self.write({"app/include/factor.h": f"#define FACTOR {factor}\n"})
            self.assertEqual(self.output("app"), f"{2 * factor + 1}\n")

    def test_c_sources_call_what_a_dependency_and_the_program_export(self) -> None:
        self.library("halves", code='foreign export ccall half :: Double -> Double\nhalf x = x / 2 :: Double')
        self.app("import Foreign\nimport Halves ()\n"
                 "foreign export ccall report :: StablePtr String -> Double -> IO ()\n"
                 "foreign import ccall visit :: StablePtr String -> IO ()\n"
                 "report label x = deRefStablePtr label >>= \\text -> print (text :: String, x :: Double)\n"
                 'main = do { p <- newStablePtr "half"; visit p; q <- newStablePtr ""; print (p == q) }\n',
                 "halves", "c-sources: visit.c")
        self.write({"app/visit.c": '#include "Halves_stub.h"\n#include "Main_stub.h"\n'
                                   "void visit(HsStablePtr p) { report(p, half(5)); hs_free_stable_ptr(p); }\n"})
        for change in ("", "-- The dependency now comes from the cache.\n"):
            self.write({"app/Main.hs": (self.folder / "app/Main.hs").read_text() + change})
            # The second pointer takes the slot of the one that C freed.
            self.assertEqual(self.output("--packages", "deps", "app"), '("half",2.5)\nTrue\n')

    def test_a_capi_import_goes_through_its_header(self) -> None:
        self.library("modes", code='foreign import capi "sys/stat.h S_ISDIR" isFolder :: Word -> Bool')
        self.app('import Modes\nforeign import capi "own.h scaled" scaled :: Int -> Int\n'
                 'foreign import capi "own.h value COMPILER" compiler :: Double\n'
                 "main = print (map isFolder [0o40755, 0o100644], scaled 3, compiler)\n", "modes")
        for factor in (1.5, 2.5):  # The second time, the dependency comes from the cache.
            self.write({"app/own.h": f"static inline double scaled(double x) {{ return {factor} * x; }}\n"
                                     "#define COMPILER __GLASGOW_HASKELL__\n"})
            self.assertEqual(self.output("--packages", "deps", "app"), f"([True,False],{int(3 * factor)},900.0)\n")
        (self.folder / "app/own.h").unlink()
        self.assertRegex(self.errors("--packages", "deps", "app"), "(?s)Main.hs: error: the C compiler refuses.*own.h")

    def test_an_hsc_file_follows_its_headers(self) -> None:
        self.app("import Point\nmain = describe >>= putStrLn\n", fields="include-dirs: include\n  cc-options: -DWIDE")
        self.write({"app/Point.hsc": textwrap.dedent("""\
            module Point where
            import Foreign
            #include "point.h"
            #let twice n = "%d", 2 * (n)
            newtype Mode = Mode Int deriving Show
            #{enum Mode, Mode, MODE_ON,
              off = MODE_ON - 2}
            x ## y = x + y  -- #const is no directive here.
            describe = allocaBytes #{size struct point} $ \\p -> do
              (#poke struct point, y) p (#{const SCALE} ## #{twice 2} :: #{type unsigned short})
              y <- #{peek struct point, y} p
            #ifdef WIDE
              return (show (y :: Word16, #{offset struct point, y}, modeOn, off, #{const_str NAME}, "#size"))
            #else
              return "narrow"
            #endif
            """)})
        for scale in (3, 5):
            self.write({"app/include/point.h": "struct point { double x; unsigned short y; };\nenum { MODE_ON = 1 };\n"
                                               f'#define NAME "p1"\n#define SCALE {scale}\n'})
            self.assertEqual(self.output("app"), f'({scale + 4},8,Mode 1,Mode (-1),"p1","#size")\n')

    def test_mistakes_in_an_hsc_file_are_reported_at_their_line(self) -> None:
        self.app("import Point\nmain = print x\n")
        start = "module Point where\n#include <limits.h>\n#if 0\ny = 1\n#endif\n"
        for line, message in (("x = #const NO_SUCH", "(?s)C compiler refuses.*Point.hsc:6:.*NO_SUCH"),
                              ("x = #{const CHAR_BIT} + y", "Point.hsc:6:.*'y' is not in scope"),
                              ("x = #konst CHAR_BIT", "(?s)directive is unknown.*konst")):
            self.write({"app/Point.hsc": f"{start}{line}\n"})
            self.assertRegex(self.errors("app"), message)

    def test_a_configure_script_is_run_once_for_its_headers(self) -> None:
        self.write({"app/app.cabal": cabal_file("app", "build-type: Configure\n" + executable("", "include-dirs: inc")),
                    "app/Main.hs": '{-# LANGUAGE CPP #-}\n#include "found.h"\nmain = print FOUND\n',
                    "app/configure": "echo no compiler >&2; exit 1\n"})
        self.assertRegex(self.errors("app"), "(?s)configure: error: this script fails.*no compiler")
        self.write({"app/configure": 'mkdir inc; echo "#define FOUND 7" > inc/found.h; echo ran >> "$0.log"\n'})
        self.assertEqual([self.output("app"), self.output("app")], ["7\n", "7\n"])
        self.assertEqual((self.folder / "app/configure.log").read_text(), "ran\n")

    def test_the_c_compiler_s_complaint_is_shown(self) -> None:
        self.app("main = return ()\n", fields="c-sources: bad.c")
        self.write({"app/bad.c": "int f(void) { return undeclared; }\n"})
        self.assertRegex(self.errors("app"), "(?s)bad.c: error: the C compiler refuses.*undeclared")


class Dependencies(ProjectCase):
    def test_one_message_lists_all_that_is_missing(self) -> None:
        self.library("geo", depends="proj >=2 && <3")
        self.app("main = return ()\n", "geo, aeson")
        errors = self.errors("app", "--packages", "deps")
        self.assertIn("proj >=2 && <3, for geo", errors)
        self.assertIn("cabal fetch aeson 'proj >=2 && <3'", errors)

    def test_the_newest_version_within_every_bound_is_taken(self) -> None:
        for version in ("1.0", "1.9", "1.10", "2.0"):
            self.library("geo", version)
        self.library("maps", depends="geo <2")
        self.app("import Geo\nmain = putStr release\n", "geo, maps")
        self.assertEqual(self.output("app", "--packages", "deps"), "1.10")
        self.write({"app/cabal.project.freeze": "constraints: any.geo ==1.9,\n  any.base ==4.15.1.0\n"})
        self.assertEqual(self.output("app", "--packages", "deps"), "1.9")
        self.app("main = return ()\n", "geo >=3")
        self.assertIn("2.0 will not do", self.errors("app", "--packages", "deps"))

    def test_an_automatic_flag_is_flipped_to_meet_bounds(self) -> None:
        self.write({"app/Main.hs": "main = print OLD\n", "app/app.cabal": cabal_file("app", "flag old\n" + executable(
            fields="ghc-options: -cpp\n  if flag(old)\n    build-depends: base <4\n    cpp-options: -DOLD=True\n"
                   "  else\n    cpp-options: -DOLD=False"))})
        self.assertEqual(self.output("app"), "False\n")

    def test_an_archive_is_found_in_cabal_s_cache(self) -> None:
        release = self.folder / "cabal/packages/repository/geo/3.1"
        release.mkdir(parents=True)
        with tarfile.open(release / "geo-3.1.tar.gz", "w:gz") as archive:
            archive.add(self.library("geo", "3.1"), "geo-3.1")
        self.app("import Geo\nmain = putStr release\n", "geo")
        self.assertEqual(self.output("app"), "3.1")
        (release / "geo-3.1.tar.gz").write_text("cut short")
        self.assertIn("geo-3.1.tar.gz: error: this is not the archive", self.errors("app"))

    def test_hidden_modules_of_one_name_stay_apart_and_hidden(self) -> None:
        for name in ("one", "two"):
            folder = self.library(name, code="import Util\nshown = show T")
            (folder / "Util.hs").write_text(f'module Util where\ndata T = T\ninstance Show T where show _ = "{name}"')
            with (folder / f"{name}.cabal").open("a") as file:
                file.write("  other-modules: Util\n")
        self.app("import One\nimport Two\nmain = putStr (One.shown ++ Two.shown)\n", "one, two")
        self.assertEqual(self.output("app", "--packages", "deps"), "onetwo")
        self.app("import Util\nmain = return ()\n", "one")
        self.assertIn("the package 'one' has it, but", self.errors("app", "--packages", "deps"))

    def test_a_dependency_has_cost_centres_only_when_asked(self) -> None:
        self.library("geo", code="area :: Int -> Int\narea n = sum [1 .. n]")
        self.app("import Geo\nmain = print (area 9)\n", "geo")
        for words, is_profiled in [([], False), (["--profile-package", "geo"], True)]:
            self.output("app", "--packages", "deps", *words, "+RTS", "-p")
            self.assertEqual("area" in (self.folder / "app.prof").read_text(), is_profiled)


class Cache(ProjectCase):
    WORDS = ("app", "--packages", "deps")

    def setUp(self) -> None:
        super().setUp()
        self.base = self.library("low", code='#include "n.h"\ndata T = T {first, second :: Int}\nvalue = T N 2')
        (self.base / "n.h").write_text("#define N 1\n")
        self.library("high", depends="low", code="import Low hiding (release)\nanswer = first value")
        self.app("import High\nmain = print answer\n", "high")

    def entries(self) -> dict[Path, int]:
        return {path: path.stat().st_ino for path in (self.folder / "cache/mpicensus/compiled").iterdir()}

    def test_only_what_changed_is_compiled_again(self) -> None:
        self.assertEqual(self.output(*self.WORDS), "1\n")
        first = self.entries()
        self.assertEqual(len(first), 3)  # The two modules, and the program.
        self.assertEqual(self.output(*self.WORDS), "1\n")
        self.assertEqual(self.entries(), first)
        self.app("import High\nmain = print (-answer)\n", "high")
        self.assertEqual(self.output(*self.WORDS), "-1\n")
        self.assertEqual(len(self.entries().items() & first.items()), 2)

    def test_a_change_is_seen_by_content_and_reaches_importers(self) -> None:
        self.assertEqual(self.output(*self.WORDS), "1\n")
        for name, old, new, expected in [("n.h", "1", "5", "5\n"), ("Low.hs", "first, second", "second, first", "2\n")]:
            path = self.base / name
            before = path.stat()
            path.write_text(path.read_text().replace(old, new))
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
            self.assertEqual(self.output(*self.WORDS), expected)
        self.write({"app/High.hs": "module High where\nanswer = 8 :: Int\n"})
        self.assertEqual(self.output(*self.WORDS), "8\n")

    def test_a_damaged_or_unusable_cache_costs_only_time(self) -> None:
        self.output(*self.WORDS)
        for path in self.entries():
            data = path.read_bytes()
            path.write_bytes(data[:-40] + bytes(40))
        self.assertEqual(self.output(*self.WORDS), "1\n")
        self.command[1] = f"XDG_CACHE_HOME={self.folder / 'app/Main.hs'}"
        self.assertEqual(self.output(*self.WORDS), "1\n")

    def test_jobs_share_the_cache(self) -> None:
        with ThreadPoolExecutor(4) as pool:
            outputs = list(pool.map(lambda job: self.output("-o", f"{job}.census", *self.WORDS), range(4)))
        self.assertEqual(outputs, ["1\n"] * 4)
        self.assertEqual(len(self.entries()), 3)

    def test_a_long_compile_shows_progress_only_on_a_terminal(self) -> None:
        self.write({"bin/cc": '#!/bin/sh\nsleep 0.6\nPATH=${PATH#*:} exec cc "$@"\n', "app/a.c": "int a;\n"})
        (self.folder / "bin/cc").chmod(0o755)
        self.command.insert(1, f"PATH={self.folder / 'bin'}:{os.environ['PATH']}")
        self.app("main = return ()\n", fields="c-sources: a.c")
        self.assertNotIn("optimising", self.start("app").stderr)
        self.write({"app/a.c": "int b;\n"})
        ours, theirs = pty.openpty()
        with open(ours, "rb", buffering=0) as terminal, open(theirs, "wb") as far_end:
            subprocess.run([*self.command, "app"], cwd=self.folder, stdin=subprocess.DEVNULL, stderr=far_end,
                           check=True, timeout=120)
            self.assertIn(b"mpicensus: optimising\r\x1b[K", terminal.read(4096))
