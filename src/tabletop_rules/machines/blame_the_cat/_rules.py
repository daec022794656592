"""The rules of Blame the Cat!: the text, and then the table, the events and each kind of turn.

A ruling settles a point on which the published rules are unclear. Cards sort by suit, and then by
rank.

`_reports.py` has the form of what each seat is told, and `_words.py` adds the meow of BTC-16. A
winner's payoff is the engine's usual 1.
"""

from collections.abc import Callable, Iterable
from itertools import combinations
from typing import Annotated, TypeVar

from attrs import frozen

from ... import core
from ...core import N_, Chart, Fixed, Hidden, Pile, Private, Public, Row, SeatNumber, SeenBy, State
from ...core import Where, chance, evolve, guard, nobody, on, one_of
from ...pieces import Card, Suit

RULEBOOK = {
    "BTC-1": (
        "Four seats play with a standard deck. The aces are kept apart and there are no jokers, "
        "which leaves 48 cards."
    ),
    "BTC-2": (
        "Six random cards from the clubs, diamonds and spades are set aside unseen. Ruling: six "
        "in all. With six of each, a human culprit has five cards left and a conviction takes "
        "six, so the group could never solve three deals in five."
    ),
    "BTC-3": (
        "One random card of the other 42 is hidden until the end. The owner of its suit is the "
        "culprit."
    ),
    "BTC-4": (
        "Each seat gets a random ace, and owns that suit. Hearts is the Cat; the others are "
        "humans. Ruling: roles are public."
    ),
    "BTC-5": (
        "Each human is dealt two cards and the Cat four. Hands are secret, and their sizes "
        "public. The other 31 cards are the pile."
    ),
    "BTC-6": (
        "Seats take turns in ascending order, round and round, one action a turn. Rulings: seat 0 "
        "starts; the turn passes on after every action, even one that ends the game."
    ),
    "BTC-7": (
        "A human may draw the top card of the pile. The Cat never draws. Ruling: an empty pile is "
        "not refilled."
    ),
    "BTC-8": (
        "A human may trade with another human: they take a card from that hand blind, and hand "
        "over a card of their choice from the hand they had before. Rulings: a trade goes both "
        "ways; the card to hand over is chosen before the blind pick; both hands must hold a "
        "card; it cannot be refused."
    ),
    "BTC-9": "The Cat may take a card, blind, from a human who has one.",
    "BTC-10": "The Cat may give a human a card of its choice.",
    "BTC-11": (
        "A human may accuse by playing two cards of one suit from hand; the Cat needs three. The "
        "suit's owner gets a blame token. Rulings: played cards lie face up and are out of the "
        "game; accusing oneself is legal."
    ),
    "BTC-12": "Ruling: a seat passes when it has no other action, and only then.",
    "BTC-13": (
        "A card that changes hands is seen by those two seats alone. Ruling: a blind pick is an "
        "even chance among the cards of that hand."
    ),
    "BTC-14": (
        "The first seat with three tokens is guilty. The game ends and the hidden card is shown."
    ),
    "BTC-15": (
        "If the guilty seat is the culprit, all four win (solved). Otherwise the other three win: "
        "cat-got-away if the Cat did it, cat-framed if the Cat is guilty of a human's deed, "
        "human-framed if one human is guilty of another's. The Cat takes the honours when it got "
        "away, and the three humans when they framed it. Rulings: the guilty seat wins too when "
        "the case is solved; each winner's payoff is 1, and every other seat's 0, whatever the "
        "honours."
    ),
    "BTC-16": (
        "The Cat meows with each play. Ruling: the narration does it, and nothing is enforced."
    ),
}


# The table.

SEATS = 4  # BTC-1
EVERYONE = tuple(range(SEATS))
ACES = tuple(card for card in Card if card.rank == "A")
DECK = Pile(Card) - ACES
CATS_SUIT = Suit.HEARTS  # BTC-4


