"""The regression behind every study: a sparse sum of curves, steps and their products."""
