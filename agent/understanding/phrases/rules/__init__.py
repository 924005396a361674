"""The rules that turn mentions into conditions, levels and columns."""
