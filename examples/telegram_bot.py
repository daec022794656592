"""Every installed game on Telegram: `/play new black-cat` in a group.

pip install '.[hosting]' python-telegram-bot
TELEGRAM_TOKEN=... python examples/telegram_bot.py
"""

import asyncio
import os
import re
from datetime import timedelta
from typing import Any

from telegram import InlineKeyboardButton, InlineKeyboardMarkup, Update
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter
from telegram.ext import (
    Application,
    ApplicationBuilder,
    CallbackQueryHandler,
    CommandHandler,
    MessageHandler,
    filters,
)

from tabletop_rules.hosting import Courier, Host, Message

App = Application[Any, Any, Any, Any, Any, Any]
Builder = ApplicationBuilder[Any, Any, Any, Any, Any, Any]

ALERT = 200  # The characters in an answer to a button.
NO_PRIVATE_CHAT = "My answer is for your eyes only. Open a private chat with me, and press Start."


def plain(text: str) -> str:
    """No parse mode is set, but Telegram still finds mentions, commands and links. Break them."""
    return re.sub(r"[@/#$.](?=\w)", "\\g<0>\u2060", text)


def keyboard(message: Message) -> InlineKeyboardMarkup:
    keys = [InlineKeyboardButton(b.label, callback_data=b.command) for b in message.buttons]
    width = 5 if all(len(button.label) < 8 for button in message.buttons) else 2
    return InlineKeyboardMarkup([keys[at : at + width] for at in range(0, len(keys), width)])


class TabletopBot:
    def __init__(self, host: Host, builder: Builder) -> None:
        self.courier = Courier(host, self.deliver)
        builder.concurrent_updates(True).post_init(self.start).post_stop(self.stop)
        self.app: App = builder.build()
        new = filters.UpdateType.MESSAGE  # Editing an old command plays nothing.
        self.app.add_handler(CommandHandler(["play", "start", "help"], self.on_text, new))
        self.app.add_handler(
            MessageHandler(new & filters.ChatType.PRIVATE & filters.TEXT, self.on_text)
        )
        self.app.add_handler(CallbackQueryHandler(self.on_button))

    async def start(self, app: App) -> None:
        self.ticking = asyncio.create_task(self.courier.run())

    async def stop(self, app: App) -> None:
        self.ticking.cancel()

    async def handle(self, update: Update, text: str, key: str) -> list[Message]:
        chat, user = update.effective_chat, update.effective_user
        if not (chat and user):
            return []
        room = None if chat.type == chat.PRIVATE else str(chat.id)
        return await self.courier.handle(room, str(user.id), user.first_name, text, key)

    async def on_text(self, update: Update, context: object) -> None:
        assert update.message
        chat, text = update.message.chat, update.message.text or ""
        if command := re.match(r"/(\w+)(?:@\w+)?\s*", text):
            # Telegram sends /start when a chat is opened, so it must not start anybody's game.
            greeting = "look" if chat.type == chat.PRIVATE else "help"
            meanings = {"start": greeting, "play": text[command.end() :] or "help"}
            text = meanings.get(command[1].lower(), "help")
        for reply in await self.handle(update, text, f"message-{update.message.id}"):
            if not reply.secret:
                await self.send(str(chat.id), reply, None)
            elif not await self.deliver(reply, None):
                await update.message.reply_text(NO_PRIVATE_CHAT)

    async def on_button(self, update: Update, context: object) -> None:
        query, alert = update.callback_query, ""
        assert query
        for reply in await self.handle(update, query.data or "", f"button-{query.id}"):
            short = len(reply.text) <= ALERT and not reply.buttons
            if short or not await self.deliver(reply, None):
                alert = reply.text
        while len(alert) > ALERT:  # The last lines have the hand, and what to type.
            alert = alert.partition("\n")[2] or alert[:ALERT]
        await query.answer(alert or None, show_alert=bool(alert))

    async def deliver(self, message: Message, ref: str | None) -> str | None:
        return await self.send(message.user or message.room or "", message, ref)

    async def send(self, chat: str, message: Message, ref: str | None) -> str | None:
        bot, text, keys = self.app.bot, plain(message.text), keyboard(message)
        while True:
            try:
                if not ref:
                    return str((await bot.send_message(chat, text, reply_markup=keys)).id)
                await bot.edit_message_text(text, chat, int(ref), reply_markup=keys)
                return ref
            except RetryAfter as limit:
                wait = limit.retry_after
                await asyncio.sleep(wait.total_seconds() if isinstance(wait, timedelta) else wait)
            except (BadRequest, ChatMigrated, Forbidden) as error:
                if not ref or "not modified" in error.message:
                    return ref
                ref = None  # It was deleted, so send a new one.


if __name__ == "__main__":
    host = Host(os.environ.get("TABLETOP_DATABASE", "sqlite:///games.db"))
    TabletopBot(host, ApplicationBuilder().token(os.environ["TELEGRAM_TOKEN"])).app.run_polling()
