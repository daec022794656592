"""What follows from a table's declarations: reports, samples and encodings."""
