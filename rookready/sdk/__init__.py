"""Everything that a plugin may import. Names exported here keep working in every later release."""

from rookready.sdk.calculator import Calculator, Factor, Rating, rounded
from rookready.sdk.clock import Clock, Speed
from rookready.sdk.fields import ChoiceField, DayField, NumberField, WholeNumberField
from rookready.sdk.history import (
    ChartPoint,
    CorrectionEntry,
    EventEntry,
    GameLine,
    History,
    ListSummary,
    Move,
    Start,
)
from rookready.sdk.hooks import Description, Partial, Settings, hookimpl

__all__ = [
    "Calculator",
    "ChartPoint",
    "ChoiceField",
    "Clock",
    "CorrectionEntry",
    "DayField",
    "Description",
    "EventEntry",
    "Factor",
    "GameLine",
    "History",
    "ListSummary",
    "Move",
    "NumberField",
    "Partial",
    "Rating",
    "Settings",
    "Speed",
    "Start",
    "WholeNumberField",
    "hookimpl",
    "rounded",
]
