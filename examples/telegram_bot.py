"""Every installed game on Telegram: `/play@your_bot new black-cat` in a group.

pip install '.[hosting]' python-telegram-bot
TELEGRAM_TOKEN=... python examples/telegram_bot.py
"""

import asyncio
import logging
import os
import re
from collections import defaultdict
from contextlib import suppress
from datetime import timedelta
from typing import Any

from telegram import (
    ChatMember,
    ChatMemberAdministrator,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    Update,
)
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError
from telegram.ext import (
    Application,
    ApplicationBuilder,
    CallbackQueryHandler,
    CommandHandler,
    MessageHandler,
    filters,
)

from tabletop_rules import TabletopError
from tabletop_rules.hosting import Courier, Host, Message

App = Application[Any, Any, Any, Any, Any, Any]
Builder = ApplicationBuilder[Any, Any, Any, Any, Any, Any]

ALERT = 200  # The characters in an answer to a button.
NO_PRIVATE_CHAT = "My answer is for your eyes only. Open a private chat with me, and press Start."
ANONYMOUS = "I cannot tell who you are while you write on behalf of a chat. Write as yourself."
TRY_AGAIN = "I cannot reach my games just now, so nothing was changed. Please try again."


class Allowance:
    """A group's 20 sends and edits a minute, which its topics and our replies share."""

    def __init__(self) -> None:
        self.uses: list[tuple[float, str]] = []
        #: Telegram has asked us to send nothing until then.
        self.quiet_until = 0.0

    def keep_quiet(self, seconds: float) -> None:
        self.quiet_until = max(self.quiet_until, asyncio.get_running_loop().time() + seconds)

    async def wait_out_the_quiet(self) -> None:
        while (left := self.quiet_until - asyncio.get_running_loop().time()) > 0:
            await asyncio.sleep(left)

    def take_for_a_reply(self) -> bool:
        """Replies never wait, and leave half to the games."""
        users = self.users()
        if len(users) >= 20 or users.count("reply") >= 10:
            return False
        self.uses.append((asyncio.get_running_loop().time(), "reply"))
        return True

    async def take(self, room: str) -> None:
        """A room that has it all to itself is kept within it by the host's pace."""
        while len(users := self.users()) >= 20 and set(users) != {room}:
            await asyncio.sleep(0.25)
        self.uses.append((asyncio.get_running_loop().time(), room))

    def users(self) -> list[str]:
        since = asyncio.get_running_loop().time() - 61  # A second to spare for the network.
        self.uses = [(at, user) for at, user in self.uses if at > since]
        return [user for _, user in self.uses]


def plain(text: str, command: str = "") -> str:
    """With no parse mode, Telegram still finds mentions, commands and links. Break all but ours."""
    parts = text.split(f"'{command} ") if command else [text]
    return f"'{command} ".join(re.sub(r"[@/#$.](?=\w)", "\\g<0>\u2060", part) for part in parts)


def keyboard(message: Message) -> InlineKeyboardMarkup:
    keys = [InlineKeyboardButton(b.label, callback_data=b.command) for b in message.buttons]
    width = 5 if all(len(button.label) < 8 for button in message.buttons) else 2
    return InlineKeyboardMarkup([keys[at : at + width] for at in range(0, len(keys), width)])


def room_of(update: Update) -> str | None:
    """A group's id, and after a colon its topic's, if it has topics."""
    chat, message = update.effective_chat, update.effective_message
    if not chat or chat.type == chat.PRIVATE:
        return None
    if message and message.is_topic_message:
        return f"{chat.id}:{message.message_thread_id}"
    return str(chat.id)


def note(text: str, user: str | None = None) -> Message:
    return Message(id=None, room=None, user=user, text=text, reply=True)


