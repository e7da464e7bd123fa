"""The journal: pages on people, places and clues."""
