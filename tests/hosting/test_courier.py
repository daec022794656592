import asyncio
import re
from itertools import count

import pytest
from chat import PEOPLE, VirtualLoop, eventually, in_virtual_time

from tabletop_rules import UsageError
from tabletop_rules.hosting import Courier, Host, StorageError

SHELL_GAME = ["lay out", "cover", "move 1 2", "move 3 4", "ask bacon"]


def test_a_slow_message_goes_once_and_in_order_and_one_that_raises_goes_again():
    async def run():
        now, sent, release = [0], [], asyncio.Event()

        async def send(message, ref):
            if message.room == "slow":
                await release.wait()
            sent.append((message.room, message.id))
            if sent == [("faulty", 3)]:
                raise ConnectionError
            return "ref"

        courier = Courier(Host("sqlite://", pace=0, clock=lambda: now[0]), send)
        ticking = asyncio.create_task(courier.run(every=0.01))
        for room, line in [("slow", "new black-cat"), ("slow", "bot"), ("faulty", "new black-cat")]:
            assert await courier.handle(room, "Ann", "Ann", line) == []
        await eventually(lambda: sent)
        now[0] += 30
        await eventually(lambda: sent[1:])
        release.set()
        await eventually(lambda: sent[3:])
        await asyncio.sleep(0.1)
        ticking.cancel()
        assert sent == [("faulty", 3), ("faulty", 3), ("slow", 1), ("slow", 2)]

    asyncio.run(run())


class Platform:
    """A courier and what it has put on show. `trouble(message)` is awaited before each arrival."""

    def __init__(self, **options):
        self.clock = asyncio.get_running_loop().time
        self.host = Host("sqlite://", clock=self.clock, **options)
        self.shown, self.log, self.trouble, self.afterwards = {}, [], None, None
        self.restart()

    def restart(self):
        self.courier = Courier(self.host, self.send)
        self.ticking = asyncio.create_task(self.courier.run())

    async def send(self, message, ref):
        if self.trouble and await self.trouble(message) == "refuse":
            return None
        ref = ref or str(len(self.log))
        self.shown[ref] = message
        self.log.append(message)
        if self.afterwards:
            self.afterwards(message)
        return ref

    async def say(self, *lines, user="Ann"):
        return [
            reply for line in lines for reply in await self.courier.handle("r", user, user, line)
        ]

    async def start(self, game="black-cat"):
        await self.say(f"new {game}")
        for user in PEOPLE[1:4]:
            await self.say("join", user=user)
        await self.say("start")
        await asyncio.sleep(10)

    async def until(self, words):
        async with asyncio.timeout(3600):
            while words not in self.text():
                await asyncio.sleep(1)

    def text(self):
        return "\n".join(message.text for message in self.shown.values() if not message.user)

    def entries(self):
        return len(self.host.match("r").entries)


async def down(message):
    raise ConnectionError


async def refusing(message):
    return "refuse"


async def hanging(message):
    await asyncio.Event().wait()


@pytest.mark.parametrize("step", range(9))
@pytest.mark.parametrize("fault", ["the send raises after arriving", "sent fails"])
@in_virtual_time
async def test_no_row_is_on_show_in_a_race_whichever_send_goes_wrong(fault, step):
    platform, calls = Platform(), count()
    await platform.start()

    def once(*arguments):
        if next(calls) == step:
            raise StorageError("It blinked.")
        return fault == "sent fails" and Host.sent(platform.host, *arguments)

    if fault == "sent fails":
        platform.host.sent = once
    else:
        platform.afterwards = once
    await platform.say(*SHELL_GAME)
    await platform.until("Where is")
    await asyncio.sleep(40)
    assert any("Remember" in message.text for message in platform.log)
    assert not re.search("Remember|moves to", platform.text())
    assert await platform.say("1", user="Bo") == []
    if fault == "sent fails":
        assert len({message.id for message in platform.log}) == len(platform.log)


@pytest.mark.slow
@pytest.mark.parametrize("trouble", [down, refusing, hanging])
@pytest.mark.parametrize("lines", [0, 2, 5])
@in_virtual_time
async def test_an_outage_of_30_minutes_makes_no_move_and_the_game_goes_on(trouble, lines, caplog):
    platform = Platform()
    await platform.start()
    platform.trouble = trouble
    await platform.say(*SHELL_GAME[:lines])
    await asyncio.sleep(1800)
    platform.trouble = None
    await asyncio.sleep(119)
    assert platform.entries() == lines
    await platform.until("is late")
    public = [message.id for message in platform.log if not message.user]
    assert public == sorted(set(public))
    assert len(caplog.records) <= 2
    assert not any(record.exc_info for record in caplog.records)


