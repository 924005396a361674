"""The encoder that finds the requests in a message, and the role of each word."""
