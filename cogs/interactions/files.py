"""Hands a user a file, in private."""

import asyncio
import gzip
import io

import discord

from cogs.interactions.replies import Interaction
from games.language import tr
from games.model import Refusal


async def send_file(
    interaction: Interaction, message: str, filename: str, data: bytes, alt: str | None = None
) -> None:
    """Send a file for an acknowledged interaction, gzipped if it is over the upload limit."""
    if len(data) > interaction.filesize_limit:
        data, filename = await asyncio.to_thread(gzip.compress, data), f"{filename}.gz"
        message = f"{message} " + tr("Unzip it first.")
    if len(data) > interaction.filesize_limit:
        raise Refusal(tr("The file is larger than Discord lets me send here."))
    file = discord.File(io.BytesIO(data), filename, description=alt)
    if interaction.message is None:
        await interaction.edit_original_response(content=str(message), attachments=[file])
    else:
        await interaction.followup.send(message, file=file, ephemeral=True)
