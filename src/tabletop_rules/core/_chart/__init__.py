"""What a game declares: phases, guards and rows, and the edits that variants make to them."""
