"""Events, exports, and work on a device and in a buffer that are an application's."""

from typing import List

from results import Results


def report(results: Results) -> List[str]:
    times = {name: results.outcome(name, "devbuf").get("seconds")
             for name in results.names("sharing")}
    rows = [f"{name:<32}{seconds * 1e6:>11.3f}" for name, seconds in times.items() if seconds]
    return [f"{'':<32}{'us':>11}"] + rows if rows else []
