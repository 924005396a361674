"""What a message says before any table is known: words, numbers, dates and comparisons."""
