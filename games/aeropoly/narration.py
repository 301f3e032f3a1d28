"""Tells what happened: a line for each turn that went somewhere, and one for each run that did not."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from games.aeropoly import events as ev
from games.aeropoly.box import AIRCRAFT, BOARD, CARDS, FINISH, Aircraft, Card
from games.aeropoly.excuses import BRIEFLY, HOLDING, headings, in_full
from games.aeropoly.market import MARKET
from games.aeropoly.state import AeropolyState
from games.aeropoly.turns import ENTRY_THROW
from games.aeropoly.wording import format_gains, hand, place, turns, why_back, why_not_any
from games.formatting import format_money, listed
from games.language import tr, trc
from games.model import CashChanged, Event, Names, Seat, ThrewForStart
from games.offers import OfferClosed, OfferMade
from games.story import Line, follow_on, split_turns

MOST_EXCUSES = 3
"""For one player in one run of idle turns."""
LONGEST_LINE = 600

Passage = list[Event]
"""One seat's events from one turn, or as much of it as is being told."""


def narrate(events: Sequence[Event], view: AeropolyState, names: Names) -> list[Line]:
    narrator, lines = _Narrator(view, names), []
    for idle, group in groupby(split_turns(_worth_telling(events), _ends_passage), key=_idle):
        passages = list(group)
        if idle and len(passages) > 2:
            lines += narrator.idle_run(passages)
        else:
            lines += [Line(text, _named(p)) for p in passages if (text := narrator.passage(p))]
    return lines


def _worth_telling(events: Sequence[Event]) -> list[Event]:
    told: list[Event] = []
    for event in events:
        match told[-1] if told else None, event:
            case _, CashChanged(reason="trade" | "fine"):
                continue
            # The finish pays like any corner, but the win is the news.
            case ev.Flew(end=end), CashChanged() if end == FINISH:
                continue
            # The eater's line has named the victim; alone, as in the victim's recap, it needs its own.
            case Event(seat=seat), ev.Eaten(by=eater) if seat == eater:
                continue
        told.append(event)
    return told


def _named(passage: Passage) -> Sequence[Seat]:
    """Return the seats that this passage's line names."""
    first = passage[0]
    if isinstance(first, OfferMade | OfferClosed):
        return first.offer.parties
    if isinstance(first, ev.Eaten):
        return [first.seat, first.by]
    return [first.seat, *(seat for event in passage if isinstance(event, ev.Flew) for seat in event.ate)]


def _ends_passage(passage: Passage, event: Event) -> bool:
    previous = passage[-1]
    alone = (ev.Boarded, ev.SatOut, ev.Eaten, ev.Won, ev.RoundsRanOut, ThrewForStart, OfferMade, OfferClosed)
    if event.seat != previous.seat or isinstance(event, alone) or isinstance(previous, alone):
        return True
    if isinstance(event, ev.Freed):
        return event.how in ("card", "fine")
    if isinstance(event, ev.Threw):
        bailed_out = isinstance(previous, ev.Freed) and previous.how in ("card", "fine")
        return event.why in ("entry", "turn", "jail") and not bailed_out
    return False


def _idle(passage: Passage) -> bool:
    """Return whether the turn changed nothing that a player would need to know."""
    match passage:
        case [ev.SatOut()]:
            return True
        case [ev.Threw(why="entry", dice=dice)]:
            return dice != (ENTRY_THROW,)
        case [ev.Threw(), ev.Delayed()]:
            return True
        case [ev.Threw(), ev.WentBack(start=start, end=end), *rest]:
            return start == end and all(isinstance(event, ev.Delayed) for event in rest)
    return False


