"""Finds what a message names in a table, and turns its filter phrases into conditions."""
