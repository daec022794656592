"""What a host asks the glue to deliver, and how texts are made to fit."""

from attrs import evolve, field, frozen

from ..core._frozen.evolve import quick_init

#: In UTF-16 units. A frame may add a short line, and escaping may double it; that fits 2,000.
MAX_TEXT = 950
MAX_LABEL = 80
MAX_BUTTONS = 25


@quick_init
@frozen
class Button:
    """When it is pressed, pass `command`, of at most 64 bytes, to `Host.handle` as `text`."""

    label: str
    command: str


@quick_init
@frozen(kw_only=True)
class Message:
    """Plain text for a whole room, or for one `user`. `replaces` names a message to overwrite.

    A `reply` answers one call, is not stored, and has no `id`. Only its user may see a `secret`
    message; a reply that is not secret may go to the room if the platform has no better way.
    A `fleeting` one will be overwritten in its turn, so if it cannot be an edit it should fail.
    Its `nonce` is the same each time that it is offered, and no other database has it.
    """

    id: int | None
    room: str | None
    user: str | None
    text: str
    buttons: tuple[Button, ...] = ()
    replaces: int | None = None
    reply: bool = False
    secret: bool = False
    fleeting: bool = False
    nonce: str = field(default="", eq=False)


@frozen
class Reply:
    """The answer to a command that changes nothing."""

    text: str
    buttons: tuple[Button, ...] = ()
    secret: bool = False

    def to(self, room: str | None, user: str) -> list[Message]:
        """As messages that fit, with the buttons on the last."""
        blank = Message(id=None, room=room, user=user, text="", reply=True, secret=self.secret)
        *rest, last = [evolve(blank, text=part) for part in split(self.text)]
        return [*rest, evolve(last, buttons=self.buttons)]


def size(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "replace")) // 2


def cut(text: str, limit: int) -> str:
    """As much of `text` as fits."""
    if text.isascii():
        return text[:limit]
    return text[:limit].encode("utf-16-le", "replace")[: 2 * limit].decode("utf-16-le", "ignore")


def joined(*texts: str) -> str:
    return "\n".join(filter(None, texts))


def fits(*texts: str) -> bool:
    return size(joined(*texts)) <= MAX_TEXT


def split(text: str) -> list[str]:
    """`text` in parts that fit a message, broken between lines where that can be."""
    parts = []
    while size(text) > MAX_TEXT:
        most = cut(text, MAX_TEXT)
        parts.append(most.rpartition("\n")[0] or most)
        text = text[len(parts[-1]) :].lstrip("\n")
    return [*parts, text] if text else parts
