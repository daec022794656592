"""Games for learners and language models: `pettingzoo`, `gymnasium`, `openspiel`, `textarena`."""

__all__: list[str] = []
