"""The rules, by id. A ruling settles a point on which the published rules are unclear."""

RULEBOOK = {
    "BC-1": (
        "Seat 0 is the cat. The other 2 to 8 seats are mice. The cat lays out, covers, moves, "
        "asks and lifts; mice only run. Each step happens in the order below."
    ),
    "BC-2": (
        "There are 40 bits of cheese. Each mouse starts with 3; the rest are the cat's supply. "
        "Cheese only changes hands."
    ),
    "BC-3": (
        "The cat lays out the five items in a row, each once, in any order: large_cheese, "
        "small_cheese, chocolate, bacon, black_cat."
    ),
    "BC-4": (
        "A round opens with the row in sight. The cat then covers every item with a hat. Ruling: "
        "the cat's view keeps the row, since the text advises the cat to know it."
    ),
    "BC-5": (
        "The cat moves two hats, one after the other. A move takes a hat and its item out of the "
        "row and puts it back at another place, between two hats or at either end. It is not a "
        "swap. Everyone sees each move. Ruling: a move must change the order."
    ),
    "BC-6": (
        "No hat is moved twice in one round. Ruling: the text counts hats, not moves. Two moves "
        "may still cancel out."
    ),
    "BC-7": "The cat asks for one item in the row, never the black cat.",
    "BC-8": (
        "Each mouse still in the game runs to one hat, once, at any time after the question. "
        "Everyone sees where it went. Ruling: a mouse cannot abstain or change its mind, since "
        "the hats are lifted only when all mice are placed."
    ),
    "BC-9": (
        "The first mouse at a hat sits on it. Later ones sit in front of it. The order of the run "
        "events is the order of arrival."
    ),
    "BC-10": (
        "The cat lifts the hats: first the wrong foods that have mice, then the black cat if it "
        "has mice, then the right hat if it has mice, and last the other hats, left to right "
        "within each group. Ruling: the text gives this order as advice; we always follow it."
    ),
    "BC-11": (
        "A mouse at a wrong food pays the cat 1 bit. A mouse at the black cat pays 2. Rulings: "
        "sitting on a wrong hat costs the same as sitting in front of it; a mouse that owes more "
        "than it has pays what it has."
    ),
    "BC-12": (
        "The mouse on the right hat gets as many bits as the round's number, 1 to 4. Each mouse "
        'in front of it gets 1. Ruling: the text says both "after" and "in" the second round; its '
        "figures start in round 2, and they stand."
    ),
    "BC-13": (
        "Ruling: the supply can run short with five or more mice, and the text does not say what "
        "then. The cat collects first, as the lifting order implies. It then gives 1 bit to each "
        "right mouse in order of arrival, and last the rest of the first mouse's prize, each as "
        "far as the supply goes. Nothing is owed later."
    ),
    "BC-14": (
        "A mouse with no cheese after a round is eaten and runs no more. Ruling: the text lets "
        "the cat eat it; here it always does."
    ),
    "BC-15": "The row as the moves left it opens the next round.",
    "BC-16": (
        "After round 4 the mice with the most cheese win (most-cheese). Rulings: a tie is a "
        "shared win; a last surviving mouse plays on; when all mice are eaten the match ends at "
        "once and nobody wins (all-eaten); each winner's payoff is 1, and every other seat's 0."
    ),
}
