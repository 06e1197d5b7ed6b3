"""Time zones, by the names that Day One gives them."""

import re
from datetime import timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

# Apple's short names for zones. Each follows its region's summer time.
_SHORT_ZONES = {"PST": "PST8PDT", "PDT": "PST8PDT", "MDT": "MST7MDT", "CST": "CST6CDT", "CDT": "CST6CDT"}
_SHORT_ZONES |= {"EDT": "EST5EDT", "BST": "Europe/London", "CEST": "CET", "JST": "Asia/Tokyo"}


def zone_named(name: str) -> tzinfo | None:
    if offset := re.fullmatch(r"(?:GMT|UTC)([-+])(\d\d):?(\d\d)", name):
        size = timedelta(hours=int(offset[2]), minutes=int(offset[3]))
        return timezone(-size if offset[1] == "-" else size)
    try:
        return ZoneInfo(name.replace(" ", "_")) if name else None
    except (KeyError, ValueError, OSError):
        return None


def loosely_named_zone(name: str) -> tzinfo | None:
    """The time zone for a name such as GMT+2 or PST, or one with a backslash before its slash."""
    name = name.replace("\\", "").strip()
    if offset := re.fullmatch(r"(?:GMT|UTC)?([-+])(\d\d?)(?::?(\d\d))?", name):
        return zone_named(f"GMT{offset[1]}{offset[2]:0>2}{offset[3] or '00'}")
    return zone_named(_SHORT_ZONES.get(name, name))
