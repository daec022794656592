"""A report or an outcome as a sentence, from what its game declares.

English is made with some grammar. Other languages get frames that need none.
"""

import re

from attrs import frozen

from ..core import Changed, Chose, Lacked, Moved, Outcome, Played, Report, Said, Shown
from ..core._frozen.kinds import Kind, Mark, is_a_seat, kinds_of
from ..core._frozen.values import CHANCE
from . import _english
from ._english import capital, counted, is_plural, third_person
from ._moves import deed
from ._values import UNKNOWN, Namer, fields

_SEAT = Kind(int, (Mark.SEAT,))
_SUBJECT = re.compile(r"\{(\w+)\}")
#: Chance's other events are taken for nouns, such as `Die` and `Weather`.
_OF_CHANCE = (
    "roll", "throw", "toss", "spin", "deal", "draw", "flip", "turn", "reveal", "shuffle", "cut",
    "pick", "choose", "give", "offer", "place", "put", "add", "point", "set", "refill", "burn",
)  # fmt: skip
_TIES = ("draw", "tie")


@frozen
class Teller:
    """`viewer` is the seat to call "you"."""

    namer: Namer
    viewer: int | None

    def report(self, report: Report, command: tuple[str, ...]) -> str:
        """`command` is the game's own for an event that has been played, if it has one."""
        namer = self.namer
        gettext = namer.gettext
        match report:
            case Said():
                return self._said(report)
            case Played(int(seat), None):
                only = namer.outline.only_secret
                if only and namer.language.is_english:
                    return f"{namer.players[seat]} {third_person(only.replace('_', ' '))}."
                return gettext("{who} makes a move.", who=namer.players[seat])
            case Played():
                return self._played(report, command)
            case Chose(seat) if seat == self.viewer:
                return gettext("You have chosen.")
            case Chose(seat):
                return gettext("{who} has chosen.", who=namer.players[seat])
            case Moved():
                return "" if report.quiet else capital(self._moved(report))
            case Shown():
                return capital(self._shown(report)) if report.pieces else ""
            case Lacked():
                return ""
            case Changed(field) if field in namer.outline.boards:
                return ""
            case Changed():
                return self._changed(report)
        return self._own(report)

    def _own(self, report: Report) -> str:
        """One of the game's, for which it has no words: `Eliminated: Ben, card king.`"""
        namer = self.namer
        parts: list[str] = []
        for name, value, kind in fields(report):
            kind = _SEAT if name in ("seat", "player") and type(value) is int else kind
            label = "" if is_a_seat(kind) and not parts else namer.label(name)
            parts.append(f"{label} {namer.full(value, kind)}".strip())
        title = capital(namer.label(report.type))
        return f"{title}: {', '.join(parts)}." if parts else f"{title}."

    def outcome(self, outcome: Outcome) -> str:
        namer = self.namer
        winners = outcome.winners
        if not winners and outcome.reason in _TIES:
            return namer.gettext("It is a draw.")
        reason = outcome.reason.replace("-", " ").replace("_", " ")
        if outcome.reason in namer.outline.manners and winners:
            how = f" {namer.word(namer.outline.manners[outcome.reason])}"
        elif not namer.language.is_english:
            has_name = namer.language.has_name(outcome.reason)
            how = f" ({namer.word(outcome.reason)})" if has_name else ""
        elif winners and (manner := _english.manner(reason)):
            how = f" {manner}"
        else:
            how = f" ({namer.word(reason)})"
        if not winners:
            return namer.gettext("Nobody wins{how}.", how=how)
        if list(winners) == [self.viewer]:
            return namer.gettext("You win{how}.", how=how)
        who = namer.language.listed([namer.players[seat] for seat in winners])
        if len(winners) == 1:
            return namer.gettext("{who} wins{how}.", who=who, how=how)
        return namer.gettext("{who} win{how}.", who=who, how=how)

    def _said(self, said: Said) -> str:
        namer = self.namer
        sentence = said.sentence
        if not sentence:
            return ""
        kinds = {name: self._kind(said, name) for name, _ in said.values}
        values = dict(said.values)
        first = _SUBJECT.match(sentence)
        is_of_a_seat = first is not None and is_a_seat(kinds[first[1]])
        if first and is_of_a_seat and values[first[1]] == self.viewer is not None:
            own = namer.outline.to_you.get(sentence) or _english.to_you(sentence)
            sentence = own if own and namer.language.has(own) else sentence
        words = {name: self._value(said, name, value, kinds[name]) for name, value in said.values}
        for name, value in said.values if namer.language.is_english else ():
            if is_a_seat(kinds[name]) and value == self.viewer is not None:
                words[name] = "you" if _english.is_an_object(name, sentence) else words[name]
        told = namer.gettext(sentence, **words)
        return told if is_of_a_seat else capital(told)

    def _kind(self, said: Said, slot: str) -> Kind:
        if slot in ("who", "whom"):
            return _SEAT
        if said.event and slot in kinds_of(type(said.event)):
            return kinds_of(type(said.event))[slot]
        field = self.namer.outline.fields.get(slot)
        if not field:
            return UNKNOWN
        return field.kind if said.seat is CHANCE else field.each

    def _value(self, said: Said, slot: str, value: object, kind: Kind) -> str:
        namer = self.namer
        outline = namer.outline
        if value is CHANCE:
            return namer.gettext("Chance")
        if said.event and outline.moved.get(type(said.event)) == slot and not kind.is_run:
            return namer.pieces([value])
        where = slot if slot in outline.pile_kinds else next(iter(outline.pile_kinds), None)
        return namer.spoken(value, kind, where)

    def _played(self, played: Played, command: tuple[str, ...]) -> str:
        namer = self.namer
        seat = played.seat
        if played.event is None:
            return ""
        who = namer.players[seat] if isinstance(seat, int) else namer.gettext("Chance")
        move = " ".join(command) or deed(
            played.event, namer, None if seat == self.viewer else self.viewer
        )
        verb, _, rest = move.partition(" ")
        if seat is CHANCE and namer.language.is_english and not command and verb not in _OF_CHANCE:
            return f"The {verb} is {rest}." if rest else f"{who}: {move}."
        if namer.language.is_english and not command and move[:1].isalpha():
            return f"You {move}." if seat == self.viewer else f"{who} {third_person(move)}."
        if seat == self.viewer:
            return namer.gettext("You: {move}.", move=move)
        return f"{who}: {move}."

    def _moved(self, moved: Moved) -> str:
        namer = self.namer
        count = len(moved.pieces)
        pieces = namer.subject(moved.pieces, moved.source or moved.target)
        source = namer.place(moved.source, self.viewer) if moved.source else None
        target = namer.place(moved.target, self.viewer) if moved.target else None
        ngettext = namer.language.ngettext
        words = {"pieces": pieces, "source": source, "target": target}
        if not source:
            return ngettext(
                "{pieces} goes to {target}.", "{pieces} go to {target}.", count, **words
            )
        if not target:
            return ngettext("{pieces} leaves {source}.", "{pieces} leave {source}.", count, **words)
        return ngettext(
            "{pieces} goes from {source} to {target}.",
            "{pieces} go from {source} to {target}.",
            count,
            **words,
        )

    def _shown(self, shown: Shown) -> str:
        namer = self.namer
        return namer.language.ngettext(
            "{pieces} is seen in {place}.",
            "{pieces} are seen in {place}.",
            len(shown.pieces),
            pieces=namer.subject(shown.pieces, shown.place),
            place=namer.place(shown.place, self.viewer),
        )

    def _changed(self, changed: Changed) -> str:
        namer = self.namer
        field = namer.outline.fields.get(changed.field)
        old = changed.before
        new = changed.after
        if changed.seat is not None and changed.seat >= len(namer.players):
            return ""
        if namer.has_parts(new) and type(old) is type(new):
            parts = [
                self._change(
                    Changed(name, changed.seat, was, now), namer.word(name.replace("_", " ")), kind
                )
                for (name, was, kind), (_, now, _) in zip(fields(old), fields(new), strict=True)
                if was != now
            ]
            return " ".join(parts)
        label = namer.label(changed.field, of_one=changed.seat is not None)
        return self._change(changed, label, field.each if field else UNKNOWN)

    def _change(self, changed: Changed, label: str, kind: Kind) -> str:
        namer = self.namer
        value = namer.spoken(changed.after, kind)
        if not namer.language.is_english:
            if changed.seat is not None:
                label = f"{namer.players[changed.seat]}, {label}"
            return capital(namer.gettext("{field}: now {value}.", field=label, value=value))
        is_a_number = type(changed.after) is int and not is_a_seat(kind)
        if changed.seat is None:
            return _of_the_table(label, changed.after, value, is_a_number=is_a_number)
        return self._of_a_seat(changed, changed.seat, label, value, is_a_number=is_a_number)

    def _of_a_seat(
        self, changed: Changed, seat: int, label: str, value: str, *, is_a_number: bool
    ) -> str:
        is_you = seat == self.viewer
        who = "You" if is_you else self.namer.players[seat]

        def does(verb: str) -> str:
            return ("are" if verb == "be" else verb) if is_you else third_person(verb)

        old = changed.before
        new = changed.after
        if isinstance(new, bool):
            if label.startswith("has ") and label.endswith("ed"):
                return f"{who} {does('have')} {'' if new else 'not '}{label[4:]}."
            if label.startswith("has "):
                return f"{who} {'now' if new else 'no longer'} {does('have')} the {label[4:]}."
            state = label.removeprefix("is ")
            return f"{who} {does('be')} {'now' if new else 'no longer'} {state}."
        things = label.removesuffix(" left").removesuffix(" count")
        if is_a_number and isinstance(old, int) and isinstance(new, int) and is_plural(things):
            change = f"{does('gain' if new > old else 'lose')} {counted(abs(new - old), things)}"
            return f"{who} {change}, and {does('have')} {new}."
        whose = "Your" if is_you else f"{who}'s"
        return f"{whose} {label} {'are' if is_plural(label) else 'is'} now {value}."


def _of_the_table(label: str, new: object, value: str, *, is_a_number: bool) -> str:
    things = label.removesuffix(" left")
    if isinstance(new, bool):
        return f"{capital(label)}: {value}."
    if is_a_number and isinstance(new, int) and is_plural(things):
        left = label.removeprefix(things)
        return f"There {'is' if new == 1 else 'are'} now {counted(new, things)}{left}."
    if label.startswith("to "):
        return f"{capital(label)} is now {value}."
    return f"The {label} {'are' if is_plural(label) else 'is'} now {value}."
