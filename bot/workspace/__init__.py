"""A local stand-in for Slack: its protocol for the bot, and a browser page for people."""
