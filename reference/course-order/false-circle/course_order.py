def course_order(needs: list[list[int]]) -> list[int]:
    """Take any course that one search meets twice for a circle."""
    order: list[int] = []
    started: set[int] = set()
    taken: set[int] = set()

    def take(course: int) -> None:
        if course in started:
            raise ValueError("some courses need each other")
        started.add(course)
        for need in needs[course]:
            take(need)
        if course not in taken:
            taken.add(course)
            order.append(course)

    for course in range(len(needs)):
        started.clear()
        take(course)
    return order
