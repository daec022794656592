"""Black Cat as a picture: the cat at the back, the row of hats, and the mice at the front."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache

from ...core import (
    Artist,
    Ended,
    Event,
    Language,
    Picture,
    Piece,
    Report,
    Scene,
    Touch,
    lettering,
    name_tags,
)
from . import _art, _items
from ._art import INK, placed
from ._lifting import Lifting
from ._reports import Asked, HatMoved, Lifted, Paid, RoundOpened, View, this_round
from ._rules import CAT, OVER, Ask, Cover, Item, LayOut, Lift, Move, Run, shifted
from ._why import empty_plate

_WIDTH = 720
_ROW = 356
_LIFT = 104
_HOMES = 528
_HOME_SIZE = 174, 122
_HOMES_ACROSS = 4
_SUPPLY = 622, 156
_BOX = 128, 124
#: So many bits are drawn in a heap, and the number beside it tells the rest.
_HEAP = 10
_SUPPLY_HEAP = 15
_WATCH = Piece("watch", placed(_art.BUBBLE + _art.EYES, 0, 0, 0.8), 326, 84)
_MEOW = (420, 700, 820, 700, 520, 380)
_CHIRP = (880, 1320)

_Point = tuple[float, float]


class BlackCatArtist(Artist[View]):
    def picture(
        self, scene: Scene[View], feed: Sequence[Report], legal: Sequence[Event]
    ) -> Picture:
        drawing = _Drawing(scene, this_round(feed), legal)
        ties = {event: touches for event in legal if (touches := drawing.touches(event))}
        return Picture(
            _WIDTH,
            drawing.height,
            drawing.pieces(),
            ties=ties,
            hint=_hint(scene, legal),
            seconds=drawing.seconds(),
            sound=drawing.sound(),
            aloud=drawing.aloud,
            lanes=drawing.lanes(),
        )

    def emblem(self, seat: int | None) -> str:
        if seat is None:
            return placed(_art.HAT, 0, 19, 0.54) + placed(_art.mouse(1), 0, -26, 0.5)
        return _art.CAT_FACE if seat == CAT else _art.mouse(seat)


def _hint(scene: Scene[View], legal: Sequence[Event]) -> str:
    match legal[:1]:
        case [LayOut()]:
            return scene.gettext("Drag each thing to a place, or tap it and then the place.")
        case [Cover()]:
            return scene.gettext("When the mice have had a good look, tap the hat with the arrow.")
        case [Lift()]:
            return scene.gettext("Tap the hat with the arrow, to lift them all.")
        case [Move()]:
            return scene.gettext("Drag a hat to another place, or tap it and then the place.")
        case [Ask()]:
            return scene.gettext("Tap the food that the mice must find.")
    return ""


class _Drawing:
    """One picture, from a view and this round's reports. A view waits for the end of a step."""

    def __init__(self, scene: Scene[View], reports: Sequence[Report], legal: Sequence[Event]):
        self.scene = scene
        self.view = scene.view
        self.reports = reports
        self.legal = legal
        self.last = reports[-1] if reports else None
        self.move = self.last if isinstance(self.last, HatMoved) else None
        self.lifting = Lifting(scene.rules, self.view, reports)
        self.lifted = self.lifting.items
        self.in_sight = isinstance(self.last, RoundOpened) or self.view.phase == OVER.name
        self.covered = bool(reports) and not self.in_sight
        self.hats = self._hat_ids()
        self.across = _across(self.view.hats)
        self.cheese = self.lifting.cheese
        mice = len(self.cheese) - 1
        #: The mice that run in this round.
        self.runners = next(
            (each.mice for each in reports[:1] if isinstance(each, RoundOpened)), range(1, mice + 1)
        )
        self.homes = _homes(mice)
        self.has_run_short = self.lifting.has_run_short
        self.aloud = self._aloud()
        self.height = _HOMES + (_HOME_SIZE[1] + 8) * (1 if mice <= _HOMES_ACROSS else 2)

    def pieces(self) -> list[Piece]:
        return [
            _room(self.height),
            *self._cat(),
            *self._homes(),
            *_places(self.view.hats, not self.reports, self.scene.language),
            *self._things(),
            *self._hats(),
            *self._mice(),
            *self._bits(),
            *self._gains(),
            *self._keys(),
        ]

    def seconds(self) -> float:
        if isinstance(self.last, Lifted):
            return 0.4
        return 1.4 if self.move else 0.6

    def sound(self) -> Sequence[float]:
        match self.last:
            case Lifted(hat, Item.BLACK_CAT) if any(run.hat == hat for run in self.view.runs):
                return _MEOW
            case Paid(payer) if payer == CAT:
                return _CHIRP
        return ()

    def _aloud(self) -> str:
        if self.has_run_short:
            return empty_plate(self.scene)
        if not (asked := self.view.asked):
            return ""
        return self.scene.gettext("Where is {the_item}?", the_item=_items.the(asked, self.scene))

    def lanes(self) -> Mapping[int, Sequence[float]]:
        if self.view.phase == OVER.name:
            return {}
        return dict.fromkeys(self.runners, self.across)

    def touches(self, event: Event) -> Sequence[Touch]:
        match event:
            case LayOut(row):
                return [(f"item-{item}", f"place-{place}") for place, item in enumerate(row)]
            case Move(hat, to):
                return [(self.hats[hat], self.hats[to])]
            case Ask(item):
                return [f"ask-{item}"]
            case Run(hat):
                return [self.hats[hat]]
            case Cover() | Lift():
                return [event.type]
        return ()

    def _hat_ids(self) -> tuple[str, ...]:
        """An id follows its hat until the question. From then on it tells nothing of the moves."""
        ids = _hat_ids("hat", self.view.hats)
        for report in self.reports:
            if isinstance(report, Asked):
                return _hat_ids("hat-at", self.view.hats)
            if isinstance(report, HatMoved):
                ids = shifted(ids, report.hat, report.to)
        return ids

    def _cat(self) -> Iterator[Piece]:
        scene = self.scene
        view = self.view
        rounds = max(scene.rules.rounds, view.round)
        yield from _back(scene.players[CAT], view.round, rounds, self.cheese[CAT], scene.language)
        if view.phase != OVER.name:
            yield _prize(self.lifting.prize, scene.language)
        if self.has_run_short:
            yield _apology(self.aloud, scene.language)
        elif view.asked:
            yield _question(view.asked, self.aloud)
        elif self.reports and not self.lifted:
            yield _WATCH

    def _homes(self) -> list[Piece]:
        scene = self.scene
        homes = []
        for seat, at in self.homes.items():
            marks = seat == scene.viewer, not self.view.cheese[seat]
            homes.append(_home(seat, scene.players, self.cheese[seat], *marks, at, scene.language))
        return homes

    def _things(self) -> Iterator[Piece]:
        """The items that are in sight, and those that the cat can choose from."""
        language = self.scene.language
        shown = dict(enumerate(self.view.row or ())) if self.in_sight else self.lifted
        for place, item in shown.items():
            yield _item("item", item, self.across[place], _ROW, language)
        if LayOut in map(type, self.legal):
            for at, item in enumerate(Item):
                yield _item("item", item, _x(at, len(Item)), _ROW - 122, language)
        foods = [event.item for event in self.legal if isinstance(event, Ask)]
        for at, item in enumerate(foods):
            x = _x(at, len(Item)) + 69 * (5 - len(foods))
            yield _item("ask", item, x, _ROW - 122, language)

    def _hats(self) -> list[Piece]:
        if not self.covered:
            return []
        view = self.view
        lifted = self.lifted
        moving = self.move.to if self.move else None
        pieces = []
        for place, id in enumerate(self.hats):
            under = view.row[place] if view.row and place not in lifted else None
            marks = place in lifted, place == moving, not view.asked
            pieces.append(_hat(id, place, view.hats, under, *marks, self.scene.language))
        if moving is not None:
            pieces.append(pieces.pop(moving))  # It passes in front of the others.
        chosen = [run.hat for run in view.runs]
        for place, item in lifted.items():
            if item is view.asked or place in chosen:
                pieces.append(_mark(place, self.across[place], item is view.asked))
        if self.move and Ask not in map(type, self.legal):
            pieces.append(self._arrow(self.move))
        return pieces

    def _arrow(self, move: HatMoved) -> Piece:
        """It shows the move without any motion. Its number tells two like moves apart."""
        number = sum(isinstance(report, HatMoved) for report in self.reports)
        art = _art.arrow(self.across[move.to] - self.across[move.hat])
        art += lettering(str(number), 0, 0, size=28, colour="#fff")
        return Piece(f"move-{number}", art, self.across[move.hat], _ROW - 80)

    def _mice(self) -> list[Piece]:
        scene = self.scene
        runs = {run.seat: run for run in self.view.runs}
        winners = self.last.outcome.winners if isinstance(self.last, Ended) else ()
        pieces = []
        for seat, (x, y) in self.homes.items():
            if not self.view.cheese[seat]:  # It has been eaten.
                continue
            run = runs.get(seat)
            if not run:
                x, y, scale = x - 48, y - 14, 0.8
            elif run.on_top:
                x, y, scale = self.across[run.hat], _ROW - 88 - _LIFT * (run.hat in self.lifted), 1
            else:
                beside = [r.seat for r in runs.values() if r.hat == run.hat and not r.on_top]
                across, down, scale = _in_a_crowd(beside.index(seat), len(beside))
                x, y = self.across[run.hat] + across, _ROW + down
            label = _where(scene.players[seat], run.hat, run.on_top, scene.language) if run else ""
            sits_out = seat not in self.runners
            is_marked = seat == scene.viewer and seat not in winners and not sits_out
            pieces.append(_mouse(seat, x, y, scale, label, is_marked, sits_out))
            if seat in winners:
                pieces.append(Piece(f"crown-{seat}", _art.CROWN, x, y - 42, origin=(x, 0)))
        return pieces

    def _bits(self) -> list[Piece]:
        """A bit that is won comes from the supply, and one that is lost goes back there."""
        pieces: list[Piece] = []
        for seat, home in self.homes.items():
            pieces += _bits(seat, min(self.cheese[seat], _HEAP), *home)
        for report in reversed(self.reports):
            if isinstance(report, Lifted):
                break
            if isinstance(report, Paid) and report.payee == CAT:
                left = self.cheese[report.payer]
                for bit in range(left, left + report.bits):
                    at = _SUPPLY[0] - 70 + 8 * (bit - left), _SUPPLY[1] - 6
                    origin = self.homes[report.payer]
                    pieces.append(Piece(f"bit-{report.payer}-{bit}", _art.BIT, *at, origin=origin))
        return pieces

    def _gains(self) -> list[Piece]:
        """They stay until the next round, for one who was looking elsewhere."""
        gains = self.lifting.gains
        return [_gain(seat, gains[seat], *home) for seat, home in self.homes.items() if gains[seat]]

    def _keys(self) -> Iterator[Piece]:
        """The cat's own, as pictures, for one who cannot read."""
        _ = self.scene.gettext
        for event in self.legal[:1]:
            if isinstance(event, Cover):
                yield Piece(event.type, _art.COVER, 112, 178, label=_("Hats on"), size=(136, 92))
            elif isinstance(event, Lift):
                yield Piece(event.type, _art.LIFT, 112, 178, label=_("Hats off"), size=(136, 92))


