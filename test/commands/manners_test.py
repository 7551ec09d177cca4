"""Help, suggestions, man pages and completion, for every command that there is."""
import re
import shlex

from harness import BUILD, SOURCE, run
from profile_case import ProfileCase


class Manners(ProfileCase):
    def helps(self):
        listing = self.mpicensus("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
        names = [line.split()[0] for line in listing.splitlines()]
        self.assertIn("report", names)
        return {name: self.mpicensus(name, "--help").stdout for name in names}

    def completions(self, line):
        words = [str(BUILD / "mpicensus"), *line.split(" ")]
        script = (f"source {shlex.quote(str(SOURCE / 'src/tools/manual/completion.bash'))}; COMP_WORDS=(\"$@\"); "
                  'COMP_CWORD=$(($# - 1)); _mpicensus "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; '
                  'echo "${COMPREPLY[@]}"')
        return run("bash", "-c", script, "bash", *words).stdout.split()

    def test_every_help_has_an_example_and_fits_a_terminal(self):
        for name, text in self.helps().items():
            self.assertRegex(text, rf"(?s)\AUsage: mpicensus {name} .*\nExamples?:\n.*mpicensus {name} ")
            self.assertLessEqual(max(map(len, text.splitlines())), 120, name)

    def test_every_long_option_is_suggested_for_a_slip(self):
        for name, text in self.helps().items():
            for option in ["--help", *re.findall(r"(?m)^  (--[a-z-]+)", text)]:
                refusal = self.mpicensus(name, option + option[-1], "file")
                self.assertEqual(refusal.returncode, 2, (name, option))
                self.assertIn(f"did you mean {option}?", refusal.stderr)

    def test_commands_and_values_are_suggested_only_when_close(self):
        self.assertIn("did you mean report?", self.mpicensus("reprot").stderr)
        self.assertIn("did you mean cost-centre?", self.mpicensus("report", "p", "--by", "cost-center").stderr)
        self.assertNotIn("did you mean", self.mpicensus("report", "p", "--colour").stderr)

    def test_every_command_has_a_man_page_with_its_options(self):
        overview = (BUILD / "man" / "mpicensus.1").read_text()
        for name, text in self.helps().items():
            self.assertIn(f".BR mpicensus\\-{name} (1)", overview)
            page = (BUILD / "man" / f"mpicensus-{name}.1").read_text().replace("\\-", "-")
            for option in re.findall(r"(?m)^  (-[a-z-]+)", text):
                self.assertIn(f".TP\n\\fB\\&{option}", page)

    def test_completion_follows_the_help(self):
        self.assertEqual(self.completions("rep"), ["report"])
        self.assertEqual(self.completions("report p --ra"), ["--rank", "--ranks"])
        self.assertEqual(self.completions("report p --format h"), ["html", "hp"])
        self.assertEqual(self.completions("report p -o "), [])
        self.assertEqual(self.completions("run -fprof"), ["-fprof-auto", "-fprof-auto-top"])
        self.assertEqual(self.completions("run Main.hs +RTS -P"), ["-P", "-Pa"])
        self.assertEqual(self.completions("run Main.hs +RTS -A"), ["-A"])
