"""The rules, by id. A ruling settles a point on which the published rules are unclear."""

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
