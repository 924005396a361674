"""The platform: safe text, Block Kit, posts and files."""
