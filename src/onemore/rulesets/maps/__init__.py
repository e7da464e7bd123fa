"""D13: an adventure's maps, and what the players have seen of them."""
