"""Requests with slots become typed actions."""
