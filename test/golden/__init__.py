"""The golden tests: reading a case, running it, and judging the outcome."""
