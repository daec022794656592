"""The variants of our games, one module a game."""