def sees_offer(state: "State[Table]", seat: int | None) -> bool:
    """BTC-13: until it changes hands, only its holder knows the card that is offered."""
    return seat == state.table.turn


def sees_hidden(state: "State[Table]", seat: int | None) -> bool:
    """BTC-14."""
    return state.phase == "over"


@frozen
class Pick:
    """A take or trade that awaits its blind pick.

    `card` is what a trade offers. It is `None` for a take, and in any other seat's view.
    """

    target: int
    trade: bool = False
    card: Annotated[Card | None, SeenBy(sees_offer)] = None


@frozen
class Table(core.Table):
    """Where every card is. A pile has no order, so it holds no future."""

    pile: Hidden[Pile[Card]] = DECK
    aside: Hidden[Pile[Card]] = Pile()
    #: The one card that names the culprit (BTC-3).
    hidden: Annotated[Pile[Card], SeenBy(sees_hidden)] = Pile()
    roles: Public[tuple[Suit, ...]] = ()
    hands: Private[Pile[Card]] = (Pile(),) * SEATS
    played: Public[Pile[Card]] = Pile()
    blame: Public[tuple[int, ...]] = (0,) * SEATS
    turn: Public[int] = 0
    pick: Public[Pick | None] = None

    def is_cat(self, seat: int) -> bool:
        """Whether that seat owns hearts (BTC-4)."""
        return self.roles[seat] is CATS_SUIT

    def other_humans(self, seat: int) -> tuple[int, ...]:
        """The humans' seats, but for that one."""
        humans = [*EVERYONE]
        del humans[self.roles.index(CATS_SUIT)]
        if seat in humans:
            humans.remove(seat)
        return tuple(humans)


# The numbers, and the rule that a variant may wrap.


def next_seat(rules: "Rules", table: Table) -> Table:
    """BTC-6."""
    return evolve(table, turn=(table.turn + 1) % SEATS)


@frozen
class Rules(core.Rules):
    """The numbers of Blame the Cat! `end_turn` gives the table once a turn is complete."""

    set_aside: Fixed[int] = 6  # BTC-2
    human_hand: Fixed[int] = 2  # BTC-5
    cat_hand: Fixed[int] = 4
    human_evidence: Fixed[int] = 2  # BTC-11
    cat_evidence: Fixed[int] = 3
    guilty_at: Fixed[int] = 3  # BTC-14
    end_turn: Callable[["Rules", Table], Table] = next_seat

    def evidence(self, table: Table, seat: int) -> int:
        """The cards that this seat needs for an accusation (BTC-11)."""
        return self.cat_evidence if table.is_cat(seat) else self.human_evidence

    def to_be_dealt(self, table: Table) -> int | None:
        """The first seat whose opening hand is not full (BTC-5)."""
        for seat, hand in enumerate(table.hands):
            if len(hand) < (self.cat_hand if table.is_cat(seat) else self.human_hand):
                return seat
        return None


# The events.


@frozen
class Event(core.Event):
    """Any event of Blame the Cat! A variant's events derive from it too."""


@frozen
class SetAside(Event):
    """Chance sets a card aside, unseen."""

    card: Card


@frozen
class Hide(Event):
    """Chance hides the card that names the culprit."""

    card: Card


@frozen
class Cast(Event):
    """Chance gives the next seat an ace."""

    card: Card


@frozen
class Deal(Event):
    """Chance deals a card to the first hand that is not full."""

    card: Card


@frozen
class Draw(Event):
    """A human draws. `TopCard` follows."""


@frozen
class Trade(Event):
    """A human offers another a card, for one picked blind. `BlindPick` follows."""

    target: SeatNumber
    card: Card


@frozen
class Take(Event):
    """The Cat takes a card from a human. `BlindPick` follows."""

    target: SeatNumber


@frozen
class Give(Event):
    """The Cat gives a human a card."""

    target: SeatNumber
    card: Card


