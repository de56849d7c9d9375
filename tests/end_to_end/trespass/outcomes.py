"""Requests that reach for another tenant's things, each with the code that it must get."""


def missing(*requests):
    return [(request, "NOT_FOUND") for request in requests]


def harmless(request=None):
    return [(request, "OK")]
