"""Reading monsters from the stat blocks that a GM already has. docs/reading.md says which."""

from onemore.formats.bestiaries.monster import Bestiary, Monster
from onemore.formats.bestiaries.names import stored_names
from onemore.formats.bestiaries.reading import read_bytes, read_path, read_text

__all__ = ["Bestiary", "Monster", "read_bytes", "read_path", "read_text", "stored_names"]
