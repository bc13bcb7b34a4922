"""Learning a model: one trainer, a quick and a full schedule for it, and the league."""
