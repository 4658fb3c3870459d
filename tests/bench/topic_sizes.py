"""Saxpy and f32 to f16 from 4 KiB to 4 GiB, and fills of far larger allocations."""

from typing import List, Optional

from peers import Peer, Work
from results import Results, verdict
from topic_core import ALPHA, FILL_VALUE


def pytorch(peer: Peer, name: List[str], length: int) -> Optional[Work]:
    torch, device = peer.library, peer.input_bytes.device
    y = torch.empty(length, dtype=torch.float16 if name[0] == "cast" else torch.float32,
                    device=device)
    if name[0] == "fill":
        return lambda: y.fill_(FILL_VALUE)
    x = torch.empty(length, dtype=torch.float32, device=device).uniform_(-128, 128)
    y.copy_(x)
    return (lambda: y.copy_(x)) if name[0] == "cast" else (lambda: y.add_(x, alpha=ALPHA))


def report(results: Results) -> List[str]:
    rows = []
    for name in results.names("sizes"):
        against = results.against(name, "pytorch")
        target = 1.0 if results.kind == "gpu" and "/fill/" not in name else None
        times = f"{against:.3f}" if against else results.cell(None, name, "pytorch")
        rows.append(f"{name:<24}{results.cell(results.speed(name), name):>11}"
                    f"{times:>11}  {verdict(against, target)}")
    return [f"{'':<24}{'GB/s':>11}{'x pytorch':>11}"] + rows if rows else []
