"""Discord's limit covers every request but the answers to interactions."""

from unittest.mock import AsyncMock

from fake_discord.objects import BOT_ID


async def test_starting_and_moving_a_game_and_looking_things_up_all_wait_for_the_pacer(server, running_bot):
    client, wait = running_bot.client, AsyncMock()
    client.pacer.wait = wait
    server.calls.clear()

    group = await running_bot.start_game()
    ada, ben = group.users
    den = server.thread(group.home, members=[ada.id, ben.id, BOT_ID])
    assert "goes on here" in await ada.ask(den, "game move")
    await client.look_up(group.home.guild.id, ben.id)
    await client.look_up_threads([1])
    await running_bot.delivered(group)
    await client.get_cog("DeliveryWorker").drain()

    def counted():
        return [call.path for call in server.calls if call.counted]

    await server.until(lambda: len(counted()) >= wait.await_count)
    assert len(counted()) == wait.await_count
    assert any(path.endswith("/threads") for path in counted())
