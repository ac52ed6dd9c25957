def check(needs: list[list[int]], got: list[int], want: list[int]) -> None:
    """Accept any order that has each course once, after the courses that it needs."""
    if len(got) != len(needs):
        raise ValueError(f"the order has length {len(got)}, not {len(needs)}")
    taken: set[int] = set()
    for course in got:
        if not 0 <= course < len(needs):
            raise ValueError(f"there is no course {course}")
        if course in taken:
            raise ValueError(f"course {course} is taken twice")
        for need in needs[course]:
            if need not in taken:
                raise ValueError(f"course {course} needs course {need}, which has not been taken yet")
        taken.add(course)
