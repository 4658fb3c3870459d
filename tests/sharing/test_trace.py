"""The file that DEVBUF_TRACE names, as a viewer reads it. The program under it is $TRACED."""

import fcntl
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any, Dict, List

Event = Dict[str, Any]


def run(device: str, path: Path) -> str:
    environment = {**os.environ, "DEVBUF_TRACE": str(path), "DEVBUF_DEVICE": device}
    return subprocess.run([os.environ["TRACED"]], env=environment, check=True, timeout=120,
                          stderr=subprocess.PIPE, text=True).stderr


def trace_of(device: str) -> List[Event]:
    with tempfile.TemporaryDirectory() as folder:
        run(device, Path(folder, "trace.json"))
        events: List[Event] = json.loads(Path(folder, "trace.json").read_text(encoding="utf-8"))
        return events


def named(events: List[Event], name: str) -> List[Event]:
    return [event for event in events if event["name"] == name]


class Trace(unittest.TestCase):
    def test_each_call_is_on_its_thread_with_its_operands(self) -> None:
        events = trace_of("host")
        fills, (cast,) = named(events, "devbuf_fill"), named(events, "devbuf_cast")
        self.assertEqual(len(fills), 2)  # and none of the forked child's
        self.assertNotEqual(fills[0]["tid"], fills[1]["tid"])
        self.assertEqual(cast["args"]["operands"], 'f16[300,500], "é\\\n\ufffd f32[300,500]')
        self.assertEqual(cast["args"]["bytes"], 300 * 500 * 6)
        self.assertAlmostEqual(cast["args"]["GB/s"], 900 / cast["dur"], delta=0.002)

    def test_a_device_shows_its_work_after_the_call_and_each_compilation(self) -> None:
        events = trace_of(os.environ.get("DEVBUF_TEST_DEVICE", "vulkan"))
        tracks = {event["tid"]: event["args"]["name"] for event in named(events, "thread_name")}
        spans = [event for event in events if event.get("args", {}).get("call") == "devbuf_cast"]
        (work,) = [span for span in spans if tracks[span["tid"]].endswith(": compute")]
        (compilation,) = [span for span in spans if span["name"].startswith("compile ")]
        self.assertEqual(compilation["name"], "compile " + work["name"])
        self.assertEqual(work["args"]["bytes"], 300 * 500 * 6)
        self.assertIn("f32[300,500]", work["args"]["operands"])
        self.assertGreater(work["dur"], 0)
        self.assertGreaterEqual(work["ts"], compilation["ts"] + compilation["dur"])

    def test_a_second_process_leaves_the_first_ones_file_alone(self) -> None:
        with tempfile.TemporaryDirectory() as folder, open(Path(folder, "t"), "w") as first:
            fcntl.flock(first, fcntl.LOCK_EX)
            print("[", file=first, flush=True)
            run("host", Path(folder, "t"))
            self.assertEqual(Path(folder, "t").read_text(), "[\n")
            (second,) = Path(folder).glob("t.[0-9]*")
            self.assertTrue(named(json.loads(second.read_bytes()), "devbuf_cast"))

    def test_a_file_that_cannot_be_written_is_named_and_the_program_goes_on(self) -> None:
        self.assertIn("DEVBUF_TRACE", run("host", Path(os.devnull, "trace.json")))


if __name__ == "__main__":
    unittest.main()
