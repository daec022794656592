"""A variant: a named change to a game, made through public hooks."""

from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeAlias

import attrs
from attrs import frozen

from .._chart.editor import Claims, Editor
from .._derived.encoding import Encoding
from .._errors import ChartError, RecordError, UsageError, as_int, brief
from .._frozen.data import settle
from .._frozen.slips import refuse_arguments
from .._frozen.values import Event, Outcome, R, Report, State, Step, T, View
from .._phrases import N_
from .words import Words

Invariant: TypeAlias = Callable[[R, State[T]], bool]


@frozen
class Variant(Generic[R, T]):
    """A change to a game. Subclass it as a frozen class whose fields are plain parameters.

    Set `name`, and `game` to the game's class. Then override the hooks that you need. `rulebook`,
    `invariants`, `report_types`, `reasons`, `words` and `translations` add to the game's. Set
    `symmetric` if the game's canonical form holds with this variant too. `seat_range` narrows the
    game's, and `secrets` says anew who sees fields of its table, as in `{"hands": Public}`.
    """

    name: ClassVar[str]
    game: ClassVar[type]
    rulebook: ClassVar[Mapping[str, str]] = MappingProxyType({})
    invariants: ClassVar[Sequence[Invariant[Any, Any]]] = ()
    report_types: ClassVar[Sequence[type[Report]]] = ()
    words: ClassVar[Words[Any]] = Words()
    translations: ClassVar[Path | str | None] = None
    symmetric: ClassVar[bool] = False
    reasons: ClassVar[Collection[str]] = ()
    seat_range: ClassVar[range | None] = None
    secrets: ClassVar[Mapping[str, object]] = MappingProxyType({})
    #: These replace the game's, in a variant that has `make_payoffs`. `None` keeps its bounds.
    payoff_bounds: ClassVar[tuple[float, float] | None] = None
    payoff_sum: ClassVar[float | None] = None

    if not TYPE_CHECKING:

        def __init__(self, *values, **named):
            refuse_arguments(type(self), values, named)

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if isinstance(vars(cls).get("game"), str):
            raise ChartError(f"In {cls.__name__}, game is the game's class, not its name.")

    def __attrs_post_init__(self) -> None:
        try:
            settle(self)
        except RecordError as error:
            raise UsageError(f"{self.name}: {error}") from None

    def amend(self, rules: R) -> R:
        """The rules with this variant's changes: other numbers, or wrapped rule functions."""
        return rules

    def rechart(self, chart: Editor[R, T]) -> None:
        """Edit the chart's rows, guards, branches and phases."""

    def make_table(self, rules: R, table: T) -> T:
        """The table at the start, given the game's."""
        return table

    def make_extra(self, rules: R) -> object | None:
        """The variant's own frozen state at the start. `table.extra(ItsClass)` reads it."""
        return None

    def make_view(self, rules: R, table: T, seat: int | None) -> object | None:
        """A frozen value to add to that seat's view. `view.extra(ItsClass)` reads it."""
        return None

    def make_reports(
        self, rules: R, step: Step[T], viewer: int | None, reports: Sequence[Report]
    ) -> Sequence[Report]:
        """What `viewer` sees of a step, given the `reports` so far."""
        return reports

    def make_outcome(self, rules: R, table: T) -> Outcome | None:
        """The outcome of a finished game, if this variant decided it."""
        return None

    def make_payoffs(
        self, rules: R, table: T, outcome: Outcome, payoffs: Sequence[float]
    ) -> Sequence[float]:
        """The stakes of a finished game, given those so far."""
        return payoffs

    def make_disguise(self, rules: R, table: T, seat: int | None, rng: Random) -> T:
        """The table, with what the seat may not see of the variant's state changed at random."""
        return table

    def make_sample(self, rules: R, table: T, view: View, feed: Sequence[Report], rng: Random) -> T:
        """A sampled table, with any of the variant's state that the view hides filled in."""
        return table

    def make_actions(self, rules: R) -> Sequence[Event]:
        """The seats' events that this variant adds, for the game's encoding.

        They are needed only if the types of their fields do not list their values.
        """
        return ()

    def make_encoding(self, rules: R, encoding: Encoding[Any]) -> Encoding[Any]:
        """The encoding with this variant's changes, such as a higher `max_moves`.

        Add `chance_events` here if the types of their fields do not list their values.
        """
        return encoding


def between(low: int, high: int | None = None) -> Callable[[Any, Any, int], None]:
    """A validator for a variant's whole number, as in `field(validator=between(1, 3))`.

    Both ends are allowed. Any other value raises a `UsageError` that says what is.
    """
    return Between(low, high)


@frozen
class Between:
    low: int
    high: int | None

    def __call__(self, variant: Any, attribute: Any, value: object) -> None:
        low = self.low
        high = self.high
        value = as_int(value)
        if type(value) is int and low <= value and (high is None or value <= high):
            object.__setattr__(variant, attribute.name, value)  # A record needs a plain int.
            return
        allowed = N_("{low} or more", low=low)
        if high is not None:
            allowed = N_("from {low} to {high}", low=low, high=high)
        raise UsageError(
            N_(
                "{variant}: {field} is a whole number, {allowed}, not {given}",
                variant=[variant.name],
                field=[attribute.name],
                allowed=allowed,
                given=brief(value),
            )
        )


def amended(rules: R, variants: Sequence[Variant[R, T]]) -> R:
    """The rules after each variant in turn. Two that set one number are a `UsageError`."""
    stages = [rules]
    for variant in variants:
        stages.append(variant.amend(stages[-1]))
    # Setting a number to the value it has does not show, so try each variant on every stage.
    claims = Claims()
    for variant in variants:
        for before in stages:
            after = variant.amend(before)
            for name, value in attrs.asdict(before, recurse=False).items():
                if not callable(value) and getattr(after, name) != value:
                    claims.claim(f"the number '{name}'", variant.name)
    return stages[-1]
