"""The columns that drive the outcome."""
