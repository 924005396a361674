"""A file becomes a dataset."""
