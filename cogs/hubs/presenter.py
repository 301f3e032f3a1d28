"""The private message in which a deal is played: one tap for each card."""

from bot.service.core import Service
from cogs import text
from cogs.controls import BACK, Button, Control, Page, Panel
from cogs.hubs import results, rulebook, wording
from cogs.presenter import Cockpit, Presenter, Retired
from games.hubs import scoring
from games.hubs.actions import AddSpoke, AskHint, ChooseHub, Discard, GiveUp, Play
from games.hubs.cards import CARDS, Code, doubles
from games.hubs.state import Deal, HubsState
from games.model import Decision

_HELP, _GIVE_UP = "help", "give_up"
_AFTER_GIVING_UP = {
    "solo": "It will be recorded as unfinished.",
    "daily": "It has no score, it ends your streak, and there is no second try today.",
    "table": "You will have no score, and rank last.",
}


class HubsPresenter(Presenter[HubsState]):
    rules = rulebook.PAGES
    credit = rulebook.CREDIT
    encore = (results.COACH,)

    def decide(self, cockpit: Cockpit[HubsState], decision: Decision) -> Panel:
        deal = cockpit.view.deal(cockpit.seat)
        advised, advice = wording.hint(deal) if deal.hint_showing else (None, "")
        controls: list[Control] = []
        if deal.choosing_hubs:
            controls += [_hub_button(deal, card, advised) for card in deal.hand]
        else:
            controls += [button for card in deal.hand for button in _card_buttons(deal, card, advised)]
        controls.append(Button("How to play", Page(_HELP), emoji="📖", new_row=True))
        if cockpit.view.mode == "solo":
            controls.append(Button("Hint", AskHint(), emoji="💡", disabled=deal.hint_showing))
        controls.append(Button("Give up", Page(_GIVE_UP), emoji="🏳️"))
        lines = [*_prompt(deal), advice, "-# A hinted deal sets no record." if advice else ""]
        if wait := cockpit.session.wait_for(decision.id):
            lines.append(f"-# The match closes {text.timestamp(wait.deadline)}.")
        return Panel(text.lines(*lines), controls, cockpit.board())

    def rest(self, cockpit: Cockpit[HubsState]) -> Panel:
        return results.panel(cockpit)

    async def afterword(self, service: Service, cockpit: Cockpit[HubsState]) -> str:
        return await results.afterword(service, cockpit)

    def page(self, cockpit: Cockpit[HubsState], name: str) -> Panel:
        if name == _HELP:
            return Panel(rulebook.IN_BRIEF, [BACK], cockpit.board())
        if name != _GIVE_UP:
            raise Retired
        if not cockpit.on_turn:
            return self.rest(cockpit)
        buttons: list[Control] = [
            Button("Keep playing", Page(), "primary"),
            Button("Give up", GiveUp(), "danger"),
        ]
        return Panel(
            f"**Give up this deal?** {_AFTER_GIVING_UP[cockpit.view.mode]}", buttons, cockpit.board()
        )


def _prompt(deal: Deal) -> list[str]:
    if not deal.hubs:
        return [
            f"**Choose two of these five airports as your hubs.** {scoring.WINNING_SCORE} points wins.",
            "Each gate at a hub takes one more card, and cards of the hub's own region score double.",
        ]
    if deal.choosing_hubs:
        return ["**Now choose your second hub.**"]
    score = f"**{scoring.running_score(deal)}** so far"
    if len(deal.hand) > 1:
        return [
            f"{score}. **Add each card to a hub, or discard it**, in any order.",
            *map(wording.card_line, deal.hand),
            f"-# Your score includes 1 for each card that you need not draw. So a discard costs"
            f" {scoring.DISCARD_COST}: a penalty, and an extra draw.",
        ]
    gates = "last gate" if deal.open_gates == 1 else f"{deal.open_gates} gates open"
    return [wording.card_line(deal.hand[0]), f"{score} · {gates}"]


def _hub_button(deal: Deal, card: Code, advised: Play | None) -> Button:
    play = ChooseHub(card=card)
    label = f"{card} · {CARDS[card].gates} gates · {wording.gain(deal, play)}"
    return Button(label, play, "primary", "💡" if play == advised else wording.emoji(card))


def _card_buttons(deal: Deal, card: Code, advised: Play | None) -> list[Button]:
    """A full hub keeps its place in the row, so that the buttons never move under a quick thumb."""
    several = len(deal.hand) > 1
    buttons: list[Button] = []
    for hub in deal.hubs:
        play = AddSpoke(card=card, hub=hub.card)
        label = f"{card}→{hub.card}" if several else hub.card
        buttons.append(
            Button(
                f"{label} {wording.gain(deal, play)}" if hub.open_gates else f"{hub.card} full",
                play,
                "secondary" if not hub.open_gates else "success" if doubles(card, hub.card) else "primary",
                "💡" if play == advised else None if several else wording.emoji(hub.card),
                disabled=not hub.open_gates,
                new_row=not buttons,
            )
        )
    discard = Discard(card=card)
    label = f"{card if several else 'Discard'} {wording.gain(deal, discard)}"
    return [*buttons, Button(label, discard, emoji="💡" if discard == advised else "🗑️")]
