"""The places on a table: moving pieces between them, and who sees which."""
