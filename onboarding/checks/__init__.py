"""Which columns to leave out, and which were known only after the action."""
