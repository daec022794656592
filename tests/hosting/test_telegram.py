"""The example bot, through python-telegram-bot, against a stand-in Bot API on loopback."""

import asyncio
import json
import re
from contextlib import asynccontextmanager
from itertools import count

import pytest
from aiohttp import web
from chat import eventually, serving
from telegram import Update
from telegram.ext import ApplicationBuilder
from telegram_bot import TabletopBot

from tabletop_rules.hosting import Host

GROUP, CLOSED = -500, 13  # A group, and a user who has never opened a chat with the bot.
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

    async def respond(self, request):
        method, body, result = request.path.rpartition("/")[2], dict(await request.post()), BOT
        assert "parse_mode" not in body
        if method == "answerCallbackQuery":
            assert len(body.get("text", "")) <= 200
            self.alerts.append(body.get("text"))
            result = True
        elif method != "getMe":
            if int(body["chat_id"]) == CLOSED:
                return failure(403, "Forbidden: bot can't initiate conversation with a user")
            if self.limit_once:
                self.limit_once = False
                return failure(429, "Too Many Requests", retry_after=1)
            id = int(body.get("message_id", next(self.ids)))
            self.messages[id] = body
            result = message(id, int(body["chat_id"]))
        return web.json_response({"ok": True, "result": result})

    def text(self, chat=GROUP):
        return "\n".join(
            body["text"] for body in self.messages.values() if body["chat_id"] == str(chat)
        )

    def button(self, label):
        boards = [json.loads(body.get("reply_markup", "{}")) for body in self.messages.values()]
        keys = [key for board in boards for row in board.get("inline_keyboard", []) for key in row]
        return [key["callback_data"] for key in keys if key["text"] == label][-1]

    async def update(self, **fields):
        await self.app.process_update(
            Update.de_json({"update_id": next(self.ids), **fields}, self.app.bot)
        )

    async def type(self, who, text, chat=GROUP, name="Ann", kind="message"):
        command = [{"type": "bot_command", "offset": 0, "length": len(text.split()[0])}]
        fields = {"from": {"id": who, "is_bot": False, "first_name": name}, "text": text}
        await self.update(
            **{kind: message(next(self.ids), chat, entities=command * (text[0] == "/"), **fields)}
        )

    async def press(self, who, label, name="Ann"):
        sender = {"id": who, "is_bot": False, "first_name": name}
        query = {
            "id": str(next(self.ids)),
            "from": sender,
            "chat_instance": "1",
            "data": self.button(label),
        }
        await self.update(callback_query={**query, "message": message(1, GROUP)})
        return self.alerts[-1]


@asynccontextmanager
async def running(host):
    service = Telegram()
    async with serving(service.respond) as address:
        bot = TabletopBot(host, ApplicationBuilder().token("1:token").base_url(f"{address}/bot"))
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
            assert await service.press(12, "hat 2") is None
            assert "not for you" in await service.press(12, "hat 2")
            assert host.match(str(GROUP)).view().runs[0].seat == 1
            assert "Row" in service.text(11)
            assert not re.search(r"Row|Remember|@\w|/stop|a\.com", service.text())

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