@frozen
class Accuse(Event):
    """A seat plays cards of one suit against its owner. They are kept in card order."""

    cards: tuple[Card, ...]

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        object.__setattr__(self, "cards", Pile(self.cards).pieces)


@frozen
class Pass(Event):
    """A seat has nothing else to play."""


@frozen
class TopCard(Event):
    """Chance says which card was drawn."""

    card: Card


@frozen
class BlindPick(Event):
    """Chance says which card came out of the target's hand."""

    card: Card


# BTC-2 to BTC-5: the deal.

NOT_IN_PILE = N_("That card is not in the pile.")


@guard("BTC-2", "Hearts are never set aside.")
def not_a_heart(rules: Rules, table: Table, seat: int, event: SetAside) -> bool:
    return event.card.suit is not CATS_SUIT


def all_set_aside(rules: Rules, table: Table) -> bool:
    return len(table.aside) == rules.set_aside


@one_of("BTC-4", "Each seat gets an ace that no other has.", "card")
def is_free_ace(rules: Rules, table: Table, seat: int) -> list[Card]:
    """The aces that are left."""
    return [ace for ace in ACES if ace.suit not in table.roles]


def cast(rules: Rules, table: Table, seat: int, event: Cast) -> Table:
    return evolve(table, roles=(*table.roles, event.card.suit))


def all_cast(rules: Rules, table: Table) -> bool:
    return len(table.roles) == SEATS


def first_short_hand(rules: Rules, table: Table, seat: int, event: Deal) -> Where:
    receiver = rules.to_be_dealt(table)
    assert receiver is not None
    return "hands", receiver


def more_to_deal(rules: Rules, table: Table) -> bool:
    return rules.to_be_dealt(table) is not None


# BTC-6 and BTC-7: taking turns, and drawing.


def in_turn(rules: Rules, table: Table) -> tuple[int, ...]:
    return (table.turn,)


def end_turn(rules: Rules, table: Table, seat: int, event: Event) -> Table:
    return rules.end_turn(rules, table)


def cat_is_next(rules: Rules, table: Table) -> bool:
    return table.is_cat(table.turn)


@guard("BTC-7", "The pile is empty.")
def pile_has_card(rules: Rules, table: Table, seat: int, event: Draw) -> bool:
    return len(table.pile) > 0


def hand_in_turn(rules: Rules, table: Table, seat: int, event: TopCard) -> Where:
    return "hands", table.turn


# BTC-8 to BTC-10, and BTC-13: trading, taking and giving.

NOT_HELD = N_("You do not hold that card.")


@one_of("BTC-8", "Trade with another human.", "target")
def trades_with_human(rules: Rules, table: Table, seat: int) -> tuple[int, ...]:
    return table.other_humans(seat)


@one_of("BTC-8", NOT_HELD, "card")
def trades_own_card(rules: Rules, table: Table, seat: int) -> Pile[Card]:
    return table.hands[seat]


@guard("BTC-8", "That player has no card to trade.")
def partner_has_card(rules: Rules, table: Table, seat: int, event: Trade) -> bool:
    return len(table.hands[event.target]) > 0


def start_trade(rules: Rules, table: Table, seat: int, event: Trade) -> Table:
    return evolve(table, pick=Pick(event.target, trade=True, card=event.card))


@one_of("BTC-9", "Take from a human.", "target")
def takes_from_human(rules: Rules, table: Table, seat: int) -> tuple[int, ...]:
    return table.other_humans(seat)


@guard("BTC-9", "That player has no card to take.")
def target_has_card(rules: Rules, table: Table, seat: int, event: Take) -> bool:
    return len(table.hands[event.target]) > 0


def start_take(rules: Rules, table: Table, seat: int, event: Take) -> Table:
    return evolve(table, pick=Pick(event.target))


@one_of("BTC-13", "That card is not in the hand that is picked from.", "card")
def in_targets_hand(rules: Rules, table: Table, seat: int) -> Iterable[Card]:
    return table.hands[table.pick.target] if table.pick else ()


