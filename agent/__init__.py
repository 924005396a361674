"""A message becomes typed actions, then replies."""
