"""Every installed game on Discord: `/tabletop new black-cat`.

pip install '.[hosting]' discord.py
DISCORD_TOKEN=... python examples/discord_bot.py
"""

import asyncio
import os
import re
from contextlib import suppress

import discord

from tabletop_rules.hosting import Courier, Host, Message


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
        self.courier = Courier(host, self.deliver)
        self.tree = discord.app_commands.CommandTree(self)

        @self.tree.command(description="Play a tabletop game. Try: help")
        async def tabletop(interaction: discord.Interaction, text: str) -> None:
            await self.answer(interaction, text)

    async def setup_hook(self) -> None:
        await self.tree.sync()
        self.ticking = asyncio.create_task(self.courier.run())

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component and interaction.data:
            await self.answer(interaction, str(interaction.data.get("custom_id")))

    async def on_message(self, typed: discord.Message) -> None:
        if typed.guild is None and not typed.author.bot:
            user, name = str(typed.author.id), typed.author.display_name
            for reply in await self.courier.handle(None, user, name, typed.content, str(typed.id)):
                await typed.channel.send(plain(reply), view=buttons(reply))

    async def answer(self, interaction: discord.Interaction, text: str) -> None:
        room = str(interaction.channel_id) if interaction.guild_id else None
        user, name = str(interaction.user.id), interaction.user.display_name
        # Discord allows three seconds for an answer, so that does not wait for the database.
        replies, _ = await asyncio.gather(
            self.courier.handle(room, user, name, text, str(interaction.id)),
            interaction.response.defer(ephemeral=True),
        )
        for reply in replies:
            await interaction.followup.send(plain(reply), view=buttons(reply), ephemeral=True)
        if not replies and interaction.type is discord.InteractionType.application_command:
            await interaction.delete_original_response()

    async def deliver(self, message: Message, ref: str | None) -> str | None:
        """discord.py waits out rate limits by itself."""
        try:
            if message.user:
                channel_id = (await self.create_dm(discord.Object(message.user))).id
            else:
                channel_id = int(message.room or 0)
            channel = self.get_partial_messageable(channel_id)
            if ref:
                with suppress(discord.NotFound):  # If it was deleted, send a new one.
                    old = channel.get_partial_message(int(ref))
                    await old.edit(content=plain(message), view=buttons(message))
                    return ref
            return str((await channel.send(plain(message), view=buttons(message))).id)
        except (discord.Forbidden, discord.NotFound):
            return None


if __name__ == "__main__":
    host = Host(os.environ.get("TABLETOP_DATABASE", "sqlite:///games.db"))
    TabletopBot(host).run(os.environ["DISCORD_TOKEN"], root_logger=True)
