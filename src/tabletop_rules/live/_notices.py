"""What `advance` has to tell, beside the game's own reports."""

from attrs import field, frozen

from ..core._frozen.values import _Typed


@frozen
class Notice(_Typed):
    """Something that the passing of time has brought about. It holds no secret."""


@frozen
class Warned(Notice):
    """The people in these seats have `seconds` left to decide."""

    seats: tuple[int, ...]
    seconds: float


@frozen
class Late(Notice):
    """This seat's person missed the deadline, so the phase's default or a bot's move was played."""

    seat: int
    by_default: bool = field(default=False, kw_only=True)


@frozen
class Away(Notice):
    """As `Late`, but for the third time in a row. A bot keeps the seat until its person is back."""

    seat: int