def pick_and_end_turn(rules: Rules, table: Table, seat: int, event: BlindPick) -> Table:
    """The card that a trade offers moves only now, so it cannot be picked back (BTC-8)."""
    pick = table.pick
    assert pick is not None
    hands = list(table.hands)
    hands[pick.target] -= [event.card]
    if pick.card:
        hands[table.turn] -= [pick.card]
        hands[pick.target] += [pick.card]
    hands[table.turn] += [event.card]
    return rules.end_turn(rules, evolve(table, hands=tuple(hands), pick=None))


@one_of("BTC-10", "Give to a human.", "target")
def gives_to_human(rules: Rules, table: Table, seat: int) -> tuple[int, ...]:
    return table.other_humans(seat)


def targets_hand(rules: Rules, table: Table, seat: int, event: Give) -> Where:
    return "hands", event.target


def who_sees_the_cards(rules: Rules, table: Table, event: core.Event) -> tuple[int, ...]:
    """BTC-13: a card that changes hands is seen by those seats alone."""
    match event:
        case BlindPick() if table.pick:
            return table.turn, table.pick.target
        case Give(target):
            return table.turn, target
        case TopCard():
            return (table.turn,)
        case Deal() if (receiver := rules.to_be_dealt(table)) is not None:
            return (receiver,)
    return ()


# BTC-11, BTC-14 and BTC-15: accusing, and the verdict.

NOT_ALL_HELD = N_("You do not hold those cards.")


@guard(
    "BTC-11",
    "An accusation takes {rules.human_evidence} cards of one suit, "
    "or {rules.cat_evidence} from the Cat.",
)
def is_evidence(rules: Rules, table: Table, seat: int, event: Accuse) -> bool:
    cards = event.cards
    are_enough = len(cards) == len(set(cards)) == rules.evidence(table, seat)
    return are_enough and cards[0].suit is cards[-1].suit  # Cards sort by suit.


def evidence_in_hand(rules: Rules, table: Table, seat: int) -> list[tuple[Card, ...]]:
    """The cards that `is_evidence` could pass. If the first and last match, all do."""
    evidence = []
    for cards in combinations(table.hands[seat], rules.evidence(table, seat)):
        if cards[0].suit is cards[-1].suit:
            evidence.append(cards)
    return evidence


def blame_and_end_turn(rules: Rules, table: Table, seat: int, event: Accuse) -> Table:
    blame = list(table.blame)
    blame[table.roles.index(event.cards[0].suit)] += 1
    return rules.end_turn(rules, evolve(table, blame=tuple(blame)))


def someone_guilty(rules: Rules, table: Table) -> bool:
    """BTC-14."""
    return rules.guilty_at in table.blame


@frozen
class Outcome(core.Outcome):
    """The verdict. `guilty` is `None` only if a variant ends the game without one."""

    guilty: int | None
    culprit: int
    honours: tuple[int, ...]


def culprit_of(table: Table) -> int:
    """The owner of the hidden card's suit (BTC-3)."""
    return table.roles.index(table.hidden[0].suit)


def verdict(rules: Rules, table: Table) -> Outcome:
    """BTC-15."""
    guilty = table.blame.index(rules.guilty_at)
    culprit = culprit_of(table)
    others = tuple(seat for seat in EVERYONE if seat != guilty)
    if guilty == culprit:
        return Outcome(EVERYONE, "solved", guilty, culprit, honours=())
    if table.is_cat(culprit):
        return Outcome(others, "cat-got-away", guilty, culprit, honours=(culprit,))
    if table.is_cat(guilty):
        return Outcome(others, "cat-framed", guilty, culprit, honours=others)
    return Outcome(others, "human-framed", guilty, culprit, honours=())


# The chart. BTC-6 refuses a seat that acts out of turn, and `event_rule` an event out of place.

