"""The games, one package each."""

__all__: list[str] = []
