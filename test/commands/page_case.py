"""A test of a web page. Each browser is started once, and each job that several tests look at is run once."""
import atexit
import functools
import shutil
import tempfile
from pathlib import Path

import browsers
from exec_case import PROGRAMS, built
from harness import BUILD, run
from profile_case import HERE, ProfileCase

import native_findings_test
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By

STORED = HERE / "profiles" / "version-1.census"
JOBS = Path(tempfile.mkdtemp())
atexit.register(shutil.rmtree, JOBS)

LEAK = """\
import Data.IORef
-- </script><script>document.title = 'broken'</script><!--
bump :: IORef Int -> Int -> IO ()
bump counter n = modifyIORef counter (+ n)

main :: IO ()
main = do
  counter <- newIORef 0
  mapM_ (bump counter) [1 .. 500000]
  readIORef counter >>= print
"""

FAILURE = """\
import Control.Concurrent
import System.Environment

check :: String -> IO ()
check rank = if rank == "1" then error "<b>no input</b> \\ESC[2J" else threadDelay 600000000

main :: IO ()
main = getEnv "PMI_RANK" >>= check
"""

DEADLOCK = (HERE.parents[1] / "examples" / "deadlock" / "main.c").read_text()

# It holds 40 MB, then next to nothing, then 50 MB.
STEPS = 'JOB "sim +RTS -hc"\nDATE ""\nSAMPLE_UNIT "seconds"\nVALUE_UNIT "bytes"\n' + "".join(
    f"BEGIN_SAMPLE {time}\n{body}END_SAMPLE {time}\n"
    for time, body in (("0.0", "(1)first/main\t40000000\n"), ("1.0", "(3)idle/main\t16\n"),
                       ("2.0", "(2)second/main\t50000000\n"), ("3.0", "")))


@functools.cache
def job(name: str) -> Path:
    """The profile of one of the jobs above, or of a fault of faults.c."""
    profile = JOBS / f"{name}.census"

    def make(command: str, *words: str | Path, ranks: int | None = None, **files: str) -> None:
        for extension, text in files.items():
            (JOBS / f"{name}.{extension}").write_text(text)
        result = run(BUILD / "mpicensus", command, "-o", profile, *words, ranks=ranks, seconds=600,
                     folder=JOBS if files or name == "deadlock" else PROGRAMS)
        assert profile.exists(), result.stderr

    if name == "leak":
        make("run", "--census-every", "2m", "leak.hs", hs=LEAK)
    elif name == "failure":
        make("run", "--grace", "0", "failure.hs", ranks=2, hs=FAILURE)
    elif name == "steps":
        make("merge", "steps.hp", hp=STEPS)
    elif name == "losing":
        make("exec", "--retainers", built("losing.c", "-O0"))
    elif name == "deadlock":
        (JOBS / "deadlock.c").write_text(DEADLOCK)
        run(native_findings_test.COMPILERS["faults.c"], "-g", "deadlock.c", "-o", "deadlock", folder=JOBS)
        make("exec", "--hang-timeout", "1", "./deadlock", ranks=3)
    else:
        include = run(BUILD / "mpicensus", "--include-dir").stdout.strip()
        make("exec", built("faults.c", "-O0", "-I" + include), name, ranks=2)
    return profile


@functools.cache
def started(name: str):
    browser = getattr(browsers, name)()
    atexit.register(browser.quit)
    browser.set_script_timeout(600)
    return browser


class PageCase(ProfileCase):
    browser_name = "chromium"

    def setUp(self):
        super().setUp()
        self.browser = started(self.browser_name)
        self.browser.set_window_size(1360, 900)

    def tearDown(self):
        self.assertEqual(self.script("return window.errors || []"), [])
        if self.browser_name == "chromium":  # It also logs errors during the load, and any attempt to fetch something.
            self.assertEqual(self.browser.get_log("browser"), [])

    def open(self, *words, command="report", address=""):
        report = self.mpicensus(command, *words, "--format", "html", "-o", "page.html")
        self.assertEqual(report.returncode, 0, report.stderr)
        self.visit((self.folder / "page.html").as_uri() + address)

    def visit(self, url):
        if self.browser.current_url.partition("#")[0] == url.partition("#")[0]:
            self.browser.get("about:blank")  # Or else the page would not be loaded again.
        self.browser.get(url)
        self.script("window.errors = []; addEventListener('error', event => window.errors.push(event.message))")

    def script(self, text, *arguments):
        return self.browser.execute_script(text, *arguments)

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return self.script("return [...document.querySelectorAll(arguments[0])].map(each => each.textContent)",
                           selector)

    def find(self, selector, start=""):
        element = self.all(selector)[[text.startswith(start) for text in self.texts(selector)].index(True)]
        self.script("arguments[0].scrollIntoView({block: 'center'})", element)
        return element

    def click(self, selector, start=""):
        self.find(selector, start).click()

    def click_at(self, selector, across, down):
        """At fractions of the element's width and height."""
        element = self.find(selector)
        box = element.rect
        ActionChains(self.browser, duration=0).move_to_element_with_offset(
            element, int((across - 0.5) * box["width"]), int((down - 0.5) * box["height"])).click().perform()

    def choose_rank(self, value):
        self.script("const chooser = document.querySelector('nav select'); chooser.value = arguments[0];"
                    "chooser.dispatchEvent(new Event('change'))", str(value))

    def is_in_sight(self, selector):
        return self.script("""const box = document.querySelector(arguments[0]).getBoundingClientRect();
            return box.left >= 0 && box.right <= innerWidth && box.top >= 0 && box.bottom <= innerHeight""", selector)

    def first_row(self):
        return self.texts("#table tbody tr:first-child td")
