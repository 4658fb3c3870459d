"""Users' kernels beside the built-in saxpy."""

from typing import List

from results import Results, ratio, verdict

# On a GPU: the least share of the built-in's speed, and the most microseconds added to a small one.
SHARE = 0.95
EXTRA_MICROSECONDS = 1.0


def large_rows(results: Results) -> List[str]:
    rows = []
    for name in results.names("kernels/saxpy"):
        share = ratio(results.speed(name), results.speed("kernels/saxpy/built_in"))
        has_target = results.kind == "gpu" and not name.endswith("built_in")
        rows.append(f"{name:<24}{results.cell(results.speed(name), name):>11}"
                    f"{results.cell(share, name):>13}  "
                    f"{verdict(share, SHARE if has_target else None)}".rstrip())
    return [f"{'':<24}{'GB/s':>11}{'of built-in':>13}"] + rows if rows else []


def small_rows(results: Results) -> List[str]:
    rows = []
    built_in = results.outcome("kernels/small/built_in", "devbuf").get("seconds")
    for name in results.names("kernels/small"):
        seconds = results.outcome(name, "devbuf").get("seconds")
        row = f"{name:<24}{results.cell(seconds and seconds * 1e6, name):>11}"
        if seconds and built_in and not name.endswith("built_in"):
            extra = (seconds - built_in) * 1e6
            row += f"{extra:>+13.2f}"
            if results.kind == "gpu":
                met = "met" if extra <= EXTRA_MICROSECONDS else "MISSED"
                row += f"  target {EXTRA_MICROSECONDS:+g}: {met}"
        rows.append(row)
    return [f"{'':<24}{'us':>11}{'to built-in':>13}"] + rows if rows else []


def report(results: Results) -> List[str]:
    return large_rows(results) + small_rows(results)
