def edit_distance(a: str, b: str) -> int:
    """Return the fewest edits that turn a into b. An edit inserts, deletes or replaces one letter."""
    raise NotImplementedError
