"""The chat front end: lines and buttons in, messages out."""
