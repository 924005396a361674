"""Typed request in, typed result out."""
