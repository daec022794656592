"""All that a referee knows beside its match. These fields and defaults are its saved format."""

import json
import math
from hashlib import sha256
from typing import Any

from attrs import Factory, define, field, setters, validators
from cattrs import transform_error

from .. import RecordError, UsageError
from ..core._errors import as_int, brief
from ._saving import from_saved, to_saved
from ._stages import Stage

#: Format 2 has a `seed`, where format 1 had the state of a generator, `speed`, `lag` and `draws`.
FORMATS = (1, 2)
#: After this many missed deadlines in a row, a bot keeps the seat until its person is back.
MISSES = 3

#: The numbers in the state of a `Random`.
_GENERATOR = 626
_NUMBERS = (int, float)
_DEADLINE = validators.optional(validators.gt(0))


def seconds(name: str, value: object, least: float = -math.inf) -> float:
    """A time or a length of time, as a float."""
    value = as_int(value)
    number = value if isinstance(value, _NUMBERS) and not isinstance(value, bool) else math.nan
    if abs(number) < 1e15 and number >= least:
        return float(number)
    bound = f" from {least:g}" if math.isfinite(least) else ""
    raise UsageError(f"{name} is a number of seconds{bound}, not {brief(value)}.")


def checked_speed(speed: object) -> float:
    speed = as_int(speed)
    if isinstance(speed, bool) or not isinstance(speed, int | float) or not 0.25 <= speed <= 4:
        raise UsageError(f"speed is a number from 0.25 to 4, not {brief(speed)}.")
    return float(speed)


def earliest(*times: float | None) -> float | None:
    first = None
    for time in times:
        if time is not None and (first is None or time < first):
            first = time
    return first


@define
class Place:
    """Who has a seat. `bot` plays it when no person does; `None` is the game's usual bot."""

    person: bool = True
    bot: str | None = None
    misses: int = 0

    @property
    def present(self) -> bool:
        return self.person and self.misses < MISSES


@define
class Held:
    """A person's move in a race, as data, while a quicker one may still be on its way."""

    event: dict[str, Any]
    key: str | None = None


@define(on_setattr=setters.NO_OP)
class Decision:
    """The decision that is open. Its times count from `opened`."""

    opened: float
    deadline: float | None = field(default=None, validator=_DEADLINE)
    #: When each seat that waits for no person plays, quickest first: bots, forced and held moves.
    delays: dict[int, float] = Factory(dict)
    warned: bool = False
    #: Whether its time has started afresh after a gap.
    renewed: bool = False
    held: dict[int, Held] = Factory(dict)

    def afresh(self, now: float, deadline: float | None, *, renewed: bool) -> "Decision":
        """With all its time again. What is held keeps its place, ahead of all that is to come."""
        ago = now - self.opened
        delays = {seat: at - ago if seat in self.held else at for seat, at in self.delays.items()}
        in_order = dict(sorted(delays.items(), key=lambda pair: pair[1]))
        return Decision(now, deadline, in_order, renewed=renewed, held=self.held)


@define(on_setattr=setters.NO_OP)
class Progress:
    """How far the match has been shown: whole `steps`, and some `beats` of the next."""

    steps: int = field(validator=validators.ge(0))
    beats: int = field(default=0, validator=validators.ge(0))
    #: The prompt of the decision that opened last.
    prompt: str = ""
    #: When the last reports were shown, and for how long they must stay.
    at: float | None = None
    hold: float = 0


@define(on_setattr=setters.NO_OP)
class Sheet:
    places: list[Place]
    progress: Progress
    pace: float = field(validator=validators.ge(0))
    #: The latest time given. It stands still during a pause.
    now: float
    deadline: float | None = field(default=None, validator=_DEADLINE)
    self_paced: bool = False
    stage: Stage = Stage.SHOWING
    decision: Decision | None = None
    #: What the bots draw on, if not the match's seed.
    seed: str | None = None
    speed: float = field(default=1.0, validator=validators.gt(0))
    lag: float = field(default=0.0, validator=validators.ge(0))
    draws: bool = False

    @property
    def was_open(self) -> bool:
        return self.decision is not None

    def shift_to(self, now: float) -> None:
        """Call the latest time `now`, so that every clock has as long to run as it had."""
        if self.decision:
            self.decision.opened += now - self.now
        if self.progress.at is not None:
            self.progress.at += now - self.now
        self.now = now


def as_data(sheet: Sheet) -> dict[str, Any]:
    is_plain = sheet.seed is None and sheet.speed == 1 and not (sheet.lag or sheet.draws)
    return {"format": 1 if is_plain else 2, **to_saved(sheet)}


def write(sheet: Sheet, record: str | None) -> str:
    data = as_data(sheet)
    if record is not None:
        data["record"] = record
    return json.dumps(data, separators=(",", ":"))


def read(text: str | bytes) -> tuple[Sheet, str | None]:
    """A saved referee's sheet, and its record if that was saved with it."""
    try:
        data = json.loads(text.lstrip("\ufeff") if isinstance(text, str) else text)
    except (TypeError, ValueError, RecursionError) as error:
        raise RecordError(f"A saved referee is JSON, and this is not: {error}") from None
    if not isinstance(data, dict) or "places" not in data:
        raise RecordError("This is no saved referee. A match's record opens with Match.loads.")
    record = data.pop("record", None)
    return from_data(data), record


def from_data(saved: dict[str, Any]) -> Sheet:
    data = dict(saved)
    version = data.pop("format", None)
    if type(version) is not int or version not in FORMATS:
        raise RecordError(f"format: this release reads 1 and 2, not {brief(version)}")
    if version == 1 and "rng" in data:
        data["seed"] = _seed_from(data.pop("rng"))
    try:
        sheet = from_saved(data, Sheet)
    except Exception as error:
        raise RecordError(f"The saved referee is damaged: {transform_error(error)[0]}") from None
    if sheet.stage is not Stage.PAUSED and sheet.was_open != (sheet.stage is Stage.OPEN):
        raise RecordError("The saved referee is damaged: its stage does not fit its decision.")
    return sheet


def _seed_from(generator: object) -> str:
    if not (isinstance(generator, list) and len(generator) == _GENERATOR):
        raise RecordError("The saved referee is damaged: rng is no generator's state.")
    return sha256(repr(generator).encode()).hexdigest()
