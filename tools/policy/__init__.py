"""Plans: their search, limits and honest value."""
