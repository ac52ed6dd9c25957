def course_order(needs: list[list[int]]) -> list[int]:
    """Take each course after taking, in the same way, all that it needs."""
    order: list[int] = []
    started: set[int] = set()
    taken: set[int] = set()

    def take(course: int) -> None:
        if course in taken:
            return
        if course in started:
            raise ValueError("some courses need each other")
        started.add(course)
        for need in needs[course]:
            take(need)
        taken.add(course)
        order.append(course)

    for course in range(len(needs)):
        take(course)
    return order
