"""Plotly figures in one theme, and their rendering."""
