"""A benchmark fails when it misses its target, after it has printed its figures."""

from statistics import median


def report(title: str, ratios: list[float], yardstick: str) -> float:
    """Prints and returns the median of one ratio from each round."""
    spread = f"median of {len(ratios)}, from {min(ratios):.2f} to {max(ratios):.2f}"
    print(f"{title}: {median(ratios):.2f} of {yardstick} ({spread})", flush=True)
    return median(ratios)


def require(met: bool) -> None:
    if not met:
        raise SystemExit("a target was missed")
