"""One file a tool, with its example phrasings beside it."""
