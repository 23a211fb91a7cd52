"""A trade (B5): an offer, an answer and the last word. Any cards held may change hands, and any number."""

from collections import Counter
from collections.abc import Callable, Iterable

from ..._text.phrases import listed
from .choices import Answer, Decision, Steps, Terms, Topic
from .kit import Card, Kind
from .table import Rider

_NO_TRADE = Answer("No trade", declines=True)
# It stands last, since a saved game has its answers by number.
_BARGAIN = Answer("Bargain with other cards, or several", bargains=True)


def trade(rider: Rider, other: Rider, tell: Callable[[str], None]) -> Steps[bool]:
    """Returns whether they agreed."""
    if not rider.cards() and not other.cards():
        return False
    offer = yield from _offer(rider, other)
    if offer.declines:
        return False
    answer = last_word = yield from _answer(other, rider, offer.terms)
    terms = Terms(gives=answer.terms.gets, gets=answer.terms.gives)
    if not answer.declines:
        question = f"{other.name} would give you {_named(terms.gets)} for {_named(terms.gives)}."
        choices = [Answer("Agree", terms=terms), Answer("Call it off", declines=True)]
        last_word = yield Decision(rider, Topic.CLOSE_TRADE, question, choices)
    if last_word.declines:
        tell(f"{rider.name} and {other.name} do not agree on a trade.")
        return False
    for giver, taker, cards in ((rider, other, terms.gives), (other, rider, terms.gets)):
        for card in cards:
            giver.place_of(card).remove(card)
            taker.place_of(card).append(card)
            tell(f"{giver.name} hands {taker.name} {'a Resource' if card.kind is Kind.RESOURCE else card}.")
    return True


def _offer(rider: Rider, other: Rider) -> Steps[Answer]:
    choices = [_NO_TRADE]
    choices += [
        Answer(f"Offer {card}", card, terms=Terms((card,))) for card in dict.fromkeys(rider.resources)
    ]
    if other.resources:
        choices.append(Answer("Ask for a Resource, offering none", terms=Terms(asks_for_resource=True)))
    offer = yield Decision(rider, Topic.OFFER, f"Trade with {other.name}?", [*choices, _BARGAIN])
    return (yield from _bargain(rider, other, Terms(), may_ask_unseen=True)) if offer.bargains else offer


def _answer(rider: Rider, other: Rider, offer: Terms) -> Steps[Answer]:
    """The rider may add a Resource to what was asked for, and must if one was."""
    choices = [Answer("Refuse", declines=True)]
    stakes = [(*offer.gets, card) for card in dict.fromkeys(rider.resources)]
    for gives in stakes if offer.asks_for_resource else [*stakes, offer.gets]:
        label = f"Give {_named(gives)}" if gives else "Take it, giving nothing"
        choices.append(Answer(label, terms=Terms(gives, offer.gives)))
    said = [f"offers {_named(offer.gives)}"] if offer.gives else []
    if offer.gets or offer.asks_for_resource:
        said.append(f"asks for {_wanted(offer)}")
    question = f"{other.name} {', and '.join(said)}."
    answer = yield Decision(rider, Topic.ANSWER_OFFER, question, [*choices, _BARGAIN])
    if answer.bargains:
        return (yield from _bargain(rider, other, Terms(gets=offer.gives), may_ask_unseen=False))
    return answer


def _bargain(rider: Rider, other: Rider, terms: Terms, may_ask_unseen: bool) -> Steps[Answer]:
    """Add to the terms a card at a time. Resources are secret, so nobody asks for one by name."""
    while True:
        proposal = Answer("Propose this", terms=terms)
        choices = [_NO_TRADE, proposal] if any(terms) else [_NO_TRADE]
        for card in _others(rider.cards(), terms.gives):
            choices.append(Answer(f"Give {card}", terms=terms._replace(gives=(*terms.gives, card))))
        for card in _others(other.kept + other.cringe, terms.gets):
            choices.append(Answer(f"Ask for {card}", terms=terms._replace(gets=(*terms.gets, card))))
        if may_ask_unseen and other.resources and not terms.asks_for_resource:
            choices.append(Answer("Ask for a Resource", terms=terms._replace(asks_for_resource=True)))
        question = f"So far you give {other.name} {_named(terms.gives)}, and get {_wanted(terms)}."
        choice = yield Decision(rider, Topic.BARGAIN, question, choices)
        if choice in (_NO_TRADE, proposal):
            return choice
        terms = choice.terms


def _others(held: list[Card], staked: tuple[Card, ...]) -> Iterable[Card]:
    """One of each card held of which a copy is not yet at stake."""
    return Counter(held) - Counter(staked)


def _named(cards: Iterable[object]) -> str:
    return listed([str(card) for card in cards]) or "nothing"


def _wanted(terms: Terms) -> str:
    return _named([*terms.gets, *["a Resource"] * terms.asks_for_resource])
