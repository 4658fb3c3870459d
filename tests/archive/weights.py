"""Runs examples/weights, which $WEIGHTS names, in a folder of its own."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

PROGRAM = os.environ["WEIGHTS"]


class WeightsCase(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, Path.cwd())
        os.chdir(folder.name)

    def weights(self, *arguments: str, status: int = 0, **options: Any) -> str:
        """What it prints on both streams."""
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, **options}
        done = subprocess.run([PROGRAM, *arguments], timeout=120, **options)
        text = str(done.stdout.decode(errors="replace"))
        self.assertEqual(done.returncode, status, text)
        return text

    def refuses(self, pattern: str, *arguments: str, status: int = 1) -> None:
        self.assertRegex(self.weights(*arguments, status=status), pattern)
