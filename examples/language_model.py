"""A small language model against the bots. It needs `pip install transformers torch`.

python examples/language_model.py [GAME [MODEL]]
"""

import sys
from collections.abc import Callable

from tabletop_rules import bots, create

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def local_model(name: str) -> Callable[[str], str]:
    """Any function from a prompt to a reply will do, such as one that calls an API."""
    from transformers import pipeline

    generate = pipeline("text-generation", name)

    def reply(prompt: str) -> str:
        chat = [{"role": "user", "content": prompt}]
        (answer,) = generate(chat, max_new_tokens=32, do_sample=False)
        return str(answer["generated_text"][-1]["content"])

    return reply


def contest(reply: Callable[[str], str], name: str, games: int = 20) -> str:
    """The model has the last seat, and `easy` bots the others."""
    game = create(name)
    others = ["easy"] * (game.seats - 1)
    results = bots.simulate(game, [*others, reply], games, seed=1, workers=1)
    own = results.seats[-1]
    return (
        f"Wins: {own.wins} of {games}, or {results.share(own.wins)}\n"
        f"Illegal replies: {own.illegal} of {own.replies} ({own.illegal / own.replies:.0%})"
    )


if __name__ == "__main__":
    game = sys.argv[1] if len(sys.argv) > 1 else "black-cat"
    model = sys.argv[2] if len(sys.argv) > 2 else MODEL
    print(contest(local_model(model), game))
