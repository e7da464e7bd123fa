"""The limits on taking a picture in, apart from the code that does, as Pillow is slow to import."""

from onemore.processes import Cap

MAX_BYTES = 100_000_000
DECODING = Cap(60, "scale the picture down", 2_000_000_000)
