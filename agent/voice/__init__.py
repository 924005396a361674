"""A model words what code has found, and a check guards every wording."""
