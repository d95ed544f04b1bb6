"""What is asked: the problem, its cases, and what counts as the right answer."""
