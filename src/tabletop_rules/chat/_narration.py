"""Telling a room what has changed since it was last told."""

from collections.abc import Sequence

from ..core import SomeGame
from ..live import Away, Ending, Late, Notice, Referee, RoomStage, Stage, Warned
from ..live._room_state import Topic
from ..live._screen import news_in_words
from ..live._stages import why_ended
from . import _reporting
from ._chat_room import ChatRoom
from ._line import Letter
from ._messages import joined


def catch_up(here: ChatRoom, deed: str = "") -> None:
    """Post the letters for all that has changed. `deed` says what a person has just done."""
    state = here.stored.state
    chat = here.chat
    here.look_again()
    again = chat.outbox.paused and not state.paused
    if here.told_in != here.code:
        here.told_in = here.code
        again = True
        here.present = ()
        chat.parting = []
    if state.paused and not chat.outbox.paused:
        chat.outbox.pause(again=here.language.gettext("As before the pause:"))
    chat.outbox.paused = state.paused
    if state.token != chat.token:
        chat.token = state.token
        chat.stage = RoomStage.CLOSED
        chat.lobby = ""
        chat.outbox.room.lobby = None
        chat.unreachable = []
        chat.parting = []
    has_ended = state.ending is not None and state.stage is not chat.stage
    if deed and not (has_ended and state.ending is Ending.STOPPED):
        chat.outbox.tell(deed)
        deed = ""
    if state.stage is RoomStage.PLAYING:
        gone = [player.user for player in state.players if player.user and player.left]
        for user in [*gone, *state.barred]:
            chat.outbox.drop_all_for(user, here.room.now)
    if state.stage is RoomStage.LOBBY and not here.stored.fault:
        _tell_lobby(here)
    if here.inside.referee:
        _tell_match(here, here.inside.referee, again=again)
    if has_ended:
        _tell_ending(here, deed)
    chat.stage = state.stage


def tell_notices(here: ChatRoom, notices: Sequence[Notice]) -> None:
    outbox = here.chat.outbox
    for notice in notices:
        spoken = here.language
        match notice:
            case Warned(seats, seconds):
                who = here.names(seats)
                left = max(1, round(seconds))
                warning = spoken.ngettext(
                    "{who}: {count} second left.", "{who}: {count} seconds left.", left, who=who
                )
                reminder = spoken.gettext("Waiting for {who}.", who=who)
                outbox.post(Letter(warning, aside=True, reminder=reminder))
            case Late(seat):
                topic = Topic.DEFAULTED if notice.by_default else Topic.LATE
                outbox.tell(news_in_words(topic, here.names([seat]), spoken))
            case Away(seat):
                away = spoken.gettext(
                    "{who} is away. A bot has the seat until they say {join}.",
                    who=here.names([seat]),
                    join=here.guide.quote("join"),
                )
                outbox.tell(away)


def tell_fault(here: ChatRoom) -> None:
    """Say once that the game cannot go on."""
    fault = here.stored.fault
    if fault and not here.chat.stuck:
        here.chat.outbox.tell(here.guide.cannot_go_on(fault))
    here.chat.stuck = bool(fault)


def tell_unreachable(here: ChatRoom, user: str) -> None:
    """Say once what a person whose private messages fail can do."""
    seat = here.room.seat_of(user)
    if seat is not None and seat not in here.chat.unreachable:
        here.chat.unreachable.append(seat)
        advice = here.language.gettext(
            "{who}, I cannot message you privately. Open a private chat with me and say "
            "'look', or press '{button}'.",
            who=here.names([seat]),
            button=here.look_button().label,
        )
        here.chat.outbox.tell(advice)


def _tell_lobby(here: ChatRoom) -> None:
    lobby = here.lobby()
    if lobby.text != here.chat.lobby:
        here.chat.lobby = lobby.text
        here.chat.outbox.set_footer(Letter(lobby.text, buttons=lobby.buttons, lobby=True))


def _tell_beginning(here: ChatRoom) -> None:
    chat = here.chat
    screen = here.screen()
    _ = here.language.gettext
    goal = screen.how_to_play.partition("\n\n")[0]
    more = _("Say {rules} for how to play.", rules=here.guide.quote("rules"))
    chat.lobby = ""
    chat.outbox.room.footer = None
    chat.outbox.post(Letter(joined(_("{game} begins.", game=screen.title), goal, more)))


def _tell_ending(here: ChatRoom, deed: str) -> None:
    room = here.room
    chat = here.chat
    chat.showing = False
    chat.stuck = False
    chat.lobby = ""
    chat.doubts = {}
    chat.outbox.await_only(())
    chat.outbox.drop_warnings(room.now)
    if here.inside.referee:
        here.keep_last_views()
    if room.ending and room.ending is not Ending.PLAYED_OUT:
        why = why_ended(room.stage, room.ending)
        chat.outbox.call_off()
        chat.outbox.post(Letter(deed or here.language.tell(why)))


def _tell_match(here: ChatRoom, referee: Referee[SomeGame], *, again: bool) -> None:
    """With `again`, how it stands is told even if that has not changed."""
    chat = here.chat
    players = here.room.players
    steps = here.inside.played[here.told :]
    begins = chat.stage is RoomStage.LOBBY
    present = referee.people
    newcomers = [seat for seat in present if seat not in here.present]
    awaited = referee.awaited
    if chat.unreachable or chat.doubts:
        chat.unreachable = [seat for seat in chat.unreachable if not players[seat].left]
        chat.doubts = {seat: line for seat, line in chat.doubts.items() if seat in present}
    here.told += len(steps)
    here.present = present
    if begins:
        _tell_beginning(here)
    opens = bool(begins or steps) and referee.stage is not Stage.OPEN
    if opens:
        chat.showing = True
        chat.race = here.screen().is_a_race
        chat.doubts = {}
        chat.outbox.drop_warnings(here.room.now)
    if begins or steps or newcomers:
        _reporting.tell_the_room(here, steps, opens=opens)
        _reporting.tell_each_person(here, steps, awaited, newcomers, opens=opens)
    if begins or steps or again or set(newcomers) & set(awaited):
        _reporting.set_footer(here, awaited)
    chat.outbox.await_only([players[seat].user for seat in awaited])
