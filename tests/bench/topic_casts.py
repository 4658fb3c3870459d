"""The casts between integers and floats, aligned and at odd offsets. Peers run the aligned ones."""

import statistics
from typing import Any, Callable, Dict, List, Optional

from peers import Peer, Work
from results import TYPES, Results, ratio, table, verdict

# The pairs with a target of their own.
COMMON_PAIRS = ["f32/f16", "f16/f32", "f32/bf16", "bf16/f32", "f32/u8", "u8/f32"]
COMMON_TARGETS = {"gpu": 0.95, "host": 0.85}

# The 8-bit floats, by our name and PyTorch's. Their casts to and from wider floats have a target.
BYTE_FLOATS = {"f8_e4m3": "float8_e4m3fn", "f8_e5m2": "float8_e5m2"}
BYTE_PAIRS = [pair for byte in BYTE_FLOATS for wide in ("f16", "bf16", "f32")
              for pair in (f"{wide}/{byte}", f"{byte}/{wide}")]
BYTE_TARGETS = {"gpu": 0.90}
REALS = [*TYPES, *BYTE_FLOATS]

# For the geometric mean of all pairs and for each pair, on each kind of device.
Targets = Dict[str, Dict[str, float]]
OF_CEILING: Targets = {"gpu": {"mean": 0.92, "each": 0.70}, "host": {"mean": 0.85, "each": 0.50}}
OF_PYTORCH: Targets = {"gpu": {"each": 0.97}, "host": {"each": 0.95}}
OF_ALIGNED: Targets = {"gpu": {"mean": 0.85, "each": 0.85}}
NAMED_MISSES = 6


def pytorch(peer: Peer, name: List[str], length: int) -> Optional[Work]:
    if name[0] != "aligned":
        return None
    if set(name) & set(BYTE_FLOATS) and "/".join(name[1:]) not in BYTE_PAIRS:
        return None

    def tensor(make: Callable[[str, int], Any], type_name: str) -> Any:
        if type_name not in BYTE_FLOATS:
            return make(type_name, length)
        return make("u8", length).view(getattr(peer.library, BYTE_FLOATS[type_name]))

    source, destination = tensor(peer.input, name[1]), tensor(peer.output, name[2])
    return lambda: destination.copy_(source)


def numpy(peer: Peer, name: List[str], length: int) -> Optional[Work]:
    # On its one thread, NumPy takes minutes over all the pairs.
    if name[0] != "aligned" or not (peer.thorough or "/".join(name[1:]) in COMMON_PAIRS):
        return None
    if set(name) & set(BYTE_FLOATS):
        return None
    source, destination = peer.input(name[1], length), peer.output(name[2], length)
    return lambda: peer.library.copyto(destination, source, casting="unsafe")


def summary(figures: Dict[str, float], targets: Dict[str, float], complete: bool) -> List[str]:
    pairs = sorted(figures, key=lambda pair: figures[pair])
    mean, worst = statistics.geometric_mean(figures.values()), figures[pairs[0]]
    lines = [f"{len(pairs)} pairs; geometric mean {mean:.3f}  "
             + verdict(mean, targets.get("mean") if complete else None),
             f"worst {worst:.3f} ({pairs[0]})  {verdict(worst, targets.get('each'))}"]
    if misses := [pair for pair in pairs if figures[pair] < targets.get("each", 0)]:
        lines[-1] += f" by {len(misses)} of {len(pairs)} pairs"
        lines.append("furthest below: " + ", ".join(misses[:NAMED_MISSES]))
    return lines


def grid(results: Results, title: str, figure: Callable[[str], Optional[float]], targets: Targets,
         placement: str = "aligned", library: str = "devbuf") -> List[str]:
    """A row for each source type and a column for each destination type, then a summary."""
    lines = ["", f"Casts, {title}", "from\\to" + "".join(f"{to[-4:]:>6}" for to in REALS)]
    figures = {}
    for source in REALS:
        cells = []
        for to in REALS:
            name = f"casts/{placement}/{source}/{to}"
            value = figure(name)
            cells.append(results.cell(value, name, library))
            if value is not None:
                figures[f"{source} to {to}"] = value
        if set(cells) != {"-"}:
            lines.append(f"{source:<7}" + "".join(f"{cell:>6}" for cell in cells))
    if not figures:
        return []
    complete = all(f"casts/{placement}/{a}/{b}" in results.cases for a in REALS for b in REALS)
    return lines + summary(figures, targets.get(results.kind, {}), complete)


def report(results: Results) -> List[str]:
    def of_aligned(name: str) -> Optional[float]:
        return ratio(results.speed(name), results.speed(name.replace("/odd/", "/aligned/")))

    pairs = COMMON_PAIRS if results.kind == "host" else ["f32/f16"]
    lines = table(results, [f"casts/aligned/{pair}" for pair in pairs], COMMON_TARGETS)
    lines += table(results, [f"casts/aligned/{pair}" for pair in BYTE_PAIRS], BYTE_TARGETS)
    lines += (grid(results, "share of the ceiling", results.share, OF_CEILING)
              or grid(results, "GB/s", results.speed, {}))
    lines += grid(results, "times PyTorch's speed", lambda name: results.against(name, "pytorch"),
                  OF_PYTORCH, library="pytorch")
    return lines + grid(results, "at odd offsets, share of the aligned speed", of_aligned,
                        OF_ALIGNED, "odd")
