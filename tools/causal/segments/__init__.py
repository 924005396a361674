"""Who responds most, and whom to leave alone."""
