"""The one place that reads the time."""

import os
from datetime import date, datetime, timedelta

from oracle.errors import OracleError


def now() -> datetime:
    """Local time with its offset. ORACLE_NOW, an ISO time, stands in for it in scripts and tests."""
    fixed = os.environ.get("ORACLE_NOW")
    try:
        moment = datetime.fromisoformat(fixed) if fixed else datetime.now()
    except ValueError as error:
        raise OracleError(f"ORACLE_NOW is {fixed}, and must be a time such as 2026-12-25T21:04.") from error
    return with_offset(moment).replace(microsecond=0)


def with_offset(moment: datetime) -> datetime:
    """The same moment with an offset from UTC. One that has none is taken to be local time."""
    try:
        return moment if moment.tzinfo else moment.astimezone()
    except (OSError, OverflowError, ValueError):
        # Windows knows no offsets before 1970, so the same day of a later leap year stands in.
        return moment.replace(tzinfo=moment.replace(year=2000).astimezone().tzinfo)


def day_of(moment: datetime, day_starts_at: int) -> date:
    """The day that a moment belongs to, when days start so many minutes after midnight."""
    return (moment - timedelta(minutes=day_starts_at)).date()
