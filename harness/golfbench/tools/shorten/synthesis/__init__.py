"""Find shorter expressions over numbers, strings, lists and sets, from their values."""
