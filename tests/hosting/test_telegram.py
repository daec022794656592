"""The example bot, through python-telegram-bot, against a stand-in Bot API on loopback."""

import asyncio
import json
import re
from contextlib import asynccontextmanager
from datetime import timedelta
from itertools import count
from unittest.mock import Mock

import pytest
from aiohttp import web
from chat import eventually, in_virtual_time, serving
from telegram import ChatMemberAdministrator, Update
from telegram.error import RetryAfter
from telegram.ext import ApplicationBuilder
from telegram_bot import Allowance, TabletopBot

from tabletop_rules.hosting import Host, StorageError

GROUP, CLOSED = -500, 13  # A group, and a user who has never opened a chat with the bot.
SUPERGROUP, OWNER = -100500, 99
BOT = {"id": 1, "is_bot": True, "first_name": "Games", "username": "games_bot"}

pytestmark = pytest.mark.filterwarnings("ignore:.*retry_after")


def message(id, chat, **fields):
    return {
        "message_id": id,
        "date": 1,
        "chat": {"id": chat, "type": "group" if chat < 0 else "private"},
        **fields,
    }


def failure(status, description, **parameters):
    body = {"ok": False, "error_code": status, "description": description, "parameters": parameters}
    return web.json_response(body, status=status)


class Telegram:
    def __init__(self):
        self.ids, self.messages, self.alerts, self.limit_once = count(1), {}, [], True
        self.moved, self.to_group, self.may_delete, self.deleted = False, 0, False, []

    async def respond(self, request):
        method, body, result = request.path.rpartition("/")[2], dict(await request.post()), BOT
        assert "parse_mode" not in body
        if method == "answerCallbackQuery":
            assert len(body.get("text", "")) <= 200
            self.alerts.append(body.get("text"))
            result = True
        elif method == "deleteMessage":
            self.deleted.append(int(body["message_id"]))
            result = True
        elif method == "getChatMember" and int(body["user_id"]) == BOT["id"] and self.may_delete:
            rights = [name for name in ChatMemberAdministrator.__slots__ if name[:4] == "can_"]
            result = {"status": "administrator", "user": BOT, "is_anonymous": False}
            result |= dict.fromkeys(rights, True)
        elif method == "getChatMember":
            status = "creator" if int(body["user_id"]) == OWNER else "member"
            result = {"status": status, "user": BOT, "is_anonymous": False}
        elif method != "getMe":
            if int(body["chat_id"]) == GROUP and self.moved:
                return failure(400, "Bad Request: upgraded", migrate_to_chat_id=SUPERGROUP)
            if int(body["chat_id"]) == CLOSED:
                return failure(403, "Forbidden: bot can't initiate conversation with a user")
            if self.limit_once:
                self.limit_once = False
                return failure(429, "Too Many Requests", retry_after=1)
            id = int(body.get("message_id", next(self.ids)))
            self.messages[id] = {**self.messages.get(id, {}), **body}
            self.to_group += int(body["chat_id"]) == GROUP
            result = message(id, int(body["chat_id"]))
        return web.json_response({"ok": True, "result": result})

    def text(self, chat=GROUP, topic=None):
        return "\n".join(
            body["text"]
            for body in self.messages.values()
            if (body["chat_id"], body.get("message_thread_id")) == (str(chat), topic and str(topic))
        )

    def button(self, label):
        boards = [json.loads(body.get("reply_markup", "{}")) for body in self.messages.values()]
        keys = [key for board in boards for row in board.get("inline_keyboard", []) for key in row]
        return [key["callback_data"] for key in keys if key["text"] == label][-1]

    async def update(self, **fields):
        await self.app.process_update(
            Update.de_json({"update_id": next(self.ids), **fields}, self.app.bot)
        )

    async def type(self, who, text, chat=GROUP, name="Ann", kind="message", **more):
        command = [{"type": "bot_command", "offset": 0, "length": len(text.split()[0])}]
        fields = {"from": {"id": who, "is_bot": False, "first_name": name}, "text": text, **more}
        await self.update(
            **{kind: message(next(self.ids), chat, entities=command * (text[0] == "/"), **fields)}
        )

    async def press(self, who, label, name="Ann", **more):
        sender = {"id": who, "is_bot": False, "first_name": name}
        query = {
            "id": str(next(self.ids)),
            "from": sender,
            "chat_instance": "1",
            "data": self.button(label),
        }
        await self.update(callback_query={**query, "message": message(1, GROUP, **more)})
        return self.alerts[-1]


