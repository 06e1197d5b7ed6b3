"""A histogram of odds, bars of counts, and a year as a heatmap."""

import shutil
from calendar import month_abbr, monthrange
from collections.abc import Mapping, Sequence
from datetime import date
from fractions import Fraction

from oracle.text import counted

_SHADES = ((500, "█"), (200, "▓"), (50, "▒"), (1, "░"), (0, "·"))


def histogram(chances: Mapping[int, Fraction], bars: bool) -> str:
    totals = max(len("total"), *(len(str(total)) for total in chances))
    exact = max(len(str(chance)) for chance in chances.values())
    exact = max(exact, len("exact")) if exact <= 13 else 0
    exact_heading = "exact" if exact else ""
    room = min(40, shutil.get_terminal_size().columns - totals - exact - 22)
    rows = [f"{'total':>{totals}} {'chance':>7} {'or more':>8} {exact_heading:>{exact}}"]
    at_least, likeliest = Fraction(1), max(chances.values())
    for total, chance in chances.items():
        bar = ("█" if bars else "#") * round(room * chance / likeliest)
        fraction = str(chance) if exact else ""
        rows.append(f"{total:>{totals}} {float(chance):7.2%} {float(at_least):8.2%} {fraction:>{exact}} {bar}".rstrip())
        at_least -= chance
    return "\n".join(rows)


def with_bars(counts: Sequence[tuple[str, int]], drawn: bool) -> list[tuple[str, str]]:
    if not drawn:
        return [(name, str(count)) for name, count in counts]
    most = max(10, *(count for _, count in counts))
    return [(name, f"{'█' * max(1, round(30 * count / most))} {count}") for name, count in counts]


def heatmap(year: int, words: Mapping[date, int], drawn: bool) -> str:
    """A row a month, which fits in 50 columns. Undrawn, it is the same in words."""
    rows = [f"{year} 1   5    10   15   20   25   30 days"] if drawn else []
    for month in range(1, 13):
        days = [words.get(date(year, month, day), 0) for day in range(1, monthrange(year, month)[1] + 1)]
        written = sum(map(bool, days))
        if drawn:
            cells = "".join(next(shade for least, shade in _SHADES if count >= least) for count in days)
            rows.append(f"{month_abbr[month]:<4} {cells:<31} {written or '':>4}".rstrip())
        elif written:
            rows.append(f"{month_abbr[month]}: {counted(written, 'day')}, {counted(sum(days), 'word')}")
    if drawn:
        rows += ["", "     " + "  ".join(f"{shade} {least}+" for least, shade in _SHADES[-2::-1]) + " words", ""]
    of_year = [count for day, count in words.items() if day.year == year and count]
    return "\n".join([*rows, f"{counted(len(of_year), 'day')} written in {year}, and {counted(sum(of_year), 'word')}."])
