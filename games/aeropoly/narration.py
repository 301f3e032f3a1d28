"""Tells what happened: a line for each turn that went somewhere, and one for each run that did not."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from games.aeropoly import events as ev
from games.aeropoly.box import AIRCRAFT, BOARD, CARDS, FINISH, Aircraft
from games.aeropoly.excuses import BRIEFLY, HEADINGS, HOLDING, IN_FULL
from games.aeropoly.market import MARKET
from games.aeropoly.state import AeropolyState
from games.aeropoly.turns import ENTRY_THROW
from games.aeropoly.wording import format_gains, hand, place, turns, why_back, why_not_any
from games.formatting import capitalised, format_money, listed, plural
from games.model import CashChanged, Event, Names, Seat, ThrewForStart
from games.offers import OfferClosed, OfferMade
from games.story import Line, split_turns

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
        lines = [Line(f"⏳ {HEADINGS[luck % len(HEADINGS)].format(turns=plural(len(passages), 'turn'))}")]
        by_excuse: dict[str, list[Seat]] = {}
        for seat, events in by_seat.items():
            by_excuse.setdefault(_excuses(events), []).append(seat)
        for reasons, seats in by_excuse.items():
            excuse = f" {listed(self.names[seat] for seat in seats)} {reasons}."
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
                return f"🎲 {name} rolled highest and starts."
            case ev.Boarded():
                return f"{name} flies {AIRCRAFT[first.aircraft].called_in_full}."
            case ev.Eaten():
                return f"🍽️ {name} was eaten by {self.names[first.by]} at {place(first.space)}."
            case ev.RoundsRanOut():
                return f"🏁 Round {first.round} is the limit, so the plane that has flown furthest wins."
            case ev.Won(how="lap"):
                return f"🏁 {name} brings {self.aircraft(first.seat).called} home and wins!"
            case ev.Won():
                return f"🏁 {name} has the last plane flying, and wins!"
        sentences = [s for at, event in enumerate(passage) for s in self.sentences(event, passage[at + 1 :])]
        if not sentences:
            return ""
        # Each sentence leaves its subject out, so the first takes the name and the rest run on from it.
        return " ".join([_sign(passage), name, sentences[0], *map(capitalised, sentences[1:])])

    def sentences(self, event: Event, later: Passage) -> list[str]:
        aircraft = self.aircraft(event.seat)
        match event:
            case ev.Threw():
                return _throw(event, aircraft, later)
            case ev.Flew():
                return self.flight(event, aircraft)
            case ev.DrewChance():
                card = CARDS[event.card]
                nothing = card.effect in ("proceed", "divert") or (card.turns and not card.delay(aircraft))
                if nothing or not (later or _gains((card.id,))):
                    return [f"drew *{card.title}*{': no harm done' if nothing else ''}."]
                return _gains((card.id,)) or _arrests((card.id,))
            case ev.Delayed():
                excuses = [f"{IN_FULL[card].format(plane=aircraft.called)}." for card in event.cards]
                return [*excuses, *([f"will sit out {turns(event.owed)}."] if event.owed else [])]
            case ev.WentBack():
                cause = "gave way to Air Force One" if CARDS[event.card].turns else "was rerouted by ATC"
                if event.start == event.end:
                    return [f"{cause}, without having left Go."]
                why = why_back(aircraft, event.card, event.start, event.end)
                return [f"{cause}: back {event.start - event.end} to **{place(event.end)}**.", *why]
            case ev.PlayedWild():
                return [f"played a wild card against *{CARDS[event.against].title}*."]
            case ev.Spared():
                return [f"declined to eat at {place(event.space)}."]
            case ev.GaveUpCards():
                return [f"handed the FAA {hand(event.cards)}."]
            case CashChanged():
                return [_PAYMENTS[event.reason].format(sum=format_money(abs(event.amount)))]
            case ev.Jailed():
                return [_JAILINGS[event.why]]
            case ev.Freed():
                return [_RELEASES[event.how].format(fine=format_money(self.view.rules.jail_fine))]
        return [_PLAIN[event.type]]

    def flight(self, event: ev.Flew, aircraft: Aircraft) -> list[str]:
        where = f"to **{place(event.end)}**"
        if event.passed:
            story = [f"flew {event.die} and on {where}: {why_not_any(aircraft, event.passed)}."]
        else:
            story = [f"flew {event.die} {where}."]
        if event.ate:
            victims = listed(self.names[seat] for seat in event.ate)
            fate = "back to Go" if self.view.quick else "back to hold short"
            story.append(f"ate {victims} ({fate}), for an extra turn!")
        return story


def _throw(event: ev.Threw, aircraft: Aircraft, later: Passage) -> list[str]:
    dice = " and ".join(map(str, event.dice))
    if event.why == "entry":
        entered = event.dice == (ENTRY_THROW,)
        return [
            "rolled a 1 and taxis onto Go!" if entered else f"rolled a {dice}: {HOLDING[event.dice[0] - 2]}."
        ]
    if event.why == "doubles":
        return [f"doubles, so rolled again: {dice}."]
    if event.why != "turn":
        return [f"rolled {dice}."]
    gains = _gains(event.cards)
    if later and isinstance(later[0], ev.Jailed):
        kept = tuple(card for card in event.cards if CARDS[card].effect != "extra_turn")
        return [*_gains(kept), *_arrests(event.cards)]
    if later and isinstance(later[0], ev.Delayed | ev.WentBack):
        return gains
    notes = [
        _SHRUGS[CARDS[card].effect]
        for card in event.cards
        if CARDS[card].effect in _SHRUGS
        and not CARDS[card].delay(aircraft)
        and (CARDS[card].effect != "divert" or len(set(event.dice)) == 2)
    ]
    trouble = [f"*{CARDS[card].title}*" for card in event.cards if CARDS[card].delay(aircraft)]
    drew = f", and drew {listed(trouble)}" if trouble and not later else ""
    return [f"rolled {dice}{drew}.", *gains, *notes]


def _gains(cards: tuple[str, ...]) -> list[str]:
    effects = [CARDS[card].effect for card in cards]
    if effects == ["wild", "wild"]:
        return ["picked up two wild cards."]
    return [_GAINS[effect] for effect in effects if effect in _GAINS]


def _arrests(cards: tuple[str, ...]) -> list[str]:
    return [f"{IN_FULL[card]}." for card in cards if CARDS[card].effect == "jail"][:1]


def _excuses(events: list[Event]) -> str:
    """Tell all of one player's idle turns as one clause."""
    reasons: Counter[str] = Counter()
    gains: Counter[str] = Counter()
    for event in events:
        match event:
            case ev.Threw(why="entry"):
                reasons["rolled no 1"] = 1
            case ev.Threw():
                gains.update(CARDS[card].effect for card in event.cards)
            case ev.Delayed():
                reasons.update(BRIEFLY[card] for card in event.cards)
            case ev.WentBack():
                reasons[BRIEFLY[event.card]] += 1
    told = [
        reason + (f" (×{count})" if count > 1 else "") for reason, count in reasons.most_common(MOST_EXCUSES)
    ]
    if len(reasons) > MOST_EXCUSES:
        told.append("worse")
    won = format_gains(gains)
    return listed(told or ["sat it out"]) + (f", but gained {won}" if won else "")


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


