"""Which inputs to try: list, draw, edit, order and shrink them.

`strategies` reads a Hypothesis strategy as a tree of shapes. A shape makes a value from a recipe,
which is plain data that may be edited freely: the value always belongs to the strategy. `hunt`
mutates recipes, like a coverage-guided fuzzer, with `probes` tracing the oracle. `corpus` caches
the inputs of one hunt for each problem, and `plan` chooses from them for each check.
"""