class TabletopBot:
    def __init__(self, host: Host, builder: Builder) -> None:
        self.host, self.courier = host, Courier(host, self.deliver)
        self.allowances: defaultdict[str, Allowance] = defaultdict(Allowance)
        builder.concurrent_updates(True).post_init(self.start).post_stop(self.stop)
        self.app: App = builder.build()
        new = filters.UpdateType.MESSAGE  # Editing an old command plays nothing.
        self.app.add_handler(CommandHandler(["play", "start", "help"], self.on_text, new))
        self.app.add_handler(
            MessageHandler(new & filters.ChatType.PRIVATE & filters.TEXT, self.on_text)
        )
        self.app.add_handler(MessageHandler(new & filters.StatusUpdate.MIGRATE, self.on_new_id))
        self.app.add_handler(CallbackQueryHandler(self.on_button))

    async def start(self, app: App) -> None:
        self.host.command = f"/play@{app.bot.username}"
        self.ticking = asyncio.create_task(self.courier.run())

    async def stop(self, app: App) -> None:
        await self.courier.close()

    async def on_text(self, update: Update, context: object) -> None:
        assert update.message
        chat, text = update.message.chat, update.message.text or ""
        if update.message.sender_chat:  # Its `from` is one account that stands in for everyone.
            await self.reply(update, note(ANONYMOUS))
            return
        if command := re.match(r"/(\w+)(?:@\w+)?\s*", text):
            # Telegram sends /start when a chat is opened, so it must not start anybody's game.
            greeting = "look" if chat.type == chat.PRIVATE else "help"
            meanings = {"start": greeting, "play": text[command.end() :] or "help"}
            text = meanings.get(command[1].lower(), "help")
        key = f"message-{update.message.id}"
        replies = await self.handle(update, text, key)
        # A reply means that nothing was changed. From an admin, the same words may do more.
        if replies and await self.is_admin(update):
            replies = await self.handle(update, text, f"{key}-admin", admin=True)
        for reply in replies:
            await self.reply(update, reply)
        if not replies:
            await self.take_away(update)

    async def on_button(self, update: Update, context: object) -> None:
        query, alert = update.callback_query, ""
        assert query
        for reply in await self.handle(update, query.data or "", f"button-{query.id}"):
            short = len(reply.text) <= ALERT and not reply.buttons
            if short or not await self.whisper(reply):
                alert = reply.text
        while len(alert) > ALERT:  # The last lines have the hand, and what to type.
            alert = alert.partition("\n")[2] or alert[:ALERT]
        await query.answer(alert or None, show_alert=bool(alert))

    async def on_new_id(self, update: Update, context: object) -> None:
        """A group has become a supergroup. Both chats are told."""
        assert update.message
        old = update.message.migrate_from_chat_id or update.message.chat_id
        new = update.message.migrate_to_chat_id or update.message.chat_id
        await self.courier.move(str(old), str(new))

    async def handle(
        self, update: Update, text: str, key: str, admin: bool = False
    ) -> list[Message]:
        if not (sender := update.effective_user):
            return []
        user, name = str(sender.id), sender.first_name
        try:
            return await self.courier.handle(room_of(update), user, name, text, key, admin=admin)
        except TabletopError as error:
            logging.warning("%s", error)
            return [note(TRY_AGAIN, user)]

    async def is_admin(self, update: Update) -> bool:
        if room_of(update) and update.effective_chat and update.effective_user:
            with suppress(TelegramError):
                member = await update.effective_chat.get_member(update.effective_user.id)
                return member.status in (ChatMember.ADMINISTRATOR, ChatMember.OWNER)
        return False

    async def take_away(self, update: Update) -> None:
        """A move that was typed in a group may name a secret, such as a row to be remembered."""
        if room_of(update) and update.message:
            with suppress(TelegramError):
                own = await update.message.chat.get_member(self.app.bot.id)
                if isinstance(own, ChatMemberAdministrator) and own.can_delete_messages:
                    await update.message.delete()

    async def reply(self, update: Update, reply: Message) -> None:
        """In the group, unless it is secret or the group has had its fill."""
        if not (room := room_of(update)):
            await self.whisper(reply)
            return
        allowance = self.allowances[room.partition(":")[0]]
        if not reply.secret and allowance.take_for_a_reply():
            await self.send(room, reply, None)
        elif not await self.whisper(reply) and reply.secret and allowance.take_for_a_reply():
            await self.send(room, note(NO_PRIVATE_CHAT), None)

    async def whisper(self, reply: Message) -> bool:
        with suppress(TelegramError):
            return bool(reply.user and await self.send(reply.user, reply, None))
        return False

    async def deliver(self, message: Message, ref: str | None) -> str | None:
        return await self.send(message.user or message.room or "", message, ref)

    async def send(self, to: str, message: Message, ref: str | None) -> str | None:
        """Send to a user or a room. Returns the message's id, or `None` if it cannot be sent."""
        bot, text, keys = self.app.bot, plain(message.text, self.host.command), keyboard(message)
        while ref or not message.fleeting:
            chat, _, topic = to.partition(":")
            if not (message.user or message.reply):
                await self.allowances[chat].take(to)
            if chat in self.allowances:
                await self.allowances[chat].wait_out_the_quiet()
            try:
                if ref:
                    await bot.edit_message_text(text, chat, int(ref), reply_markup=keys)
                    return ref
                thread = int(topic) if topic else None
                sent = await bot.send_message(
                    chat, text, reply_markup=keys, message_thread_id=thread
                )
                return str(sent.id)
            except RetryAfter as limit:
                wait = limit.retry_after
                seconds = wait.total_seconds() if isinstance(wait, timedelta) else wait
                self.allowances[chat].keep_quiet(seconds)
            except ChatMigrated as moved:
                await self.courier.move(to, str(moved.new_chat_id))
                to, ref = str(moved.new_chat_id), None
            except (BadRequest, Forbidden) as error:
                if not ref or "not modified" in error.message:
                    return ref
                ref = None  # It was deleted, so send a new one.
        return None


if __name__ == "__main__":
    host = Host(os.environ.get("TABLETOP_DATABASE", "sqlite:///games.db"))
    TabletopBot(host, ApplicationBuilder().token(os.environ["TELEGRAM_TOKEN"])).app.run_polling()
