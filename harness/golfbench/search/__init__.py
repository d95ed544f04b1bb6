"""Short expressions and constants for a table. Knows nothing of the judge."""
