def course_order(needs: list[list[int]]) -> list[int]:
    """Return all courses in an order where each course c comes after those in needs[c].

    Raise ValueError if there is no such order.
    """
    raise NotImplementedError
