"""The workbench: one page for a game's author, with every secret. `create_app` has none of it."""