class _Narrator:
    def __init__(self, view: AeropolyState, names: Names) -> None:
        self.view, self.names = view, names

    def aircraft(self, seat: Seat) -> Aircraft:
        return self.view.aircraft(seat)

    def idle_run(self, passages: list[Passage]) -> list[Line]:
        by_seat: dict[Seat, list[Event]] = {}
        for passage in passages:
            by_seat.setdefault(passage[0].seat, []).extend(passage)
        luck = sum(sum(p[0].dice) for p in passages if isinstance(p[0], ev.Threw))
        titles = headings(len(passages))
        lines = [Line(f"⏳ {titles[luck % len(titles)]}")]
        by_excuse: dict[str, list[Seat]] = {}
        for seat, events in by_seat.items():
            by_excuse.setdefault(_excuses(events), []).append(seat)
        for reasons, seats in by_excuse.items():
            players = listed(self.names[seat] for seat in seats)
            # Translators: the excuses follow one name or several, so a colon and nouns may suit you best.
            excuse = " " + tr("{players} {excuses}.", players=players, excuses=reasons)
            line = lines.pop() if len(lines[-1].text) + len(excuse) <= LONGEST_LINE else Line("⏳")
            lines.append(Line(line.text + excuse, [*line.seats, *seats]))
        return lines

    def passage(self, passage: Passage) -> str:
        first = passage[0]
        name = self.names[first.seat]
        match first:
            case OfferMade() | OfferClosed():
                return f"🤝 {MARKET.narrate(first, self.names)}"
            case ThrewForStart():
                return tr("🎲 {player} rolled highest and starts.", player=name)
            case ev.Boarded():
                return tr(
                    "{player} flies {aircraft}.",
                    player=name,
                    aircraft=AIRCRAFT[first.aircraft].called_in_full,
                )
            case ev.Eaten():
                return tr(
                    "🍽️ {player} was eaten by {eater} at {place}.",
                    player=name,
                    eater=self.names[first.by],
                    place=place(first.space),
                )
            case ev.RoundsRanOut():
                return tr(
                    "🏁 Round {round} is the limit, so the plane that has flown furthest wins.",
                    round=first.round,
                )
            case ev.Won(how="lap"):
                return tr(
                    "🏁 {player} brings {aircraft} home first!",
                    player=name,
                    aircraft=self.aircraft(first.seat).called,
                )
            case ev.Won():
                return tr("🏁 {player} has the last plane flying!", player=name)
        sentences = [s for at, event in enumerate(passage) for s in self.sentences(event, passage[at + 1 :])]
        if not sentences:
            return ""
        if name not in sentences[0]:
            sentences.insert(0, f"{name}:")
        return " ".join([_sign(passage), sentences[0], *(follow_on(s, name) for s in sentences[1:])])

    def sentences(self, event: Event, later: Passage) -> list[str]:
        aircraft, name = self.aircraft(event.seat), self.names[event.seat]
        match event:
            case ev.Threw():
                return _throw(event, name, aircraft, later)
            case ev.Flew():
                return self.flight(event, name, aircraft)
            case ev.DrewChance():
                return _chance(CARDS[event.card], name, aircraft, later)
            case ev.Delayed():
                excuses = [in_full(card, name, aircraft.called) for card in event.cards]
                return [
                    *excuses,
                    *(
                        [tr("{player} will sit out {turns}.", player=name, turns=turns(event.owed))]
                        if event.owed
                        else []
                    ),
                ]
            case ev.WentBack():
                return _went_back(event, name, aircraft)
            case ev.PlayedWild():
                return [
                    tr(
                        "{player} played a wild card against *{title}*.",
                        player=name,
                        title=CARDS[event.against].title,
                    )
                ]
            case ev.Spared():
                return [tr("{player} declined to eat at {place}.", player=name, place=place(event.space))]
            case ev.GaveUpCards():
                return [tr("{player} handed the FAA {hand}.", player=name, hand=hand(event.cards))]
            case CashChanged():
                return [_payment(event.reason, name, format_money(abs(event.amount)))]
            case ev.Jailed(why="debt"):
                return [
                    tr(
                        "{player} could not pay in full: **jail**, and next time the FAA takes the plane.",
                        player=name,
                    )
                ]
            case ev.Jailed():
                return [tr("Off to **jail**.")]
            case ev.Freed():
                return [_release(event.how, name, format_money(self.view.rules.jail_fine))]
        return [_plain(event.type, name)]

    def flight(self, event: ev.Flew, name: str, aircraft: Aircraft) -> list[str]:
        if event.passed:
            reason = why_not_any(aircraft, event.passed)
            story = [
                tr(
                    "{player} flew {die} and on to **{place}**: {reason}.",
                    player=name,
                    die=event.die,
                    place=place(event.end),
                    reason=reason,
                )
            ]
        else:
            story = [
                tr("{player} flew {die} to **{place}**.", player=name, die=event.die, place=place(event.end))
            ]
        if event.ate:
            victims = listed(self.names[seat] for seat in event.ate)
            story.append(
                tr("{player} ate {victims} (back to Go), for an extra turn!", player=name, victims=victims)
                if self.view.quick
                else tr(
                    "{player} ate {victims} (back to hold short), for an extra turn!",
                    player=name,
                    victims=victims,
                )
            )
        return story


