"""Bytes become cells, and cells typed columns."""
