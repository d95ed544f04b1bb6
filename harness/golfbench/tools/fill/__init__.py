"""Fill the holes of a program, so that the whole passes.

`shape` finds the holes and `candidates` lists what could go in each. `screen` runs the program in a
confined worker, which refutes whole groups of fillings at once. `filling` orders the work, and
puts what is left to the judge.
"""
