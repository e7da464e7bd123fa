"""Packs: a group's own rules, tables, monsters, items and gods as one TOML file."""

from onemore.formats.packs.pack import Pack, with_pack
from onemore.formats.packs.reading import pack_from, pack_in, parse_pack, read_pack, starter_pack
from onemore.formats.packs.schema import MAX_PACK_BYTES
from onemore.formats.packs.writing import check_writable, pack_data, pack_text

__all__ = [
    "MAX_PACK_BYTES",
    "Pack",
    "check_writable",
    "pack_data",
    "pack_from",
    "pack_in",
    "pack_text",
    "parse_pack",
    "read_pack",
    "starter_pack",
    "with_pack",
]
