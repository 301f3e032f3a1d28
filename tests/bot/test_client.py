from bot.client import create_bot
from bot.settings import Settings


async def test_no_cog_is_still_at_work_when_the_database_closes(tmp_path, monkeypatch):
    async with create_bot(Settings(db=tmp_path / "holdshort.db")) as bot:
        await bot.service.open()
        await bot.load_extension("cogs.extension")
        close, listening = bot.service.close, []

        async def watched():
            listening.append(list(bot.cogs))
            await close()

        monkeypatch.setattr(bot.service, "close", watched)
    assert listening == [[]]
