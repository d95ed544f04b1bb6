"""Finding bytes: passes propose, and only the judge accepts."""