@cache
def _in_a_crowd(number: int, count: int) -> tuple[float, float, float]:
    """Across, down and the scale for one of the mice before a hat. None may hide another."""
    if count <= 3:
        scale = 0.8 if count < 3 else 0.62
        return 73 * scale * (number - (count - 1) / 2), 130, scale
    in_a_row = (count + 1) // 2
    row, column = divmod(number, in_a_row)
    here = count - in_a_row if row else in_a_row
    scale = 0.56 if in_a_row < 4 else 0.47
    return 73 * scale * (column - (here - 1) / 2), 90 + 54 * row, scale


def _x(place: int, among: int) -> float:
    return _WIDTH / 2 + (place - (among - 1) / 2) * min(180, 690 / among)


# Most of a table is the same on every screen, and as it was a move ago, so these are cached.


@cache
def _across(hats: int) -> Sequence[float]:
    return tuple(_x(place, hats) for place in range(hats))


@cache
def _room(height: float) -> Piece:
    return Piece("room", _art.room(height), 0, 0)


@cache
def _homes(mice: int) -> Mapping[int, _Point]:
    across = mice if mice <= _HOMES_ACROSS else (mice + 1) // 2
    width, height = _HOME_SIZE
    homes = {}
    for seat in range(1, mice + 1):
        row, column = divmod(seat - 1, across)
        x = _WIDTH / 2 + (column - (across - 1) / 2) * (width + 4)
        homes[seat] = x, _HOMES + height / 2 + row * (height + 8)
    return homes


