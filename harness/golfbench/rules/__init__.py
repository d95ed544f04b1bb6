"""How an entry may take input and answer, and what is right. One module a site."""
