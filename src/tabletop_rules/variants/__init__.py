"""The variants of our games, one module a game."""

__all__: list[str] = []
