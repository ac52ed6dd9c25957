def course_order(needs: list[list[int]]) -> list[int]:
    """Look through all of the courses for each one that is taken."""
    order = []
    taken: set[int] = set()
    for _ in needs:
        ready = [course for course, before in enumerate(needs) if all(need in taken for need in before) and course not in taken]
        if not ready:
            raise ValueError("some courses need each other")
        taken.add(ready[0])
        order.append(ready[0])
    return order