@lru_cache(maxsize=2048)
def _back(cat: str, now: int, rounds: int, supply: int, language: Language) -> Sequence[Piece]:
    """The cat, the rounds and the supply."""
    dots = "".join(
        f'<circle cx="{36 * (number - rounds)}" r="{16 if number == now else 8}" '
        f'fill="{INK if number <= now else "#fff"}" stroke="{INK}" stroke-width="2"/>'
        for number in range(1, rounds + 1)
    )
    dots += lettering(str(now), 36 * (now - rounds), 0, size=24, colour="#fff")
    plate = _art.PLATE + _heap(min(supply, _SUPPLY_HEAP))
    if supply:
        plate += lettering(str(supply), 60, -62, size=28, colour=INK)
    else:
        plate += lettering(language.gettext("Empty"), 0, -40, size=28, width=160, colour="#a82018")
    return (
        Piece("cat", _art.CAT, 112, 100, label=cat),
        Piece("rounds", dots, 684, 28, label=language.gettext("Round {round}", round=now)),
        Piece("supply", plate, *_SUPPLY, label=language.gettext("Supply: {bits}", bits=supply)),
    )


@lru_cache(maxsize=64)
def _question(item: Item, label: str) -> Piece:
    art = placed(_art.ITEMS[item], -32, -4, 1.15) + placed(_art.QUESTION, 66, 0)
    return Piece("question", _art.BUBBLE + art, 350, 84, label=label)


