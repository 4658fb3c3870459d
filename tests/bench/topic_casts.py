"""The 144 casts, aligned and at odd offsets. The peers run the aligned ones."""

import statistics
from typing import Callable, List, Optional

from peers import Peer, Work
from results import TYPES, Results, ratio, table, verdict

# The pairs with a target of their own.
COMMON_PAIRS = ["f32/f16", "f16/f32", "f32/bf16", "bf16/f32", "f32/u8", "u8/f32"]
MEAN_TARGETS = {"gpu": 0.80}


def pytorch(peer: Peer, name: List[str], length: int) -> Optional[Work]:
    if name[0] != "aligned":
        return None
    source, destination = peer.input(name[1], length), peer.output(name[2], length)
    return lambda: destination.copy_(source)


def numpy(peer: Peer, name: List[str], length: int) -> Optional[Work]:
    # On its one thread, NumPy takes minutes over all the pairs.
    if name[0] != "aligned" or not (peer.thorough or "/".join(name[1:]) in COMMON_PAIRS):
        return None
    source, destination = peer.input(name[1], length), peer.output(name[2], length)
    return lambda: peer.library.copyto(destination, source, casting="unsafe")


def grid(results: Results, title: str, figure: Callable[[str], Optional[float]],
         placement: str = "aligned", library: str = "devbuf",
         mean_target: Optional[float] = None) -> List[str]:
    """A row for each source type and a column for each destination type, then a summary."""
    lines = ["", f"Casts, {title}", "from\\to" + "".join(f"{to:>6}" for to in TYPES)]
    figures = {}
    for source in TYPES:
        cells = []
        for to in TYPES:
            name = f"casts/{placement}/{source}/{to}"
            value = figure(name)
            cells.append(results.cell(value, name, library))
            if value is not None:
                figures[f"{source} to {to}"] = value
        if set(cells) != {"-"}:
            lines.append(f"{source:<7}" + "".join(f"{cell:>6}" for cell in cells))
    if not figures:
        return []
    mean = statistics.geometric_mean(figures.values())
    worst = min(figures, key=lambda pair: figures[pair])
    target = mean_target if len(figures) == len(TYPES) ** 2 else None
    return lines + [f"{len(figures)} pairs; worst {figures[worst]:.2f} ({worst}); "
                    f"geometric mean {mean:.3f}  {verdict(mean, target)}".rstrip()]


def report(results: Results) -> List[str]:
    def of_aligned(name: str) -> Optional[float]:
        return ratio(results.speed(name), results.speed(name.replace("/odd/", "/aligned/")))

    pairs = COMMON_PAIRS if results.kind == "host" else ["f32/f16"]
    lines = table(results, [f"casts/aligned/{pair}" for pair in pairs], {"gpu": 0.95, "host": 0.85})
    lines += (grid(results, "share of the ceiling", results.share,
                   mean_target=MEAN_TARGETS.get(results.kind))
              or grid(results, "GB/s", results.speed))
    lines += grid(results, "times PyTorch's speed", lambda name: results.against(name, "pytorch"),
                  library="pytorch")
    return lines + grid(results, "at odd offsets, share of the aligned speed", of_aligned, "odd")
