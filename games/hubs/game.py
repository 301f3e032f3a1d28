"""Hubs and Spokes as the game contract sees it."""

from collections.abc import Sequence
from types import MappingProxyType

from games.contract import Game, Statistic, random_pilot, stored_types
from games.hubs import actions, coach, narration, rules
from games.hubs import events as ev
from games.hubs.actions import CARD, HUB, AskHint, GiveUp, Play, TakeAdvice
from games.hubs.captain import captain
from games.hubs.evaluation import EVALUATION
from games.hubs.scoring import band, running_score
from games.hubs.state import Deal, HubsState, Progress, progress
from games.language import lazy, lazyc, tr, trn
from games.model import (
    NOBODY,
    Action,
    Ask,
    Decision,
    Event,
    IllegalAction,
    Names,
    Seat,
    Setup,
    Standing,
    Turn,
    cached_ask,
    ranks,
)
from games.orders import Kind
from games.story import Line


class HubsAndSpokes(Game[HubsState]):
    id = "hubs"
    title = "Hubs and Spokes"
    tagline = lazy("Pick two hubs and fill their gates, one card at a time. Two minutes.")
    version = 1
    players = range(1, 9)
    lengths = MappingProxyType({"standard": lazy("One deal: about a dozen cards each")})
    simultaneous = True
    undoable = False
    statistics = (
        Statistic("score", lazy("Best score"), "most"),
        Statistic("hub", lazy("Richest hub"), "most"),
    )

    state_type = HubsState
    actions = stored_types(actions, Action)
    events = stored_types(ev, Event)
    kinds = (
        Kind(HUB, lazy("Hubs"), lazyc("follows a name and a comma, or a colon", "your turn to choose a hub")),
        Kind(
            CARD,
            lazy("Cards"),
            lazyc("follows a name and a comma, or a colon", "your turn to place or discard a card"),
        ),
    )
    pilots = MappingProxyType({"random": random_pilot, "captain": captain})
    evaluation = EVALUATION
    hint_taken = TakeAdvice()

    def start(self, setup: Setup, turn: Turn) -> HubsState:
        draw = rules.shuffled(turn.chance)
        deals = [rules.new_deal(draw) for _ in range(setup.players)]
        turn.emit(ev.Began(seat=NOBODY, players=setup.players))
        for seat, deal in enumerate(deals):
            turn.emit(ev.Drew(seat=seat, cards=tuple(deal.hand)))
        return HubsState(mode=setup.mode, deals=[*deals])

    def asks(self, state: HubsState) -> Sequence[Ask]:
        return [
            cached_ask(seat, HUB if deal.choosing_hubs else CARD)
            for seat, deal in enumerate(state.deals)
            if isinstance(deal, Deal) and deal.status == "playing"
        ]

    def choices(self, view: HubsState, decision: Decision) -> Sequence[Action]:
        return rules.plays(view.deal(decision.seat))

    def review(self, view: HubsState, seat: Seat, seed: bytes) -> coach.Review:
        return coach.review(view.deal(seat), rules.order_of(seed))

    def best_score(self, seed: bytes) -> int:
        return coach.hindsight(rules.order_of(seed)).score

    def anytime(self, view: HubsState, seat: Seat) -> Sequence[Action]:
        may_ask = view.mode == "solo" and not view.deal(seat).hint_showing
        return (AskHint(), GiveUp()) if may_ask else (GiveUp(),)

    def apply(self, state: HubsState, seat: Seat, action: Action, turn: Turn) -> None:
        deal = state.deal(seat)
        if isinstance(action, Play):
            turn.events += rules.play_card(deal, seat, action, rules.shuffled(turn.chance))
            state.turn += 1
        elif isinstance(action, GiveUp):
            deal.status, deal.hint_showing = "gave_up", False
            turn.emit(ev.GaveUp(seat=seat))
        elif isinstance(action, TakeAdvice):
            deal.hinted = True
            turn.emit(ev.Hinted(seat=seat))
        elif state.mode != "solo":
            raise IllegalAction(
                tr("Hints are for practice deals only. The coach will review this one at the end.")
            )
        else:
            deal.hinted = deal.hint_showing = True
            turn.emit(ev.Hinted(seat=seat))
        if deal.status != "playing":
            state.over = all(other.status != "playing" for other in state.deals)

    def view(self, state: HubsState, seat: Seat | None) -> HubsState:
        # Others have yet to play a daily deal when its player has finished, so it is never made public.
        if (state.over and state.mode != "daily") or (seat is not None and len(state.deals) == 1):
            return state
        deals = [deal if other == seat else progress(deal) for other, deal in enumerate(state.deals)]
        return HubsState(turn=state.turn, over=state.over, mode=state.mode, deals=deals)

    def lapse(self, view: HubsState, decision: Decision) -> Action:
        return GiveUp()

    def in_play(self, view: HubsState, seat: Seat) -> bool:
        return view.deals[seat].status == "playing"

    def standings(self, view: HubsState) -> Sequence[Standing]:
        scores = [_score(deal) for deal in view.deals]
        order = ranks(
            [
                (deal.status != "gave_up", score is not None, score or 0)
                for deal, score in zip(view.deals, scores, strict=True)
            ]
        )
        return [
            Standing(rank=rank, score=score, text=_text(deal, score), stats=_stats(deal, score))
            for deal, score, rank in zip(view.deals, scores, order, strict=True)
        ]

    def story(self, events: Sequence[Event], view: HubsState, names: Names) -> list[Line]:
        return narration.narrate(events, names)


def _score(deal: Deal | Progress) -> int | None:
    return None if isinstance(deal, Progress) or deal.status == "gave_up" else running_score(deal)


def _text(deal: Deal | Progress, score: int | None) -> str:
    if deal.status == "gave_up":
        return tr("no score")
    if score is None:
        return (
            tr("finished")
            if deal.status == "finished"
            else trn("{count} card played", "{count} cards played", progress(deal).cards_played)
        )
    return (
        trn("{count} point, {band}", "{count} points, {band}", score, band=band(score).name)
        if deal.status == "finished"
        else tr("{score} so far", score=score)
    )


def _stats(deal: Deal | Progress, score: int | None) -> dict[str, int]:
    if isinstance(deal, Progress) or score is None or deal.status != "finished" or deal.hinted:
        return {}
    return {"score": score, "hub": max(hub.points for hub in deal.hubs)}


HUBS_AND_SPOKES = HubsAndSpokes()