@in_virtual_time
async def test_after_an_outage_a_person_gets_only_their_latest_view():
    platform = Platform()
    await platform.start()
    platform.trouble, platform.log = down, []
    await platform.say(*SHELL_GAME[:3])
    await asyncio.sleep(100)
    platform.trouble = None
    await asyncio.sleep(31)
    (view,) = [message.text for message in platform.log if message.user]
    assert "1 to go" in view


@pytest.mark.parametrize("started", [True, False])
@in_virtual_time
async def test_a_room_that_cannot_be_reached_closes_after_a_day(started):
    platform = Platform()
    await platform.courier.close()
    platform.courier = Courier(platform.host, platform.send)
    ticking = asyncio.create_task(platform.courier.run(every=600))
    platform.trouble = down
    await platform.start() if started else await platform.say("new black-cat")
    await asyncio.sleep(23 * 3600)
    assert await platform.say("new black-cat", user="Ed")
    await asyncio.sleep(2 * 3600)
    platform.trouble = None
    await platform.until("could not post for a day")
    assert len(platform.log) == 1
    assert not await platform.say("new black-cat", user="Ed")
    ticking.cancel()


@in_virtual_time
async def test_a_host_that_was_down_for_days_with_a_message_unsent_goes_on():
    platform = Platform()
    await platform.start()
    platform.trouble = down
    await platform.say("lay out")
    await platform.courier.close()
    await asyncio.sleep(3 * 24 * 3600)
    platform.trouble = None
    platform.restart()
    await platform.until("Remember")
    await asyncio.sleep(110)
    assert platform.entries() == 1


@in_virtual_time
async def test_one_persons_private_messages_that_hang_do_not_hold_up_the_room():
    platform = Platform()
    platform.trouble = lambda message: (
        hanging(message) if message.user == "Bo" else asyncio.sleep(0)
    )
    await platform.start("blame-the-cat")
    assert "Waiting for" in platform.text()
    assert {message.user for message in platform.log} == {None, "Ann", "Cy", "Di"}


@in_virtual_time
async def test_closing_finishes_the_send_under_way_so_a_restart_repeats_nothing(caplog):
    platform = Platform()
    await platform.start()
    platform.trouble = lambda message: asyncio.sleep(5)
    await platform.say(*SHELL_GAME)
    await platform.courier.close()
    await platform.ticking
    with pytest.raises(UsageError, match="closed"):
        await platform.say("look")
    assert asyncio.all_tasks() == {asyncio.current_task()}
    platform.restart()
    await platform.until("Where is")
    await platform.courier.drain()
    assert len({message.id for message in platform.log}) == len(platform.log)
    assert not caplog.records


@in_virtual_time
async def test_closing_does_not_wait_for_ever_for_sends_that_hang(caplog):
    platform = Platform(pace=0)
    platform.trouble = hanging
    await platform.start()
    before = platform.clock()
    await platform.courier.close()
    assert platform.clock() - before <= 30
    assert not any(record.exc_info for record in caplog.records)


@in_virtual_time
async def test_a_command_whose_caller_is_cancelled_is_still_told():
    platform = Platform()
    call = asyncio.create_task(platform.say("new black-cat"))
    await asyncio.sleep(0)
    call.cancel()
    await platform.courier.drain()
    assert "A table is open" in platform.text()


@pytest.mark.parametrize("then", [None, "leave", "stop"])
@in_virtual_time
async def test_one_person_who_cannot_be_reached_holds_the_room_for_two_minutes_at_most(then):
    platform = Platform()
    platform.trouble = lambda message: down(message) if message.user == "Ann" else asyncio.sleep(0)
    await platform.start("blame-the-cat")
    if then:
        await platform.say(then)
    if then == "stop":
        await platform.say("new black-cat", "bot", "bot", "seat 1", "start", user="Ed")
    before = platform.clock()
    await platform.until({None: "Ann is late", "leave": "Waiting for Bo", "stop": "Where is"}[then])
    assert platform.clock() - before == pytest.approx(30 if then else 235, abs=30)
    assert ("Ann, I cannot message you" in platform.text()) == (then is None)


