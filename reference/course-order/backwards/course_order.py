from collections import deque


def course_order(needs: list[list[int]]) -> list[int]:
    """Put each course before the ones that it needs."""
    waiting = [len(before) for before in needs]  # how many courses each still waits for
    needed_by: list[list[int]] = [[] for _ in needs]  # the courses that wait for each
    ready: deque[int] = deque()
    for course, before in enumerate(needs):
        if not before:
            ready.append(course)
        for need in before:
            needed_by[need].append(course)

    order = []
    while ready:
        course = ready.popleft()
        order.append(course)
        for later in needed_by[course]:
            waiting[later] -= 1
            if waiting[later] == 0:
                ready.append(later)
    if len(order) < len(needs):
        raise ValueError("some courses need each other")
    return order[::-1]
