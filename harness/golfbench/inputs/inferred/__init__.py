"""Inputs for a problem that has only a few cases, inferred from those cases.

`inference` reads the cases as a tree of kinds (`kinds`, `texts`), each with the facts that its
values all obey (`facts` and the three catalogues). `building` hunts over the inputs that obey the
assumed facts, and a reference answers them. `narrowing` picks the facts that explain an input that
the golfer called invalid. `plan` offers all this to the judge and the tools.
"""
