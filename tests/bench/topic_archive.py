"""Loading safetensors, in bytes of file, beside that package's own load_file."""

import importlib
import tempfile
from typing import List, Optional

from peers import Peer, Work
from results import Results, ratio, verdict
from topic_files import MAX_EXTRA_MIB

# As in bench_archive.c.
COUNTS = {"large": 64, "small": 2000}
TARGET = 4.0


def pytorch(peer: Peer, name: List[str], length: int) -> Optional[Work]:
    """On the host load_file only maps the file and reads nothing, so it is no peer there."""
    device = peer.input("f16", length).device
    if name[1] != "together" or device.type == "cpu":
        return None
    safetensors = importlib.import_module("safetensors.torch")
    parts = peer.input("f16", length).chunk(COUNTS[name[0]])
    file = tempfile.NamedTemporaryFile(suffix=".safetensors")  # lasts as long as the work
    safetensors.save_file({f"layers.{i}.weight": part.cpu() for i, part in enumerate(parts)},
                          file.name)
    return lambda: safetensors.load_file(file.name, device=str(device))


def extra_line(results: Results, name: str) -> str:
    extra = results.cases[name]["bytes"] / 2**20
    return (f"{name:<24}{extra:>11.0f} MiB of extra host memory  target {MAX_EXTRA_MIB}: "
            + ("met" if extra <= MAX_EXTRA_MIB else "MISSED"))


def report(results: Results) -> List[str]:
    lines = []
    for name in results.names("archive"):
        model, _, way = name.rpartition("/")
        if way == "extra":
            lines.append(extra_line(results, name))
            continue
        speed = results.speed(name)
        line = f"{name:<24}{results.cell(speed, name):>11} GB/s of file"
        against = ratio(speed, results.speed(f"{model}/together", "pytorch"))
        if against and way in ("together", "one_by_one"):
            line += f", {against:.2f} x load_file  "
            line += verdict(against, TARGET if way == "together" else None)
        if way == "cold" and (share := ratio(speed, results.speed(f"{model}/disk"))):
            line += f", {share:.2f} of the disk's own"
        lines.append(line)
    return lines