def _chance(card: Card, name: str, aircraft: Aircraft, later: Passage) -> list[str]:
    if card.effect in ("proceed", "divert") or (card.turns and not card.delay(aircraft)):
        return [tr("{player} drew *{title}*: no harm done.", player=name, title=card.title)]
    gains = _gains((card.id,), name)
    if not (later or gains):
        return [tr("{player} drew *{title}*.", player=name, title=card.title)]
    return gains or _arrests((card.id,), name)


def _went_back(event: ev.WentBack, name: str, aircraft: Aircraft) -> list[str]:
    gave_way, spaces = CARDS[event.card].turns, event.start - event.end
    if not spaces:
        return [
            tr("{player} gave way to Air Force One, without having left Go.", player=name)
            if gave_way
            else tr("{player} was rerouted by ATC, without having left Go.", player=name)
        ]
    said = (
        tr(
            "{player} gave way to Air Force One: back {spaces} to **{place}**.",
            player=name,
            spaces=spaces,
            place=place(event.end),
        )
        if gave_way
        else tr(
            "{player} was rerouted by ATC: back {spaces} to **{place}**.",
            player=name,
            spaces=spaces,
            place=place(event.end),
        )
    )
    return [said, *why_back(aircraft, event.card, event.start, event.end)]


def _throw(event: ev.Threw, name: str, aircraft: Aircraft, later: Passage) -> list[str]:
    dice = listed(map(str, event.dice))
    if event.why == "entry":
        if event.dice == (ENTRY_THROW,):
            return [tr("{player} rolled a 1 and taxis onto Go!", player=name)]
        return [
            tr(
                "{player} rolled a {dice}: {holding}.",
                player=name,
                dice=dice,
                holding=HOLDING[event.dice[0] - 2],
            )
        ]
    if event.why == "doubles":
        return [tr("Doubles, so rolled again: {dice}.", dice=dice)]
    if event.why != "turn":
        return [tr("{player} rolled {dice}.", player=name, dice=dice)]
    gains = _gains(event.cards, name)
    if later and isinstance(later[0], ev.Jailed):
        kept = tuple(card for card in event.cards if CARDS[card].effect != "extra_turn")
        return [*_gains(kept, name), *_arrests(event.cards, name)]
    if later and isinstance(later[0], ev.Delayed | ev.WentBack):
        return gains
    shrugs = {
        "instruments": tr("{player} went through the murk on instruments.", player=name),
        "cloud_tops": tr("{player} climbed over the cloud tops.", player=name),
        "air_force_one": tr("{player} was warned of Air Force One, and waved.", player=name),
        "divert": tr("{player} found the airport closed, so the lower die it is.", player=name),
    }
    notes = [
        shrugs[CARDS[card].effect]
        for card in event.cards
        if CARDS[card].effect in shrugs
        and not CARDS[card].delay(aircraft)
        and (CARDS[card].effect != "divert" or len(set(event.dice)) == 2)
    ]
    cards = listed(f"*{CARDS[card].title}*" for card in event.cards if CARDS[card].delay(aircraft))
    rolled = (
        tr("{player} rolled {dice}, and drew {cards}.", player=name, dice=dice, cards=cards)
        if cards and not later
        else tr("{player} rolled {dice}.", player=name, dice=dice)
    )
    return [rolled, *gains, *notes]