@asynccontextmanager
async def running(host):
    service = Telegram()
    async with serving(service.respond) as address:
        bot = TabletopBot(host, ApplicationBuilder().token("1:token").base_url(f"{address}/bot"))
        service.courier = bot.courier
        async with bot.app as service.app:
            await bot.app.post_init(bot.app)
            yield service
            await bot.app.post_stop(bot.app)


def test_a_round_of_black_cat_is_played_and_its_row_overwritten():
    async def run():
        async with running(host := Host("sqlite://", pace=0)) as service:
            await service.type(11, "/play@games_bot new black-cat")
            await eventually(service.text)
            assert await service.press(12, "Join", "@everyone /stop a.com") is None
            await service.type(14, "/play join", name="Cy")
            for chat in (11, GROUP):
                await service.type(11, "/start", chat)
            await service.type(11, "start")
            await service.type(11, "/play start", kind="edited_message")
            assert host.match(str(GROUP)) is None

            await service.type(11, "/play start")
            for line in ("lay out", "cover", "move 1 2", "move 3 4", "ask bacon"):
                await service.type(11, line, chat=11)
            await eventually(lambda: "Where is" in service.text())
            await service.courier.drain()  # The race opens once the host knows that it was sent.
            assert await service.press(12, "hat 2") is None
            assert "not for you" in await service.press(12, "hat 2")
            assert host.match(str(GROUP)).view().runs[0].seat == 1
            assert "Row" in service.text(11)
            assert "'/play@games_bot help'" in service.text()
            others = service.text().replace("'/play@games_bot ", "")
            assert not re.search(r"Row|Remember|@\w|/stop|a\.com", others)

    asyncio.run(run())


def test_someone_who_cannot_be_messaged_is_told_and_their_hand_stays_out_of_the_group():
    async def run():
        async with running(host := Host("sqlite://", pace=0)) as service:
            for line in ("new blame-the-cat", "bot", "bot", "bot", "start", "look", "nonsense"):
                await service.type(CLOSED, f"/play {line}")
            await eventually(lambda: "cannot message you privately" in service.text())
            hand = host.match(str(GROUP)).view(0).hand
            assert " ".join(hand) in await service.press(CLOSED, "My hand")
            assert "Open a private chat" in service.text()
            assert not any(card in service.text() for card in hand)

    asyncio.run(run())


def test_a_game_stays_in_its_topic_and_another_topic_has_its_own():
    async def run():
        async with running(host := Host("sqlite://", pace=0)) as service:
            for topic, game in [(13, "blame-the-cat"), (12, "black-cat")]:
                where = {"is_topic_message": True, "message_thread_id": topic}
                await service.type(11, f"/play new {game}", **where)
                await eventually(lambda topic=topic: service.text(topic=topic))
            assert await service.press(12, "Join", **where) is None
            for line in ("start", "bot", "start"):
                await service.type(11, f"/play {line}", **where)
            await eventually(lambda: "begins" in service.text(topic=12))
            assert "It takes 3" in service.text(topic=12)
            assert (service.text(), host.match(f"{GROUP}:13")) == ("", None)
            await service.type(11, "/play help", message_thread_id=7)  # A reply, in no topic.
            assert "open a table" in service.text()

    asyncio.run(run())


@pytest.mark.slow
@pytest.mark.parametrize("news", ["in the old chat", "in the new chat", "as a send fails"])
def test_a_game_follows_its_group_to_a_new_id(news):
    async def run():
        async with running(host := Host("sqlite://", pace=0)) as service:
            for line in ("new black-cat", "bot", "bot", "start"):
                await service.type(11, f"/play {line}")
            await eventually(lambda: "Waiting for" in service.text())
            service.moved = True
            if news == "in the old chat":
                await service.update(message=message(90, GROUP, migrate_to_chat_id=SUPERGROUP))
            if news == "in the new chat":
                await service.update(message=message(1, SUPERGROUP, migrate_from_chat_id=GROUP))
            await service.type(11, "lay out", chat=11)
            await eventually(lambda: "Remember" in service.text(SUPERGROUP))
            await service.type(11, "/play cover", SUPERGROUP)
            await eventually(lambda: "Remember" not in service.text(SUPERGROUP))
            assert len(host.match(str(SUPERGROUP)).entries) == 2

    asyncio.run(run())


