"""A dataset gets its own prompts, training files, adapter and system prompt."""
