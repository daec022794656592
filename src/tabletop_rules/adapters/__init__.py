"""Games as environments for learning frameworks: `adapters.pettingzoo`, `adapters.openspiel`."""

__all__: list[str] = []
