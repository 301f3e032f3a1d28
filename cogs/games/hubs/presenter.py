"""The private message in which a deal is played: one tap for each card."""

from collections.abc import Mapping

from bot.service.app import Service
from cogs.games.hubs import formatting, results, rulebook
from cogs.games.hubs.advisor import HubsAdvisor
from cogs.games.hubs.lesson import LESSON, TIPS
from cogs.messages import layout
from cogs.messages.presenter import Presenter
from cogs.ui import text
from cogs.ui.controls import BACK, Button, Control, Message, Page
from cogs.ui.errors import Retired
from cogs.ui.seat_view import SeatView
from games.house_rules import Changes
from games.hubs import rules, scoring
from games.hubs.actions import AddSpoke, AskHint, ChooseHub, Discard, GiveUp, Play
from games.hubs.cards import CARDS, Code, doubles
from games.hubs.state import Deal, HubsState
from games.language import lazy, tr, trc, trn
from games.model import Decision

_HELP, _GIVE_UP = "help", "give_up"
_AFTER_GIVING_UP = {
    "solo": lazy("It will be recorded as unfinished."),
    "daily": lazy("It has no score, it ends your streak, and there is no second try today."),
    "table": lazy("You will have no score, and rank last."),
}


class HubsPresenter(Presenter[HubsState]):
    credit = rulebook.CREDIT
    advisor = HubsAdvisor()
    lesson = LESSON
    tips = TIPS

    def rule_pages(self, house_rules: Changes) -> Mapping[str, str]:
        return rulebook.pages()

    def decide(self, seat_view: SeatView[HubsState], decision: Decision) -> Message:
        deal = seat_view.state.deal(seat_view.seat)
        advised, advice = formatting.hint(deal) if deal.hint_showing else (None, "")
        controls: list[Control] = []
        if deal.choosing_hubs:
            controls += [_hub_button(deal, card, advised) for card in deal.hand]
        else:
            # The order of play makes no difference, so a third card can wait for a row.
            cards = sorted(deal.hand, key=lambda card: advised is not None and card != advised.card)[:2]
            controls += [button for card in cards for button in _card_buttons(deal, card, advised)]
        controls = layout.suggesting(controls, advised or _plain_play(deal))
        controls.append(Button(tr("Rules"), Page(_HELP), emoji="📖", new_row=True))
        if seat_view.state.mode == "solo":
            controls.append(Button(tr("Hint"), AskHint(), emoji="💡", disabled=deal.hint_showing))
        controls.append(Button(tr("Give up"), Page(_GIVE_UP), emoji="🏳️"))
        lines = [*_prompt(deal), advice, "-# " + tr("A hinted deal sets no record.") if advice else ""]
        if clock := seat_view.session.clock_for(decision.id):
            lines.append("-# " + tr("The match closes {when}.", when=text.timestamp(clock.deadline)))
        return Message(text.lines(*lines), controls, seat_view.board())

    def rest(self, seat_view: SeatView[HubsState]) -> Message:
        return results.panel(seat_view)

    async def result_note(self, service: Service, seat_view: SeatView[HubsState]) -> str:
        return await results.result_note(service, seat_view)

    def page(self, seat_view: SeatView[HubsState], name: str) -> Message:
        if name == _HELP:
            return Message(rulebook.IN_BRIEF, [BACK], seat_view.board())
        if name != _GIVE_UP:
            raise Retired
        if not seat_view.on_turn:
            return self.rest(seat_view)
        buttons: list[Control] = [
            Button(tr("Keep playing"), Page(), "primary"),
            Button(tr("Give up"), GiveUp(), "danger"),
        ]
        return Message(
            tr("**Give up this deal?**") + f" {_AFTER_GIVING_UP[seat_view.state.mode]}",
            buttons,
            seat_view.board(),
        )


def _prompt(deal: Deal) -> list[str]:
    if not deal.hubs:
        return [
            tr("**Choose two of these five airports as your hubs.** Then score all that the deal allows."),
            tr("Each gate at a hub takes one more card, and cards of the hub's own region score double."),
        ]
    if deal.choosing_hubs:
        return [tr("**Now choose your second hub.**")]
    # Translators: points.
    score = tr("**{score}** so far", score=scoring.running_score(deal))
    if len(deal.hand) > 1:
        return [
            f"{score}. " + tr("**Add each card to a hub, or discard it.**"),
            *map(formatting.card_line, deal.hand),
            "-# "
            + tr(
                "Your score includes 1 for each card that you need not draw. So a discard costs "
                "{discard_cost}: a penalty, and an extra draw.",
                discard_cost=scoring.DISCARD_COST,
            ),
        ]
    gates = (
        tr("last gate")
        if deal.open_gates == 1
        else trn("{count} gate open", "{count} gates open", deal.open_gates)
    )
    return [formatting.card_line(deal.hand[0]), f"{score} · {gates}"]


def _plain_play(deal: Deal) -> Play:
    """Return the play for the blue button, from what the labels show: the captain's would be a free hint."""
    if deal.choosing_hubs:
        return ChooseHub(card=max(deal.hand, key=lambda card: (CARDS[card].gates, CARDS[card].revenue)))
    plays = [play for play in rules.plays(deal) if play.card == deal.hand[0]]
    best = max(plays, key=lambda play: scoring.gain(deal, play))
    wastes_a_gate = scoring.gain(deal, best) <= 1 and scoring.spare_cards(deal)
    return Discard(card=best.card) if wastes_a_gate else best


def _hub_button(deal: Deal, card: Code, advised: Play | None) -> Button:
    play = ChooseHub(card=card)
    label = f"{card} · {formatting.gates(card)} · {formatting.gain(deal, play)}"
    return Button(label, play, "secondary", "💡" if play == advised else formatting.emoji(card))


def _card_buttons(deal: Deal, card: Code, advised: Play | None) -> list[Button]:
    """A full hub keeps its place in the row, so that the buttons never move under a quick thumb."""
    several = len(deal.hand) > 1
    buttons: list[Button] = []
    for hub in deal.hubs:
        play = AddSpoke(card=card, hub=hub.card)
        label = f"{card}→{hub.card}" if several else hub.card
        buttons.append(
            Button(
                f"{label} {formatting.gain(deal, play)}"
                if hub.open_gates
                # Translators: the hub has no free gate.
                else tr("{hub} full", hub=hub.card),
                play,
                "success" if hub.open_gates and doubles(card, hub.card) else "secondary",
                "💡" if play == advised else None if several else formatting.emoji(hub.card),
                disabled=not hub.open_gates,
                new_row=not buttons,
            )
        )
    discard = Discard(card=card)
    verb = trc("button: throw a card away", "Discard")
    label = f"{card if several else verb} {formatting.gain(deal, discard)}"
    return [*buttons, Button(label, discard, emoji="💡" if discard == advised else "🗑️")]
