"""The example bot, through discord.py, against a stand-in for Discord's HTTP API on loopback."""

import asyncio
import re
import time
from contextlib import asynccontextmanager
from functools import partial
from itertools import count
from unittest.mock import Mock

import discord
from aiohttp import web
from chat import eventually, serving
from discord_bot import TabletopBot, plain

from tabletop_rules.hosting import Courier, Host, Message, StorageError

ROOM, CLOSED = "500", "13"  # A channel, and a user who takes no private messages.


def user(id, name="bot"):
    return {"id": id, "username": name, "discriminator": "0", "avatar": None}


def json_response(data, status=200):
    # discord.py wants this content type to the letter.
    body = web.json_response(data).body
    return web.Response(
        body=body, status=status, headers={"Content-Type": "application/json", "Via": "1"}
    )


class Discord:
    def __init__(self):
        self.ids, self.calls, self.messages, self.limit_once = count(1000), [], {}, True
        self.muted = self.archived = self.locked = False
        self.nonces, self.global_wait = {}, 0

    def message(self, id, channel, content="", author=None):
        lists = dict.fromkeys(["attachments", "embeds", "mentions", "mention_roles"], ())
        flags = dict.fromkeys(["pinned", "mention_everyone", "tts"], False)
        own = {"id": id, "channel_id": channel, "content": content, "author": author or user("1")}
        return {**own, **lists, **flags, "type": 0, "edited_timestamp": None}

    async def respond(self, request):
        body = await request.json() if request.can_read_body else {}
        path = request.path.strip("/").split("/")
        self.calls.append((path[0], body))
        if isinstance(body, dict) and "content" in body:
            assert len(body["content"]) <= 2000
            assert body["allowed_mentions"] == {"parse": []}
            assert len(body.get("components", [])) <= 5
        match request.method, path:
            case "GET", ["users", "@me"]:
                return json_response(user("1"))
            case "GET", ["oauth2", "applications", "@me"]:
                about = {
                    "name": "",
                    "description": "",
                    "icon": None,
                    "verify_key": "",
                    "owner": user("2"),
                }
                return json_response(
                    {"id": "1", "bot_public": True, "bot_require_code_grant": False, **about}
                )
            case "PUT", _:
                return json_response([])
            case "POST", ["users", "@me", "channels"]:
                id = str(body["recipient_id"])
                return json_response({"id": id, "type": 1, "recipients": [user(id)]})
            case "POST", ["interactions", id, *_]:
                return json_response({"interaction": {"id": id, "type": 2}})
            case "POST", ["webhooks", *_]:
                return json_response(self.message("9", ROOM))
            case _, ["channels", channel, "messages", *old]:
                if channel == ROOM and self.muted:
                    return json_response({"code": 50013, "message": "Missing Permissions"}, 403)
                if channel == ROOM and self.archived and (old or self.locked):
                    return json_response({"code": 50083, "message": "Thread is archived"}, 400)
                if self.global_wait:
                    wait, self.global_wait = self.global_wait, 0
                    return json_response({"retry_after": wait, "global": True}, 429)
                if not old:
                    self.archived = self.archived and channel != ROOM
                    assert body["enforce_nonce"]
                    assert len(str(body["nonce"])) <= 25
                    if body["nonce"] in self.nonces:
                        return json_response(self.message(self.nonces[body["nonce"]], channel))
                if channel == CLOSED:
                    return json_response({"code": 50007, "message": "Cannot send"}, 403)
                if self.limit_once:
                    self.limit_once = False
                    return json_response({"retry_after": 0.05, "global": False}, 429)
                id = old[0] if old else str(next(self.ids))
                self.messages[id] = channel, body
                self.nonces[body.get("nonce")] = id
                return json_response(self.message(id, channel))
        return web.Response(status=204)

    def text(self, channel=ROOM):
        return "\n".join(body["content"] for at, body in self.messages.values() if at == channel)

    def button(self, label):
        rows = [row for _, body in self.messages.values() for row in body.get("components", [])]
        return [b["custom_id"] for row in rows for b in row["components"] if b["label"] == label][
            -1
        ]

    async def interact(self, who, text, name="Ann", button=False, may=0):
        """Hand the bot what the gateway would, and return its answers."""
        option = {"name": "text", "type": 3, "value": text}
        data = {"id": "7", "name": "tabletop", "type": 1, "options": [option]}
        payload = {
            "id": str(next(self.ids)), "application_id": "1", "token": "t", "version": 1,
            "type": 3 if button else 2,
            "data": {"custom_id": text, "component_type": 2} if button else data,
            "guild_id": "400", "channel": {"id": ROOM, "type": 0, "name": "games", "position": 0},
            "member": {"user": user(who, name), "roles": [], "flags": 0, "permissions": may},
            "attachment_size_limit": 0,
        }  # fmt: skip
        start, before = len(self.calls), asyncio.all_tasks()
        self.bot._connection.parse_interaction_create(payload)
        await asyncio.gather(*asyncio.all_tasks() - before)
        return [body for kind, body in self.calls[start:] if kind == "webhooks" and body]


@asynccontextmanager
async def running(monkeypatch, host, service=None):
    service = service or Discord()
    async with serving(service.respond) as address:
        monkeypatch.setattr(discord.http.Route, "BASE", address)
        async with TabletopBot(host) as service.bot:
            await service.bot.login("token")
            yield service
        assert service.bot.ticking.done()


