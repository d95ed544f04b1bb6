"""Which inputs to try: list, draw, edit, order and shrink them.

`strategies` reads a Hypothesis strategy as a tree of shapes. A shape makes a value from a recipe,
which is plain data that may be edited at will: whatever the recipe, the value belongs to the
strategy. `hunt` breeds recipes, guided by what `probes` sees the oracle do. `corpus` keeps one
hunt for each problem, and `plan` chooses from it for each check.
"""
