"""The judge at work in a workspace: caching, records, and what gets accepted."""
