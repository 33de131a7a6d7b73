"""Weekdays agree with their dates."""

from core.checks.weekdays import wrong_weekdays as check

__all__ = ["check"]
