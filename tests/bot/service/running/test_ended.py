"""The "session ended" event."""

import pytest

from bot.model.actors import User
from bot.referee import endings, lobby, votes
from bot.service.running.ended import SessionEnded
from bot.store.queries import ratings
from tests.bot.driver import A, B, Driver


def subscribe(driver, subscriber):
    service = driver.service
    ended = SessionEnded(service.db, [subscriber])
    service.timers.handlers["ended"] = ended.publish
    return ended


async def end_by(driver, ending):
    await (driver.open() if ending in ("cancelled", "expired") else driver.start(2))
    if ending == "cancelled":
        await driver.do(lobby.cancel, A)
    elif ending == "agreed":
        await driver.do(votes.end, A)
        await driver.do(votes.end, B)
    elif ending == "moderated":
        await driver.do(votes.end, User(9, "Moderator", moderator=True))
    elif ending == "claimed":
        await driver.resign(A)
        await driver.do(endings.claim, B)


@pytest.mark.parametrize("ending", ["cancelled", "expired", "agreed", "moderated", "claimed", "silence"])
async def test_every_ending_is_published_once(driver, ending):
    heard = []

    async def note(db, session):
        heard.append((session.id, session.ending))

    ended = subscribe(driver, note)
    await end_by(driver, ending)
    await driver.until(24 * 30)
    await ended.publish(driver.id)
    assert heard == [(driver.id, ending)]


async def test_a_subscriber_that_fails_leaves_the_event_to_be_published_again(driver):
    async def fail(db, session):
        raise RuntimeError

    await end_by(driver, "claimed")
    with pytest.raises(RuntimeError):
        await subscribe(driver, fail).publish(driver.id)
    await driver.service.ended.publish(driver.id)
    assert len(await ratings.changes_in(driver.service.db.reader, driver.id)) == 2


async def test_a_session_that_ended_just_before_a_crash_is_rated_after_it(driver):
    await end_by(driver, "claimed")
    assert await ratings.changes_in(driver.service.db.reader, driver.id) == []
    await driver.service.close()
    again = Driver(driver.service.db.path)
    await again.service.open()
    await again.until(13)
    assert len(await ratings.changes_in(again.service.db.reader, driver.id)) == 2
    await again.service.close()
