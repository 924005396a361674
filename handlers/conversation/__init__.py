"""Messages and clicks become questions for the agent, and its thoughts become replies."""
