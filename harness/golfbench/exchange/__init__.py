"""Posts and permalinks, in and out. Nothing here uses the network."""
