"""Self-extracting forms of a source, for fewer bytes or characters."""
