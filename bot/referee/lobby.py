"""A session before it starts."""

from collections.abc import Collection

from bot.model import colours
from bot.model.actors import User
from bot.model.seats import SeatRecord
from bot.model.session import Session
from bot.referee import access, consent, endings, lobby_options, news
from bot.referee.change import Change
from bot.referee.lobby_options import LobbyOptions
from bot.referee.pilots import play_on
from bot.referee.recording import record
from bot.referee.time import clocks
from games.ace import ACE
from games.autoplay import pilot_names
from games.contract import TIME_LIMIT
from games.language import lazy, tr
from games.model import Refusal, Seat, Setup
from games.orders import CAPTAIN, Plan, describe_starting_orders
from games.reading import parse_name
from games.table import Table

MOST_INVITED = 25
_RANKS = {CAPTAIN: "Captain", ACE: "Ace"}
_CALL_SIGNS = ("Alfa", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf", "Hotel")


def join(change: Change, actor: User, *, matched: bool = False) -> None:
    """Take a seat, or agree to terms that have changed since taking it."""
    session = change.session
    access.require_lobby(session)
    if (seat := session.seat_of(actor.discord_id)) is not None:
        if seat not in consent.unconfirmed(session):
            raise Refusal(tr("You already have a seat in this game."))
        change.draft.update_status()
    else:
        if session.config.invite_only and actor.discord_id not in session.invited:
            raise Refusal(tr("This game is by invitation. Ask its host to `/game invite` you."))
        require_not_barred(change, actor)
        _seat(change, SeatRecord.of(actor))
        session.seats[-1].matched = matched or not session.hosted
    consent.accept_as(change, actor)


def require_not_barred(change: Change, actor: User) -> None:
    if change.session.mark(actor.discord_id) in change.progress.barred:
        raise Refusal(tr("You were removed from this game. You can join again if its host invites you."))


def add_pilot(change: Change, actor: User, pilot: str = CAPTAIN) -> None:
    access.require_host(change.session, actor)
    pilot = parse_name(pilot, {name: [name] for name in pilot_names(change.game)}, tr("a pilot in this game"))
    consent.accept_as(change, actor)
    seat_pilot(change, pilot)


def seat_pilot(change: Change, pilot: str = CAPTAIN) -> None:
    taken = {seat.name.rpartition(" ")[2] for seat in change.session.seats if seat.pilot}
    sign = next((sign for sign in _CALL_SIGNS if sign not in taken), "")
    _seat(change, SeatRecord(name=f"{_RANKS.get(pilot, 'Cadet')} {sign}", pilot=pilot))


def leave(change: Change, actor: User) -> None:
    if change.session.status in ("playing", "paused"):
        raise Refusal(tr("This game has started. `/game resign` hands your seat to the captain."))
    _unseat(change, access.seat_of(change.session, actor))


def remove(change: Change, actor: User, seat: Seat) -> None:
    access.require_host(change.session, actor)
    removed = change.session.seats[seat].discord_id
    change.session.invited = [guest for guest in change.session.invited if guest != removed]
    if removed is not None and removed != actor.discord_id:
        change.progress.barred.append(change.session.mark(removed))
        text = lazy("You were removed from this game. You can join again if its host invites you.")
        news.tell_unseated(change, removed, text)
        if not access.hosts(change.session, actor):
            change.log_intervention("remove", actor, seat)
    _unseat(change, seat)


def invite(change: Change, actor: User, guest: User) -> None:
    """Invite a guest to the lobby or, once the game is running, to stand by as a substitute."""
    session = change.session
    access.refuse_in_tournament(session, tr("A tournament game takes no substitutes."))
    barred = session.mark(guest.discord_id)
    if session.status == "lobby" and (session.config.invite_only or barred in change.progress.barred):
        access.require_host(change.session, actor)
    elif session.status != "lobby" or not access.hosts(session, actor):
        access.seat_of(change.session, actor)
    if session.seat_of(guest.discord_id) is not None:
        raise Refusal(tr("They already have a seat in this game."))
    if guest.discord_id in session.invited:
        raise Refusal(tr("They have already been invited."))
    if len(session.invited) >= MOST_INVITED:
        raise Refusal(tr("A game can have {most} invitations at most.", most=MOST_INVITED))
    session.invited.append(guest.discord_id)
    session.guest_names[guest.discord_id] = guest.name
    change.progress.barred = [other for other in change.progress.barred if other != barred]
    change.draft.update_status()


def choose(change: Change, actor: User, text: str) -> None:
    """Make the game's set-up choice for one's own seat."""
    access.require_lobby(change.session)
    seats, choice = change.session.seats, change.game.seat_choice
    own = seats[access.seat_of(change.session, actor)]
    if choice is None:
        raise Refusal(tr("{game} has nothing to choose before it starts.", game=change.game.title))
    spellings = {value: [label, value] for value, (label, _) in choice.options.items()}
    value = parse_name(text, spellings, tr("a choice of “{label}”", label=choice.label))
    if any(seat.choice == value for seat in seats if seat is not own):
        raise Refusal(tr("Another player has already chosen {choice}.", choice=choice.options[value][0]))
    own.choice = value
    change.draft.update_status()


def choose_colour(change: Change, actor: User, colour: str | None) -> None:
    """Choose the colour of one's own token; None takes whichever is left."""
    session = change.session
    access.require_open(session)
    if session.status != "lobby":
        raise Refusal(tr("This game has started, so its colours are settled."))
    if (seat := session.seat_of(actor.discord_id)) is None:
        raise Refusal(tr("Press **Join** first, and then choose your colour."))
    if colour is not None and colour not in colours.COLOURS:
        raise Refusal(tr("That is not one of the token colours. Pick one from the lobby's menu."))
    if colour is not None and colours.claims(session).get(colour, seat) != seat:
        raise Refusal(tr("Another player has already chosen that colour."))
    session.seats[seat].colour = session.seats[seat].preferences.colour = colour
    change.draft.update_status()


def leave_plan(change: Change, actor: User, plan: Plan) -> None:
    """Leave a plan for the opening, to be played once the game starts."""
    access.require_lobby(change.session)
    change.orders(access.seat_of(change.session, actor)).leave(plan)


def check_start(change: Change, actor: User) -> None:
    access.require_host(change.session, actor)
    least = max(2, change.game.players[0])
    if len(change.session.seats) < least:
        raise Refusal(
            tr(
                "{game} needs {least} players here. Wait for someone to join, or press **Add computer**.",
                game=change.game.title,
                least=least,
            )
        )
    if not news.everyone(change):
        raise Refusal(tr("A game needs at least one person. Wait for someone to join, or press **Join**."))
    if set(consent.unconfirmed(change.session)) - {change.session.seat_of(actor.discord_id)}:
        raise Refusal(
            tr(
                "The terms have changed since some players joined, and the lobby marks who they "
                "are. They must press **Join** again, or you can change the terms back or remove "
                "them."
            )
        )


def start(change: Change, actor: User, thread_id: int | None = None) -> None:
    check_start(change, actor)
    if (seat := change.session.seat_of(actor.discord_id)) is not None:
        change.session.seats[seat].seen_at = change.now
    change.session.channel_id = thread_id or change.session.channel_id
    deal(change)
    change.draft.update_status()


def deal(change: Change) -> None:
    """Set the table for the seats as they are, and play up to the first person's decision."""
    session, config = change.session, change.session.config
    table, opening = Table.start(change.game, setup_of(session), change.secrets.seed)
    for seated, colour in zip(session.seats, colours.by_seat(session), strict=True):
        seated.colour = colour
    session.rules_version, config.casual = change.game.version, session.casual
    session.status, session.started_at = "playing", change.now
    change.progress.starts_at = change.progress.organiser = None
    if TIME_LIMIT in config.options:
        change.progress.time_at = change.now + config.options[TIME_LIMIT]
    for seated in session.seats:
        seated.terms, seated.asked_again, seated.away_announced = None, False, None
        seated.reliability, seated.untried = None, seated.playing
    if config.allowance < clocks.SHORT:
        clocks.await_users(session, change.now, here=clocks.just_seen(session, change.now))
    for topic in ("terms", "full", "expiry", "away", "host"):
        news.withdraw(change, topic)
    change.use(table)
    _give_starting_orders(change)
    record(change, opening)
    play_on(change)


def _give_starting_orders(change: Change) -> None:
    described = describe_starting_orders(change.game.kinds)
    if not described or change.session.config.pace != "async":
        return
    for seat, seated in enumerate(change.session.seats):
        if seated.playing:
            change.orders(seat).start_with(change.game.kinds)
    change.draft.note(lazy("-# 📋 {orders}", orders=described), buttons=["starting_orders=off"])


def setup_of(session: Session) -> Setup:
    return session.game.setup(
        len(session.seats),
        session.config.length,
        options=session.config.options,
        house_rules=session.config.house_rules,
        choices=tuple(seat.choice for seat in session.seats),
        mode=session.mode,
    )


def repeat(change: Change, host: User, last: Session) -> None:
    """Make a new lobby a rematch. The other users are invited, since nobody is seated without asking."""
    change.session.config = config = last.config
    # Its house rules made it casual, and go on doing so for as long as the lobby keeps them.
    if change.game.house_rules.name_of(config.house_rules) is None:
        config.casual = False
    lobby_options.configure(change, host, LobbyOptions(thread=config.thread))
    for seat in last.seats:
        if seat.pilot:
            add_pilot(change, host, seat.pilot)
        elif seat.discord_id and seat.discord_id != host.discord_id and seat.left in (None, "resigned"):
            invite(change, host, User(seat.discord_id, seat.name))


def cancel(change: Change, actor: User) -> None:
    access.require_host(change.session, actor)
    consent.accept_as(change, actor)
    if not access.hosts(change.session, actor):
        change.log_intervention("cancel", actor)
    endings.finish(change, "cancelled")


def drop_departed(change: Change, departed: Collection[int]) -> None:
    """Unseat users who have left the server or are banned. The longest-seated user succeeds a host."""
    for discord_id in departed:
        if change.session.status == "lobby" and (seat := change.session.seat_of(discord_id)) is not None:
            _unseat(change, seat)
        if change.session.status == "lobby" and change.progress.organiser == change.session.mark(discord_id):
            change.progress.organiser = None
            _carry_on_without(change, host_left=True)


def _seat(change: Change, seated: SeatRecord) -> None:
    most = change.session.capacity
    if len(change.session.seats) >= most:
        raise Refusal(tr("This game is full: it seats {most} at most.", most=most))
    change.session.seats.append(seated)
    change.draft.update_status()


def _unseat(change: Change, seat: Seat) -> None:
    _carry_on_without(change, host_left=change.session.seats.pop(seat).host)


def _carry_on_without(change: Change, *, host_left: bool) -> None:
    """Close a lobby that nobody is left in, or else see that it keeps a host."""
    users = [seated for seated in change.session.seats if seated.playing]
    if not users and change.progress.organiser is None:
        endings.finish(change, "cancelled")
        return
    if host_left:
        users[0].host = True
        heir = change.session.seats.index(users[0])
        news.tell(
            change, [heir], "host", lazy("The host has gone, so the longest-seated player is now the host.")
        )
    change.draft.update_status()
