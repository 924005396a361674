"""What a table's columns and values are called, and where a message names them."""
