"""Fill, copy and saxpy."""

from typing import List, Optional

from peers import Peer, Work
from results import Results, table

# As in bench_core.c.
FILL_VALUE = 42
ALPHA = 0.75

TARGETS = {"gpu": 0.95, "host": 0.85}
FILL_TARGETS = {"gpu": 0.97, "host": 0.85}


def pytorch(peer: Peer, name: List[str], length: int) -> Optional[Work]:
    if name[0] == "fill":
        destination = peer.output(name[1], length)
        return lambda: destination.fill_(FILL_VALUE)
    x, y = peer.input("f32", length), peer.output("f32", length, random=True)
    return {"copy": lambda: y.copy_(x), "saxpy": lambda: y.add_(x, alpha=ALPHA)}.get(name[0])


def numpy(peer: Peer, name: List[str], length: int) -> Optional[Work]:
    if name[0] == "fill":
        destination = peer.output(name[1], length)
        return lambda: destination.fill(FILL_VALUE)
    x, y = peer.input("f32", length), peer.output("f32", length, random=True)
    if name[0] == "copy":
        return lambda: peer.library.copyto(y, x)
    # NumPy has no fused form. It is spared the allocation of the product, at least.
    product = peer.library.empty_like(x)
    return lambda: peer.library.add(y, peer.library.multiply(x, ALPHA, out=product), out=y)


def report(results: Results) -> List[str]:
    fills = results.names("core/fill")
    lines = table(results, fills, FILL_TARGETS, only_writes=fills)
    return lines + table(results, ["core/copy", "core/saxpy"], TARGETS)[1 if lines else 0:]
