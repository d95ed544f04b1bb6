"""A name for the present command, API call or save, for results that must not outlive it."""

import os

_name = os.urandom(8).hex()


def current() -> str:
    return _name


def renew() -> None:
    global _name
    _name = os.urandom(8).hex()