_GAINS = {
    "wild": "picked up a wild card.",
    "jail_card": "flew a rescue dog for Pilots N Paws: a Get out of Jail card.",
    "extra_turn": "volunteered for Angel Flight: an extra turn.",
}
_SHRUGS = {
    "instruments": "went through the murk on instruments.",
    "cloud_tops": "climbed over the cloud tops.",
    "air_force_one": "was warned of Air Force One, and waved.",
    "divert": "found the airport closed, so the lower die it is.",
}
_PAYMENTS = {
    "corner": "collected {sum} at the corner.",
    "fee": "paid {sum}.",
    "servicing": "paid {sum} for servicing.",
    "bought_roll": "bought a roll for {sum}.",
}
_JAILINGS = {
    "card": "off to **jail**.",
    "space": "off to **jail**.",
    "debt": "could not pay in full: **jail**, and next time the FAA takes the plane.",
}
_RELEASES = {
    "card": "showed a Get out of Jail card.",
    "fine": "paid the {fine} fine.",
    "doubles": "broke out of jail!",
    "served": "no doubles, but the time is served: Just Visiting.",
}
_PLAIN = {
    "sat_out": "sits this turn out.",
    "saved_turn": "played a wild card against a missed turn.",
    "held": "chose to hold.",
    "forfeited": "had no money for servicing, and forfeits a turn.",
    "seized": "could not pay. **The FAA seizes the plane.**",
}