Phase = core.Phase[Rules, Table]
SETTING_ASIDE = Phase("setting_aside", chance, "BTC-6", event_rule="BTC-2")
HIDING = Phase("hiding", chance, "BTC-6", event_rule="BTC-3")
CASTING = Phase("casting", chance, "BTC-6", event_rule="BTC-4")
DEALING = Phase("dealing", chance, "BTC-6", event_rule="BTC-5")
HUMAN_TURN = Phase("human_turn", in_turn, "BTC-6")
CAT_TURN = Phase("cat_turn", in_turn, "BTC-6")
DRAWING = Phase("drawing", chance, "BTC-6", event_rule="BTC-7")
PICKING = Phase("picking", chance, "BTC-6", event_rule="BTC-13")
OVER = Phase("over", nobody, "BTC-14")

E = TypeVar("E", bound=Event)


def then_a_turn(row: Row[Rules, Table, E]) -> Row[Rules, Table, E]:
    """End a row with the branches to the phase of the seat whose turn it then is."""
    return row.to(CAT_TURN, when=cat_is_next).to(HUMAN_TURN)


CHART = Chart(
    on(SETTING_ASIDE, SetAside)
        .moving("pile", to="aside", rule="BTC-2", text=NOT_IN_PILE, name="aside_from_pile")
        .given(not_a_heart).to(HIDING, when=all_set_aside).to(SETTING_ASIDE),
    on(HIDING, Hide)
        .moving("pile", to="hidden", rule="BTC-3", text=NOT_IN_PILE, name="hidden_from_pile")
        .to(CASTING),
    on(CASTING, Cast).given(is_free_ace).do(cast).reveals("roles")
        .to(DEALING, when=all_cast).to(CASTING),
    then_a_turn(on(DEALING, Deal)
        .moving("pile", to=first_short_hand, rule="BTC-5", text=NOT_IN_PILE, name="dealt_from_pile")
        .to(DEALING, when=more_to_deal)),

    on(HUMAN_TURN, Draw).given(pile_has_card).to(DRAWING),
    on(HUMAN_TURN, Trade).given(trades_with_human, trades_own_card, partner_has_card)
        .do(start_trade).to(PICKING),
    on(HUMAN_TURN, Take).refuse("BTC-9", "Only the Cat takes cards."),
    on(HUMAN_TURN, Give).refuse("BTC-10", "Only the Cat gives cards."),

    on(CAT_TURN, Draw).refuse("BTC-7", "The Cat never draws."),
    on(CAT_TURN, Trade).refuse("BTC-8", "The Cat does not trade."),
    on(CAT_TURN, Take).given(takes_from_human, target_has_card).do(start_take).to(PICKING),
    then_a_turn(on(CAT_TURN, Give).given(gives_to_human)
        .moving("hands", to=targets_hand, piece="card",
                rule="BTC-10", text=NOT_HELD, name="gives_own_card").do(end_turn)),

    # Either kind of turn can be an accusation, or by BTC-12 a pass.
    *[then_a_turn(on(turn, Accuse).given(is_evidence)
        .moving("hands", to="played", rule="BTC-11", text=NOT_ALL_HELD, name="holds_evidence")
        .among(cards=evidence_in_hand).do(blame_and_end_turn).to(OVER, when=someone_guilty))
        for turn in (HUMAN_TURN, CAT_TURN)],
    *[then_a_turn(on(turn, Pass).last_resort("BTC-12", "Pass only when you can do nothing else.")
        .do(end_turn)) for turn in (HUMAN_TURN, CAT_TURN)],

    then_a_turn(on(DRAWING, TopCard)
        .moving("pile", to=hand_in_turn, rule="BTC-7", text=NOT_IN_PILE, name="drawn_from_pile")
        .do(end_turn)),
    then_a_turn(on(PICKING, BlindPick).given(in_targets_hand).do(pick_and_end_turn)),
    rulebook=RULEBOOK,
)  # fmt: skip