@lru_cache(maxsize=64)
def _apology(label: str, language: Language) -> Piece:
    art = _art.BUBBLE + placed(_art.PLATE, 0, -16, 0.9) + placed(_art.CROSS, 0, -32)
    art += lettering(language.gettext("No more!"), 0, 32, size=28, width=196, colour=INK)
    return Piece("apology", art, 350, 84, label=label)


@lru_cache(maxsize=64)
def _prize(bits: int, language: Language) -> Piece:
    """What the first mouse at the right hat wins: so many bits, or in a play-off the game."""
    if not bits:
        label = language.gettext("Play-off")
        art = _art.inked(
            '<rect x="-112" y="-24" width="224" height="48" rx="24" fill="#a82018"/>', 2
        )
        art += placed(_art.CROWN, -82, 0, 0.7)
        art += lettering(label, 22, 0, size=26, width=166, colour="#fff")
        return Piece("play-off", art, 360, 182, label=label)
    art = _art.TAG + lettering(language.gettext("1st"), 0, -32, size=24, width=78, colour=INK)
    art += placed(_art.BIT, 0, 0, 1.4) + lettering(f"+{bits}", 0, 33, size=28, colour="#1f7a36")
    label = language.gettext("The first mouse at the right hat wins {bits}", bits=bits)
    return Piece("prize", art, 499, 108, label=label)


@lru_cache(maxsize=4096)
def _home(
    seat: int,
    names: tuple[str, ...],
    bits: int,
    is_own: bool,
    is_eaten: bool,
    at: _Point,
    language: Language,
) -> Piece:
    width, height = _HOME_SIZE
    who = names[seat]
    tag = name_tags(names, size=24, width=width - 10)[seat]
    edge, thick = ("#1c64d1", 5) if is_own else ("#b98a4e", 2)
    art = (
        f'<rect x="{-width / 2}" y="{-height / 2}" width="{width}" height="{height}" '
        f'rx="16" fill="{"#fffaf0" if bits else "#e2d6c2"}" '
        f'stroke="{edge}" stroke-width="{thick}"/>'
    )
    art += f'<g opacity=".25">{placed(_art.mouse(seat), -48, -14, 0.8)}</g>'
    art += lettering(tag, 0, 43, size=24, width=width - 10, colour=INK)
    art += lettering(str(bits), 66, -42, size=28, colour=INK)
    label = language.gettext("{who} has {bits}", who=who, bits=bits)
    if is_eaten:
        art += placed(_art.CAT_FACE, 30, -8, 0.55)
        label = language.gettext("{who} eaten", who=who)
    return Piece(f"home-{seat}", art, *at, label=label)