def _gains(cards: tuple[str, ...], name: str) -> list[str]:
    effects = [CARDS[card].effect for card in cards]
    if effects == ["wild", "wild"]:
        return [tr("{player} picked up two wild cards.", player=name)]
    gains = {
        "wild": tr("{player} picked up a wild card.", player=name),
        "jail_card": tr("{player} flew a rescue dog for Pilots N Paws: a Get out of Jail card.", player=name),
        "extra_turn": tr("{player} volunteered for Angel Flight: an extra turn.", player=name),
    }
    return [gains[effect] for effect in effects if effect in gains]


def _arrests(cards: tuple[str, ...], name: str) -> list[str]:
    return [in_full(card, name, "") for card in cards if CARDS[card].effect == "jail"][:1]


def _excuses(events: list[Event]) -> str:
    """Tell all of one player's idle turns as one clause."""
    reasons: Counter[str] = Counter()
    gains: Counter[str] = Counter()
    for event in events:
        match event:
            case ev.Threw(why="entry"):
                reasons[trc("an excuse, in a list after one or more names", "rolled no 1")] = 1
            case ev.Threw():
                gains.update(CARDS[card].effect for card in event.cards)
            case ev.Delayed():
                reasons.update(BRIEFLY[card] for card in event.cards)
            case ev.WentBack():
                reasons[BRIEFLY[event.card]] += 1
    told = [
        f"{reason} (×{count})" if count > 1 else reason for reason, count in reasons.most_common(MOST_EXCUSES)
    ]
    if len(reasons) > MOST_EXCUSES:
        told.append(trc("an excuse, in a list after one or more names", "worse"))
    excuses, cards = (
        listed(told or [trc("an excuse, in a list after one or more names", "sat it out")]),
        format_gains(gains),
    )
    return tr("{excuses}, but gained {cards}", excuses=excuses, cards=cards) if cards else excuses


def _sign(passage: Passage) -> str:
    if any(isinstance(event, ev.Jailed | ev.Seized) for event in passage):
        return "🚨"
    flights = [event for event in passage if isinstance(event, ev.Flew)]
    if any(flight.ate for flight in flights):
        return "🍽️"
    if flights:
        return "💸" if any(BOARD[flight.end].kind == "fee" for flight in flights) else "✈️"
    if any(isinstance(event, ev.WentBack) for event in passage):
        return "↩️"
    return "⏳" if _idle(passage) or isinstance(passage[-1], ev.Delayed) else "🎲"


def _payment(reason: str, name: str, amount: str) -> str:
    return {
        "corner": tr("{player} collected {amount} at the corner.", player=name, amount=amount),
        "fee": tr("{player} paid {amount}.", player=name, amount=amount),
        "servicing": tr("{player} paid {amount} for servicing.", player=name, amount=amount),
        "bought_roll": tr("{player} bought a roll for {amount}.", player=name, amount=amount),
    }[reason]


def _release(how: str, name: str, fine: str) -> str:
    return {
        "card": tr("{player} showed a Get out of Jail card.", player=name),
        "fine": tr("{player} paid the {fine} fine.", player=name, fine=fine),
        "doubles": tr("{player} broke out of jail!", player=name),
        "served": tr("No doubles, but the time is served: Just Visiting."),
    }[how]


def _plain(event_type: str, name: str) -> str:
    return {
        "sat_out": tr("{player} sits this turn out.", player=name),
        "saved_turn": tr("{player} played a wild card against a missed turn.", player=name),
        "held": tr("{player} chose to hold.", player=name),
        "forfeited": tr("{player} had no money for servicing, and forfeits a turn.", player=name),
        "seized": tr("{player} could not pay. **The FAA seizes the plane.**", player=name),
    }[event_type]
