"""`Game` and `Variant`, and what they may bring besides rules: words, pictures and bots."""
