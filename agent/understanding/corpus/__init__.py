"""Phrasings with slots become labelled messages."""
