"""The window's side of learning. Nothing here is imported until it is first used."""
