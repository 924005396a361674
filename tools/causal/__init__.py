"""Cross-fitted doubly robust scores, and the estimates made from them."""
