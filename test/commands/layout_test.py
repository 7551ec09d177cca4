"""The source tree keeps to what docs/architecture.md says of it."""
import re
import unittest
from pathlib import Path

from harness import SOURCE

SOURCES = sorted(path for path in (SOURCE / "src").rglob("*") if path.suffix in (".cpp", ".hpp", ".h", ".hs", ".inc"))


def layer_of(path: Path) -> str:
    return path.relative_to(SOURCE / "src").parts[0]


def allowed_includes() -> dict[str, set[str]]:
    rows = dict(re.findall(r"^\| `src/(\w+)` \|.*\|(.*)\|$", (SOURCE / "docs/architecture.md").read_text(), re.M))
    return {layer: set(rows) if cell.strip() == "all" else {layer, *re.findall(r"`(\w+)`", cell)}
            for layer, cell in rows.items()}


class Layout(unittest.TestCase):
    def test_each_layer_includes_only_what_the_table_allows(self) -> None:
        allowed = allowed_includes()
        self.assertEqual(set(allowed), {layer_of(path) for path in SOURCES})
        trespasses = [f"{path.relative_to(SOURCE)} includes {layer}" for path in SOURCES
                      for layer in re.findall(r'^#include ["<](?:\.\./)*(\w+)/', path.read_text(), re.M)
                      if layer in allowed and layer not in allowed[layer_of(path)]]
        self.assertEqual(trespasses, [])

    def test_each_note_that_is_cited_is_written_once(self) -> None:
        text = "\n".join(path.read_text() for path in [*SOURCES, *(SOURCE / "src").rglob("README.md")])
        written = re.findall(r"^\s*(?://|--|##) Note \[(.*)\]$", text, re.M)
        cited = re.findall(r"Note \[([^]]*)\]", re.sub(r"\n\s*(?://|--) ", " ", text))
        self.assertGreater(len(written), 10)
        self.assertEqual(sorted(set(cited)), sorted(written))

    def test_every_source_is_built(self) -> None:
        lists = "".join(path.read_text() for folder in ("src", "test", "bench")
                        for path in (SOURCE / folder).rglob("Makefile.mk")) + (SOURCE / "Makefile.am").read_text()
        tests = sorted((SOURCE / "test/unit").rglob("*.cpp"))
        names = [str(path.relative_to(SOURCE)) for path in SOURCES + tests if path.suffix in (".cpp", ".hs")]
        self.assertEqual([name for name in names if name not in lists], [])
