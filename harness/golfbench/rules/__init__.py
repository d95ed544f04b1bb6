"""How an entry may take input and answer, and what is right. Each site has one module."""

from golfbench.rules import kaggle, standard

SITES = (standard.RULES, kaggle.RULES)


def rules_for(compare: object) -> standard.Rules:
    """A comparison mode that belongs to one site brings that site's other rules with it."""
    return next((rules for rules in SITES if rules.own_mode == compare), standard.RULES)
