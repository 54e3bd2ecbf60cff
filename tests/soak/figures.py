"""Prints each measured figure beside its target, and remembers the misses."""
misses: list[str] = []


def show(what: str, measured: str, target: str = "", met: bool = True) -> None:
    verdict = "" if not target else "ok" if met else "MISS"
    print(f"  {what:<66} {measured:>16}  {target:<20} {verdict}".rstrip(), flush=True)
    if not met:
        misses.append(what)


def at_most(what: str, measured: float, limit: float, unit: str) -> None:
    show(what, f"{measured:,.1f} {unit}", f"at most {limit:,g} {unit}", measured <= limit)


def at_least(what: str, measured: float, least: float, unit: str) -> None:
    show(what, f"{measured:,.2f} {unit}", f"at least {least:,g} {unit}", measured >= least)


def exactly(what: str, measured: object, wanted: object) -> None:
    show(what, str(measured), str(wanted), measured == wanted)


def none_of(what: str, faults: list[str]) -> None:
    exactly(what, len(faults), 0)
    for fault in faults[:5]:
        print(f"      {fault[:300]}", flush=True)


def p99(samples: list[float]) -> float:
    return sorted(samples)[len(samples) * 99 // 100]
