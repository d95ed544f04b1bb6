"""`golf improve`: many turns of `shorten` over a workspace. `driver.py` runs them."""
