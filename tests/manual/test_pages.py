"""The manual's links, its tutorial, and the tables that the benchmark fills.

The programs are in $BIN_DIR, and tests/bench is on the path.
"""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import List

import publish
from results import Results

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ["BIN_DIR"])
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def blocks(page: Path, language: str) -> List[str]:
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.M | re.S)


def prose(page: Path) -> str:
    return re.sub(r"^```.*?^```", "", text_of(page), flags=re.M | re.S)


def anchors(page: Path) -> List[str]:
    return [re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", prose(page), re.M)]


def printed(program: str, *arguments: str, **environment: str) -> str:
    return subprocess.run([BIN / program, *arguments], env={**os.environ, **environment},
                          check=True, stdout=subprocess.PIPE, text=True).stdout


class Links(unittest.TestCase):
    def test_every_link_leads_somewhere(self) -> None:
        for page in PAGES:
            text = re.sub(r"`[^`]*`", "", prose(page))
            for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
                with self.subTest(page=page.name, link=f"{file}#{anchor}"):
                    target = page.parent / file if file else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))


class Tutorial(unittest.TestCase):
    page = ROOT / "docs/tutorial.md"

    def test_its_steps_make_the_example(self) -> None:
        frame, *steps = blocks(self.page, "c")
        program = frame.replace("    /* The next steps go here. */\n", "\n".join(steps))
        example = text_of(ROOT / "examples/random_walk.c").partition("\n")[2]
        without_usage = re.sub(r"main\(int.*?    }\n", "main(void) {\n", example, 1, re.S)
        self.assertEqual(program, without_usage)

    def test_the_example_prints_what_it_shows(self) -> None:
        for device in ("host", "vulkan"):
            self.assertEqual(printed("random_walk", DEVBUF_DEVICE=device),
                             "".join(blocks(self.page, "text")))


class Figures(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name)
        (self.root / "docs").mkdir()
        for page in publish.PAGES:
            shutil.copy(ROOT / page, self.root / page)

    def run_of(self, kind: str, topics: str = "*") -> Results:
        """Invented times for the benchmark's own cases: half as long as each peer's."""
        device, size = ("vulkan", 2**30) if kind == "gpu" else ("host", 2**28)
        names = printed("devbuf_bench", "--list", f"--device={device}", f"--size={size}",
                        f"--filter={topics}").split()
        peers = {peer: f"{peer} 1" for peer in ("pytorch", "numpy", "cupy", "numexpr")}
        case = {"bytes": 3e9, "devbuf": {"seconds": 1}, **dict.fromkeys(peers, {"seconds": 2})}
        setup = dict(device="Invented", kind=kind, size=size, threads=1, seed=1, version="9",
                     command="run", filter=topics)
        return Results(setup, peers, dict.fromkeys(["ceiling/copy", *names], case))

    def test_a_whole_run_refreshes_every_table_and_no_prose(self) -> None:
        for kind in ("gpu", "host"):
            remarks = list(publish.publish(self.run_of(kind), self.root))
            # A build may lack the companion libraries.
            self.assertEqual([line for line in remarks if not re.search("archive|item", line)], [])
        for page in publish.PAGES:
            old, new = text_of(ROOT / page), text_of(self.root / page)
            self.assertEqual(publish.TABLE.sub("", new), publish.TABLE.sub("", old))
            self.assertIn("Invented", new)
        self.assertIn("<!-- core/copy --> | 3.00 | 2.00 |\n", new)
        self.assertIn("<!-- algorithms/sort/random/whole --> | | 2.00 | 2.00 |\n", new)
        self.assertEqual({path.name for path in self.root.glob("docs/*.svg")},
                         {path.name for path in ROOT.glob("docs/*.svg")})

    def test_a_part_of_a_run_leaves_the_other_tables(self) -> None:
        self.assertTrue(list(publish.publish(self.run_of("gpu", "matmul"), self.root)))
        old, new = ([table[0] for table in publish.TABLE.finditer(text_of(root / publish.PAGES[1]))]
                    for root in (ROOT, self.root))
        [changed] = [table for table in new if table not in old]
        self.assertIn("matmul/", changed)
        self.assertEqual(list(self.root.glob("docs/*.svg")), [])

    def test_a_median_and_a_share_of_the_faster_pinned_copy(self) -> None:
        run = self.run_of("gpu", "cold,memory")
        run.cases["cold/first/sort"] = {"bytes": 0, "devbuf": {"seconds": 1000}}
        run.cases["memory/pinned/upload"] = {"bytes": 3e9, "devbuf": {"seconds": 0.5},
                                             "pytorch": {"seconds": 0.25}}
        self.assertEqual(publish.figure(run, "ms", "median cold/first/*"), "1,000")
        self.assertEqual(publish.figure(run, "Of a pinned copy", "memory/pageable/upload"), "0.25")

    def test_a_run_without_pytorch_or_of_single_cases_changes_nothing(self) -> None:
        alone = self.run_of("gpu")
        alone.peers.clear()
        for results in (alone, self.run_of("gpu", "casts/aligned/f32")):
            [remark] = publish.publish(results, self.root)
            self.assertIn("Nothing is published", remark)
        for page in publish.PAGES:
            self.assertEqual(text_of(self.root / page), text_of(ROOT / page))


if __name__ == "__main__":
    unittest.main()
