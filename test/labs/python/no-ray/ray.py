"""Stands in for Ray, so that Gym starts no cluster. None of the servers under test gives Ray any work."""


def is_initialized() -> bool:
    return True
