"""Running a chart: who may act, what is legal, and one step."""
