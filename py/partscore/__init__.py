"""How well two partitions of the same items agree, and where they differ."""

from ._native import __version__

__all__ = ["__version__"]
