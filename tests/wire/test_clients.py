"""What Discord's own apps do with mentions and menus."""

from fake_discord.player_group import PlayerGroup
from fake_discord.users import User


async def test_a_player_is_mentioned_when_pinged_and_named_when_not(running_bot, group):
    await running_bot.turn(group)
    await running_bot.delivered(group)
    mover = await running_bot.mover(group)
    assert f"<@{mover.id}>, your turn" in group.post.content
    assert group.post.pings == [mover.id]

    await mover.ask(group.channel, "game board")
    assert f"**{mover.name}**, your turn" in group.post.content
    assert not group.post.pings


async def test_a_lobby_names_its_guests_and_an_invitation_names_its_sender(server, running_bot):
    group = PlayerGroup.gather(server)
    await group.open("aeropoly")
    guest = User(server, group.home.guild, "*Flo*")
    invitation = await group.users[0].slash(group.home, "game invite", player=guest).answer()
    assert invitation.content.startswith(f"<@{guest.id}>, **Ada** invites you")
    await server.until(lambda: "Invited: \\*Flo\\*" in group.lobby.content)


async def test_a_menu_line_that_was_refused_can_be_picked_again(server, running_bot):
    group = PlayerGroup.gather(server)
    await group.open("aeropoly")
    await running_bot.delivered(group)
    outsider, before = User(server, group.home.guild, "Flo"), group.lobby.content
    menu = next(control for control in group.lobby.controls if "options" in control)
    for archived in (False, False, True):
        # A message that cannot be updated is still answered.
        group.home.archived = archived
        refusal = await outsider.use(group.lobby, menu, menu["options"][0]).answer()
        assert refusal.private
    assert group.lobby.content == before