@pytest.mark.parametrize("how", ["a slow send", "a second try"])
@in_virtual_time
async def test_a_late_warning_gives_back_the_time_it_lost_and_no_more(how):
    platform, tried = Platform(), set()
    await platform.start()

    async def trouble(message):
        if how == "a slow send":
            await asyncio.sleep(29)
        elif message.id not in tried:
            tried.add(message.id)
            raise ConnectionError

    platform.trouble = trouble
    await platform.until("30 seconds left")
    await asyncio.sleep(28)
    assert platform.entries() == 0
    await asyncio.sleep(4)
    assert platform.entries() == 1


@in_virtual_time
async def test_a_lobby_appears_once_the_bot_may_post():
    platform = Platform()
    platform.trouble = refusing
    await platform.say("new black-cat")
    await asyncio.sleep(1800)
    platform.trouble = None
    await asyncio.sleep(60)
    assert ("table is open" in platform.text(), "closed" in platform.text()) == (True, False)


@in_virtual_time
async def test_a_message_that_raises_is_not_overtaken_even_with_no_pace():
    platform, calls = Platform(pace=0), count()
    await platform.start()
    platform.trouble = lambda m: down(m) if not m.user and next(calls) < 4 else asyncio.sleep(0)
    await platform.say(*SHELL_GAME)
    await platform.until("Where is")
    public = [message.id for message in platform.log if not message.user]
    assert public == sorted(set(public))
    assert not re.search("Remember|moves to", platform.text())


def test_a_courier_can_go_on_in_another_event_loop():
    sent = []

    async def send(message, ref):
        sent.append(message.room)
        return "ref"

    async def run(room):
        ticking = asyncio.create_task(courier.run(every=0.01))
        await courier.handle(room, "Ann", "Ann", "new black-cat")
        await asyncio.sleep(0.05)
        await courier.drain()
        assert not ticking.done()

    courier = Courier(Host("sqlite://"), send)
    for room in "ab":
        asyncio.run(run(room))
    assert sent == ["a", "b"]


def sent_in_two_minutes(returned):
    """The ids of the messages that a `send` which always returns that is given, for one lobby."""

    async def run():
        sent = []

        async def send(message, ref):
            sent.append(message.id)
            return returned

        courier = Courier(Host("sqlite://", clock=asyncio.get_running_loop().time), send)
        ticking = asyncio.create_task(courier.run())
        await courier.handle("r", "Ann", "Ann", "new black-cat")
        await asyncio.sleep(120)
        await courier.close()
        await ticking
        return sent

    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        return runner.run(run())


def test_send_may_return_a_number(caplog):
    assert sent_in_two_minutes(123) == [1]
    assert not caplog.records


@pytest.mark.parametrize(
    ("returned", "why"), [(None, "send returned None"), (object(), "The id that send returns")]
)
def test_a_send_that_returns_no_id_gets_one_warning(caplog, returned, why):
    assert len(sent_in_two_minutes(returned)) > 1
    (warning,) = caplog.records
    assert why in warning.getMessage()


@pytest.mark.parametrize("wait", [45, 1800])
@in_virtual_time
async def test_a_send_that_waits_out_a_rate_limit_is_neither_cancelled_nor_repeated(wait):
    platform, tries = Platform(), []
    await platform.start()

    async def limited(message):
        tries.append(message.id)
        platform.trouble = lambda later: asyncio.sleep(0, tries.append(later.id))
        await asyncio.sleep(wait)
        tries.append("waited")

    platform.trouble = limited
    await platform.say("leave", user="Di")
    await asyncio.sleep(wait + 60)
    assert tries[1] == "waited"
    assert tries.count(tries[0]) == 1
    assert ("Di has left" in platform.text(), platform.entries()) == (True, 0)


@in_virtual_time
async def test_a_send_past_its_timeout_is_tried_again_and_left_to_run():
    sends = []

    async def send(message, ref):
        sends.append(asyncio.current_task())
        return await hanging(message) if len(sends) == 1 else "ref"

    host = Host("sqlite://", clock=asyncio.get_running_loop().time)
    courier = Courier(host, send, timeout=10)
    ticking = asyncio.create_task(courier.run())
    await courier.handle("r", "Ann", "Ann", "new black-cat")
    await asyncio.sleep(40)
    assert [each.done() for each in sends] == [False, True]
    await courier.close()
    await ticking
    assert sends[0].cancelled()