def test_a_round_of_black_cat_is_played_and_its_row_overwritten(monkeypatch):
    async def run():
        async with running(monkeypatch, host := Host("sqlite://", pace=0)) as service:
            await service.interact("11", "new black-cat")
            await eventually(service.text)
            await service.interact("12", service.button("Join"), "@everyone **<@11>**", button=True)
            await service.interact(CLOSED, "join", "Cy")
            for line in ("start", "lay out", "cover", "move 1 2", "move 3 4"):
                assert await service.interact("11", line) == []
            typed = service.message("77", "11", "ask bacon", user("11", "Ann"))
            service.bot._connection.parse_message_create(typed)
            await eventually(lambda: "Where is" in service.text())
            await service.bot.courier.drain()  # The race opens once the question is sent.
            await service.interact("12", service.button("hat 2"), button=True)
            (refusal,) = await service.interact("12", service.button("hat 2"), button=True)
            assert refusal["flags"] == discord.MessageFlags(ephemeral=True).value
            assert host.match(ROOM).view().runs[0].seat == 1
            assert "Row" in service.text("11")
            assert not re.search(r"Row|Remember|@\w|(?<!\\)[*<>]", service.text())

    asyncio.run(run())


def test_someone_with_closed_private_messages_is_told_and_gets_their_hand_by_button(monkeypatch):
    async def run():
        async with running(monkeypatch, host := Host("sqlite://", pace=0)) as service:
            for line in ("new blame-the-cat", "bot", "bot", "bot", "start"):
                await service.interact(CLOSED, line)
            await eventually(lambda: "cannot message you privately" in service.text())
            (hand,) = await service.interact(CLOSED, service.button("My hand"), button=True)
            assert " ".join(host.match(ROOM).view(0).hand) in hand["content"]
            assert hand["components"]

    asyncio.run(run())


def test_an_interaction_is_answered_while_the_database_is_busy(monkeypatch):
    async def run():
        async with running(monkeypatch, host := Host("sqlite://")) as service:

            def slow(*arguments, **options):
                until = time.monotonic() + 30
                while not any(kind == "interactions" for kind, _ in service.calls):
                    assert time.monotonic() < until
                    time.sleep(0.01)
                return Host.handle(host, *arguments, **options)

            monkeypatch.setattr(host, "handle", slow)
            (answer,) = await service.interact("11", "help")
            assert "open a table" in answer["content"]

    asyncio.run(run())


def test_commands_and_buttons_are_answered_when_the_database_fails(monkeypatch):
    async def run():
        async with running(monkeypatch, host := Host("sqlite://")) as service:
            (help,) = await service.interact("11", "help")
            assert "/tabletop new" in help["content"]
            monkeypatch.setattr(host, "handle", Mock(side_effect=StorageError("It is down.")))
            for button in (False, True):
                (answer,) = await service.interact("11", "join", button=button)
                assert "try again" in answer["content"]
            service.bot._connection.parse_message_create(
                service.message("7", "11", "1", user("11"))
            )
            await eventually(lambda: "try again" in service.text("11"))

    asyncio.run(run())


def test_it_says_so_when_it_may_not_post(monkeypatch):
    async def run():
        async with running(monkeypatch, Host("sqlite://")) as service:
            service.muted = True
            await service.interact("11", "new black-cat")
            await service.bot.courier.drain()
            assert repr(service.calls).count("may not post") == 1

    asyncio.run(run())


def test_whoever_may_manage_messages_is_an_admin(monkeypatch):
    async def run():
        async with running(monkeypatch, Host("sqlite://", pace=0)) as service:
            await service.interact("11", "new black-cat")
            assert await service.interact("12", "stop")
            assert not await service.interact(
                "12", "stop", may=discord.Permissions(manage_messages=True).value
            )
            await eventually(lambda: "An admin has closed" in service.text())

    asyncio.run(run())


def test_escaping_at_most_doubles_a_text():
    text = "".join(map(chr, range(32, 127)))
    assert all(len(plain(Message(id=1, room="r", user=None, text=each))) <= 2 for each in text)


def test_an_edit_in_an_archived_thread_opens_it_again_unless_it_is_locked(monkeypatch):
    async def run():
        async with running(monkeypatch, Host("sqlite://", pace=0)) as service:
            await service.interact("11", "new black-cat")
            await service.bot.courier.drain()
            service.archived = True
            await service.interact("12", "join", "Bo")
            await service.bot.courier.drain()
            assert (service.text().count("A table is open"), "Bo" in service.text()) == (1, True)
            service.archived = service.locked = True
            await service.interact("14", "join", "Cy")
            await service.bot.courier.drain()
            assert "must not be locked" in repr(service.calls)

    asyncio.run(run())


def test_a_new_databases_first_message_is_not_taken_for_a_copy_of_the_old_ones(monkeypatch):
    async def run():
        service = Discord()
        for _ in range(2):
            async with running(monkeypatch, Host("sqlite://"), service):
                await service.interact("11", "new black-cat")
                await service.bot.courier.drain()
        assert service.text().count("A table is open") == 2

    asyncio.run(run())


def test_a_global_rate_limit_that_outlasts_the_timeout_does_not_silence_the_bot(monkeypatch):
    async def run():
        monkeypatch.setattr("discord_bot.Courier", partial(Courier, timeout=0.2))
        async with running(monkeypatch, Host("sqlite://", pace=0)) as service:
            service.global_wait = 1
            await service.interact("11", "new black-cat")
            await eventually(service.text)

    asyncio.run(run())
