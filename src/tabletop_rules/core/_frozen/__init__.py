"""The frozen values that games are made of, their declared types, and their form as data."""
