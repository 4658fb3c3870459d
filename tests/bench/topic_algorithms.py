"""Scans, sorts, lists, counts and random numbers."""

import math
from typing import Any, Callable, List, Optional

from peers import Peer, Work
from results import Results
from topic_arithmetic import table_against_pytorch

# As in bench_algorithms.c.
TOP = 50
BINS = 256
LONG_ROW = 131072
LIMIT = 2**31 - 1

# Times PyTorch's speed.
WORKS = ["scan", "argsort", "top", "compress", "nonzero", "histogram", "add_any", "add", "uniform",
         "normal"]
TARGETS = {"gpu": {"argsort": 1, "top": 3, "compress": 2, "nonzero": 1, "histogram": 4,
                   "add_any": 0.9, "add": 1, "uniform": 0.95, "normal": 0.9},
           "host": dict.fromkeys(WORKS, 1.0)}


def integers(data: str, draw: Callable[[int], Any], sort: Callable[[Any], Any], limit: int) -> Any:
    values = draw(1 if data == "constant" else limit)
    if data == "skewed":
        return values & draw(LIMIT) & draw(LIMIT) & draw(LIMIT)
    return sort(values) if data == "sorted" else values


def shape_of(name: List[str], length: int) -> List[int]:
    if name[2] not in ("rows", "columns"):
        return [length]
    columns = {"scan": math.isqrt(length), "top": LONG_ROW}.get(name[0], 1024)
    return [length // columns, columns]


def scatter_add(torch: Any, indices: Any, places: int, is_ordered: bool) -> Work:
    ones, sums = (torch.ones(count, device=indices.device) for count in (len(indices), places))

    def work() -> None:
        torch.use_deterministic_algorithms(is_ordered)
        sums.scatter_add_(0, indices, ones)
        torch.use_deterministic_algorithms(False)

    return work


def pytorch(peer: Peer, name: List[str], length: int) -> Optional[Work]:
    torch, (work, data, shape) = peer.library, name
    device = peer.input_bytes.device

    def below(limit: int) -> Any:
        return integers(
            data, lambda end: torch.randint(end, shape_of(name, length), device=device).int(),
            lambda values: values.sort().values, limit)

    if work in ("uniform", "normal"):
        drawn = peer.output("f32", length)
        return lambda: drawn.uniform_() if work == "uniform" else drawn.normal_(0.5)
    if work in ("add", "add_any"):
        # Other data takes its deterministic mode seconds for each call.
        is_slow = work == "add" and data != "random"
        return None if is_slow else scatter_add(torch, below(int(shape)).long(), int(shape),
                                                work == "add")
    if work == "histogram":
        samples = below(BINS)
        return lambda: torch.bincount(samples, minlength=BINS)
    if work in ("sort", "argsort"):  # it has no sort without indices
        keys = below(LIMIT)
        return lambda: torch.sort(keys, stable=True)
    values = below(4 if work == "scan" else LIMIT).float()
    if work == "scan":
        sums = torch.empty_like(values)
        return lambda: torch.cumsum(values, 0 if shape == "columns" else -1, out=sums)
    if work == "top":
        return lambda: torch.topk(values, TOP)
    mask = below(2).bool()
    return lambda: values[mask] if work == "compress" else mask.nonzero()


def numpy(peer: Peer, name: List[str], length: int) -> Optional[Work]:
    if name[0] != "sort":
        return None
    library = peer.library
    keys = integers(name[1], lambda end: library.random.randint(0, end, length, dtype="int32"),
                    library.sort, LIMIT)
    return lambda: library.sort(keys)


cupy = numpy


def report(results: Results) -> List[str]:
    return table_against_pytorch(results, "algorithms", TARGETS)