def test_a_message_on_behalf_of_a_chat_gets_no_seat_and_a_named_admin_can_stop():
    async def run():
        async with running(Host("sqlite://", pace=0)) as service:
            await service.type(11, "/play new black-cat")
            chat = {"id": GROUP, "type": "supergroup"}
            await service.type(1087968824, "/play join", name="Group", sender_chat=chat)
            await service.type(12, "/play stop")
            await service.type(OWNER, "/play stop")
            await eventually(lambda: "An admin has closed" in service.text())
            assert "cannot tell who you are" in service.text()
            assert ("Seat 1" in service.text(), service.text().count("join' first")) == (False, 1)

    asyncio.run(run())


def test_onlookers_who_ask_for_help_are_answered_within_the_groups_limit():
    async def run():
        async with running(Host("sqlite://", pace=0)) as service:
            onlookers = range(100, 140)
            await asyncio.gather(*[service.type(who, "/help") for who in onlookers])
            await service.type(11, "/play new black-cat")
            await eventually(lambda: "A table is open" in service.text())
            assert service.to_group == 11
            assert sum(bool(service.text(who)) for who in onlookers) == 30

    asyncio.run(run())


@in_virtual_time
async def test_two_topics_and_replies_share_20_sends_in_any_minute():
    allowance, clock, times = Allowance(), asyncio.get_running_loop().time, []

    async def game(room):
        for _ in range(60):
            await allowance.take(room)
            times.append(clock())
            await asyncio.sleep(3)

    games = asyncio.gather(game("1:12"), game("1:13"))
    while not games.done():
        if allowance.take_for_a_reply():
            times.append(clock())
        await asyncio.sleep(1)
    assert min(later - first for first, later in zip(times, times[20:], strict=False)) >= 60


def test_commands_and_buttons_are_answered_when_the_database_fails(monkeypatch):
    async def run():
        async with running(host := Host("sqlite://", pace=0)) as service:
            await service.type(11, "/play new black-cat")
            await eventually(service.text)
            monkeypatch.setattr(host, "handle", Mock(side_effect=StorageError("It is down.")))
            assert "try again" in await service.press(12, "Join")
            for chat in (GROUP, 11):
                await service.type(11, "/play start", chat)
                assert "try again" in service.text(chat)

    asyncio.run(run())


def test_an_admin_is_obeyed_in_the_rooms_language():
    async def run():
        async with running(Host("sqlite://", pace=0, language="de")) as service:
            await service.type(11, "/play neu black-cat")
            await service.type(12, "/play join", name="Bo")
            for line, told in [("rauswerfen Bo", "Bo aus dem Spiel"), ("beenden", "geschlossen")]:
                await service.type(14, f"/play {line}")
                await service.courier.drain()
                assert told not in service.text()
                await service.type(OWNER, f"/play {line}")
                await eventually(lambda told=told: told in service.text())

    asyncio.run(run())


@in_virtual_time
async def test_nothing_goes_to_a_group_until_its_flood_wait_is_over(monkeypatch):
    clock, tries = asyncio.get_running_loop().time, []

    async def send_message(self, chat, text, **_):
        tries.append(clock())
        if len(tries) == 1:
            raise RetryAfter(timedelta(seconds=300))
        return Mock(id=len(tries))

    bot = TabletopBot(Host("sqlite://", clock=clock), ApplicationBuilder().token("1:token"))
    monkeypatch.setattr(type(bot.app.bot), "send_message", send_message)
    ticking = asyncio.create_task(bot.courier.run())
    for topic in (12, 13):
        await bot.courier.handle(f"{GROUP}:{topic}", "11", "Ann", "new black-cat")
        await asyncio.sleep(200)
    await bot.courier.close()
    await ticking
    assert [round(at - tries[0]) for at in tries] == [0, 300, 300]


def test_a_row_that_the_cat_types_in_the_group_is_taken_away():
    async def run():
        async with running(host := Host("sqlite://", pace=0)) as service:
            for line in ("new black-cat", "bot", "bot", "start"):
                await service.type(11, f"/play {line}")
            service.may_delete = True
            await service.type(11, "/play help")
            await service.type(
                11, "/play lay out bacon, cat, chocolate, small cheese, large cheese"
            )
            assert (len(host.match(str(GROUP)).entries), len(service.deleted)) == (1, 1)

    asyncio.run(run())
