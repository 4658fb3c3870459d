"""Sums of a matrix, and lookups of a table's rows."""

from typing import Any, List, Optional

from peers import Peer, Work
from results import Results
from topic_arithmetic import table_against_pytorch

# As in bench_reductions.c.
MAX_COLUMNS = 16384
TABLE_ROW_BYTES = 4096
SCATTER = 1000003

AXES = {"whole": (0, 1), "rows": (1,), "columns": (0,)}
# Times PyTorch's speed.
TARGETS = {"gpu": {"sum": 0.95, "gather": 0.95}, "host": {"sum": 0.95}}


def matrix(peer: Peer, name: List[str], length: int) -> Any:
    values = peer.input(name[1], length)
    if name[0] == "gather":
        return values.reshape(-1, TABLE_ROW_BYTES // values.itemsize)
    columns = MAX_COLUMNS
    while columns > 1 and columns * columns > length:
        columns //= 2
    return values.reshape(-1, columns)


def pytorch(peer: Peer, name: List[str], length: int) -> Optional[Work]:
    torch, source = peer.library, matrix(peer, name, length)
    if name[0] == "sum":
        sums = torch.sum(source, AXES[name[2]])
        return lambda: torch.sum(source, AXES[name[2]], out=sums)
    # PyTorch has one form. On a GPU it checks without waiting, and a bad index ends the context.
    indices = torch.arange(len(source), device=source.device) * SCATTER % len(source)
    rows = peer.output(name[1], length).reshape(source.shape)
    return lambda: torch.index_select(source, 0, indices, out=rows)


def numpy(peer: Peer, name: List[str], length: int) -> Optional[Work]:
    source = matrix(peer, name, length)
    if name[0] == "sum":
        return lambda: source.sum(AXES[name[2]])
    indices = peer.library.arange(len(source)) * SCATTER % len(source)
    rows = peer.output(name[1], length).reshape(source.shape)
    mode = "clip" if name[2] == "clamped" else "raise"
    return lambda: source.take(indices, 0, out=rows, mode=mode)


def report(results: Results) -> List[str]:
    return table_against_pytorch(results, "reductions", TARGETS)
