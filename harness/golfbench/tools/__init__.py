"""Tools that look for bytes or for gaps. They propose, and only the judge accepts."""
