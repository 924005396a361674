"""Builds and runs the process: settings, command line, worker and the local workspace."""
