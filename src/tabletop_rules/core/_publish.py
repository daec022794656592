"""Giving classes the path at which users find them."""

import sys


def publish(package: str) -> None:
    """Have pickles and tracebacks name a package's classes by the package, and not by their files.

    Call `publish(__name__)` at the end of an `__init__.py`. Its private files can then move.
    """
    module = sys.modules[package]
    for name in module.__all__:
        value = getattr(module, name)
        if isinstance(value, type) and value.__module__.startswith(f"{package}._"):
            value.__module__ = package
