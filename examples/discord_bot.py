"""Every installed game on Discord: `/tabletop new black-cat`.

pip install '.[hosting]' discord.py
DISCORD_TOKEN=... python examples/discord_bot.py
"""

import asyncio
import logging
import os
import re
import signal
from contextlib import suppress

import discord

from tabletop_rules import TabletopError
from tabletop_rules.hosting import Courier, Host, Message

TRY_AGAIN = "I cannot reach my games just now, so nothing was changed. Please try again."
MAY_NOT_POST = (
    "I may not post in this channel, so the game waits. An admin can give me View Channel and "
    "Send Messages here, or Send Messages in Threads. A thread must not be locked, and a private "
    "one must have me in it: mention me to add me."
)
#: Discord's code for an edit in a thread that has been archived.
ARCHIVED = 50083


def plain(message: Message) -> str:
    """The text with no markup or mention left in it. It at most doubles, and so still fits."""
    return re.sub(r"[\\*_~|`>#\[\]<:.-]", r"\\\g<0>", message.text).replace("@", "@\u200b")


def buttons(message: Message) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for button in message.buttons:
        view.add_item(discord.ui.Button(label=button.label, custom_id=button.command))
    view.stop()  # Presses go to `on_interaction`, even after a restart, so keep nothing in memory.
    return view


class TabletopBot(discord.Client):
    def __init__(self, host: Host) -> None:
        intents = discord.Intents(guilds=True, dm_messages=True)
        super().__init__(intents=intents, allowed_mentions=discord.AllowedMentions.none())
        host.command = "/tabletop"
        #: Each channel's latest interaction, which can be answered even where we may not post.
        self.latest: dict[str | None, discord.Interaction] = {}
        self.courier = Courier(host, self.deliver)
        self.tree = discord.app_commands.CommandTree(self)

        @self.tree.command(description="Play a tabletop game. Try: help")
        async def tabletop(interaction: discord.Interaction, text: str) -> None:
            await self.answer(interaction, text)

    async def setup_hook(self) -> None:
        await self.tree.sync()
        self.ticking = asyncio.create_task(self.courier.run())

    async def close(self) -> None:
        await self.courier.close()
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component and interaction.data:
            await self.answer(interaction, str(interaction.data.get("custom_id")))

    async def on_message(self, typed: discord.Message) -> None:
        if typed.guild is None and not typed.author.bot:
            for reply in await self.handle(None, typed.author, typed.content, typed.id):
                await typed.channel.send(plain(reply), view=buttons(reply))

    async def answer(self, interaction: discord.Interaction, text: str) -> None:
        room = str(interaction.channel_id) if interaction.guild_id else None
        admin = interaction.permissions.manage_messages
        self.latest[room] = interaction
        # Discord allows three seconds for an answer, so that does not wait for the database.
        replies, _ = await asyncio.gather(
            self.handle(room, interaction.user, text, interaction.id, admin=admin),
            interaction.response.defer(ephemeral=True),
        )
        for reply in replies:
            await interaction.followup.send(plain(reply), view=buttons(reply), ephemeral=True)
        if not replies and interaction.type is discord.InteractionType.application_command:
            await interaction.delete_original_response()

    async def handle(
        self, room: str | None, who: discord.abc.User, text: str, key: int, admin: bool = False
    ) -> list[Message]:
        user, name = str(who.id), who.display_name
        try:
            return await self.courier.handle(room, user, name, text, str(key), admin=admin)
        except TabletopError as error:
            logging.warning("%s", error)
            return [Message(id=None, room=room, user=user, text=TRY_AGAIN, reply=True)]

    async def deliver(self, message: Message, ref: str | None) -> str | None:
        try:
            return await self.send(message, ref)
        except discord.HTTPException as error:
            if error.status not in (400, 403, 404):
                raise  # It may work later.
            if not message.user:
                await self.say_we_may_not_post(message.room)
            return None

    async def send(self, message: Message, ref: str | None) -> str | None:
        """discord.py waits out rate limits by itself."""
        if message.user:
            channel_id = (await self.create_dm(discord.Object(message.user))).id
        else:
            channel_id = int(message.room or 0)
        channel = self.get_partial_messageable(channel_id)
        text, view = plain(message), buttons(message)
        if ref:
            with suppress(discord.NotFound):  # It has been deleted.
                await self.edit(channel.get_partial_message(int(ref)), text, view)
                return ref
        if message.fleeting:
            return None
        # With a nonce, Discord makes no second copy of a message that is sent again.
        return str((await channel.send(text, view=view, nonce=message.nonce)).id)

    async def edit(self, old: discord.PartialMessage, text: str, view: discord.ui.View) -> None:
        try:
            await old.edit(content=text, view=view)
        except discord.HTTPException as error:
            if error.code != ARCHIVED:
                raise
            await old.channel.send("The game goes on.")  # A new message opens the thread again.
            await old.edit(content=text, view=view)

    async def say_we_may_not_post(self, room: str | None) -> None:
        if not (interaction := self.latest.pop(room, None)):
            return
        # An interaction takes an answer once it has been acknowledged, and for 15 minutes.
        with suppress(discord.HTTPException, TimeoutError):
            async with asyncio.timeout(3):
                while not interaction.response.is_done():
                    await asyncio.sleep(0.05)
            await interaction.followup.send(MAY_NOT_POST, ephemeral=True)


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))  # Close cleanly.
    host = Host(os.environ.get("TABLETOP_DATABASE", "sqlite:///games.db"))
    TabletopBot(host).run(os.environ["DISCORD_TOKEN"], root_logger=True)
