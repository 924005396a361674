"""Text becomes typed actions."""