@lru_cache(maxsize=64)
def _places(hats: int, are_labelled: bool, language: Language) -> Sequence[Piece]:
    mat = '<ellipse cy="42" rx="62" ry="18" fill="#d9ae6c"/>'
    places = []
    for place in range(hats):
        art = mat + lettering(str(place + 1), 0, 80, size=28, colour="#6b4a1e")
        label = language.gettext("place {place}", place=place + 1) if are_labelled else ""
        places.append(Piece(f"place-{place}", art, _x(place, hats), _ROW, label=label, size=_BOX))
    return places


@lru_cache(maxsize=1024)
def _item(kind: str, item: Item, x: float, y: float, language: Language) -> Piece:
    art = _art.ITEMS[item]
    if kind == "ask":
        card = '<rect x="-60" y="-52" width="120" height="104" rx="20" fill="#fff"/>'
        art = card + placed(art, -12, 0, 0.8) + placed(_art.QUESTION, 43, 0, 0.55)
    label = _items.name(item, language)
    return Piece(f"{kind}-{item}", art, x, y, label=label, size=(_BOX[0], 110))


@cache
def _hat_ids(kind: str, hats: int) -> tuple[str, ...]:
    return tuple(f"{kind}-{place}" for place in range(hats))


@lru_cache(maxsize=2048)
def _hat(
    id: str,
    place: int,
    among: int,
    under: Item | None,
    is_lifted: bool,
    is_moving: bool,
    comes_down: bool,
    language: Language,
) -> Piece:
    x = _x(place, among)
    art, y = (_art.TIPPED_HAT, _ROW - _LIFT) if is_lifted else (_art.HAT, _ROW)
    label = language.gettext("hat {hat}", hat=place + 1)
    if under:  # BC-4: the cat knows what each hat hides.
        art += '<circle cy="-4" r="29" fill="#fff"/>' + placed(_art.ITEMS[under], 0, -5, 0.46)
        label += f": {_items.name(under, language)}"
    origin = (x, _ROW - 230) if comes_down else None
    return Piece(id, art, x, y, label=label, size=_BOX, origin=origin, arc=96 if is_moving else 0)


@cache
def _mark(place: int, x: float, is_right: bool) -> Piece:
    return Piece(f"mark-{place}", _art.TICK if is_right else _art.CROSS, x + 46, _ROW + 50)


@lru_cache(maxsize=4096)
def _where(who: str, hat: int, on_top: bool, language: Language) -> str:
    if on_top:
        return language.gettext("{who} sits on hat {hat}.", who=who, hat=hat + 1)
    return language.gettext("{who} sits in front of hat {hat}.", who=who, hat=hat + 1)


@lru_cache(maxsize=2048)
def _mouse(
    seat: int, x: float, y: float, scale: float, label: str, is_marked: bool, sits_out: bool
) -> Piece:
    if sits_out:
        return Piece(
            f"mouse-{seat}", f'<g opacity=".2">{placed(_art.mouse(seat), 0, 0, scale)}</g>', x, y
        )
    art = _art.mouse(seat) + placed(_art.POINTER, 0, -56) if is_marked else _art.mouse(seat)
    return Piece(f"mouse-{seat}", placed(art, 0, 0, scale), x, y, label=label)


def _in_a_heap(bit: int, base: int) -> tuple[float, float]:
    """How far across from the middle, and how far up, a bit lies."""
    layer = 0
    while bit >= base - layer:
        bit -= base - layer
        layer += 1
    return 23 * (bit - (base - layer - 1) / 2), 16 * layer


@cache
def _bits(seat: int, count: int, x: float, y: float) -> Sequence[Piece]:
    spots = [_in_a_heap(bit, base=4) for bit in range(count)]
    return [
        Piece(f"bit-{seat}-{bit}", _art.BIT, x + 34 + across, y + 18 - up, origin=_SUPPLY)
        for bit, (across, up) in enumerate(spots)
    ]


@lru_cache(maxsize=1024)
def _gain(seat: int, gain: int, x: float, y: float) -> Piece:
    art = _art.inked(f'<circle r="25" fill="{"#1f7a36" if gain > 0 else "#c9342c"}"/>', 2)
    art += lettering(f"{gain:+}".replace("-", "\N{MINUS SIGN}"), 0, 0, size=26, colour="#fff")
    return Piece(f"gain-{seat}", art, x + 14, y - 42)


@cache
def _heap(bits: int) -> str:
    spots = [_in_a_heap(bit, base=5) for bit in range(bits)]
    return "".join(placed(_art.BIT, across, -8 - up) for across, up in spots)
