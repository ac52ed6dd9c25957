import random
import unittest

from memo_cache import Cache


class HiddenTest(unittest.TestCase):
    def test_stores_nothing_at_first(self) -> None:
        cache = Cache(3)
        self.assertEqual(len(cache), 0)
        self.assertRaises(KeyError, cache.get, "x")
        self.assertEqual(len(cache), 0)

    def test_stores_any_key_and_the_newest_value(self) -> None:
        cache = Cache(5)
        cache.put("", -4)
        cache.put("x", 7)
        cache.put("y", 8)
        cache.put("x", 0)
        self.assertEqual(len(cache), 3)
        self.assert_value(cache, "", -4)
        self.assert_value(cache, "x", 0)
        self.assert_value(cache, "y", 8)
        self.assertRaises(KeyError, cache.get, "z")

    def test_stores_apart_from_other_caches(self) -> None:
        cache = Cache(3)
        cache.put("x", 1)
        other = Cache(2)
        self.assertRaises(KeyError, other.get, "x")
        other.put("x", 2)
        self.assert_value(cache, "x", 1)
        self.assert_value(other, "x", 2)

    def test_forgets_with_a_limit_of_one(self) -> None:
        cache = Cache(1)
        cache.put("x", 1)
        cache.put("y", 2)
        self.assertRaises(KeyError, cache.get, "x")
        self.assert_value(cache, "y", 2)
        cache.put("x", 3)
        self.assertRaises(KeyError, cache.get, "y")
        self.assert_value(cache, "x", 3)
        self.assertEqual(len(cache), 1)

    def test_forgets_the_longest_unused(self) -> None:
        cache = Cache(3)
        cache.put("x", 1)
        cache.put("y", 2)
        cache.put("z", 3)
        self.assert_value(cache, "y", 2)
        self.assert_value(cache, "y", 2)
        self.assert_value(cache, "x", 1)
        self.assertRaises(KeyError, cache.get, "q")
        cache.put("u", 4)
        self.assertRaises(KeyError, cache.get, "z")
        cache.put("v", 5)
        self.assertRaises(KeyError, cache.get, "y")
        self.assertEqual(len(cache), 3)
        self.assert_value(cache, "x", 1)
        self.assert_value(cache, "u", 4)
        self.assert_value(cache, "v", 5)

    def test_forgets_a_replaced_key_later(self) -> None:
        cache = Cache(3)
        cache.put("x", 1)
        cache.put("y", 2)
        cache.put("z", 3)
        cache.put("x", 1)
        cache.put("u", 4)
        self.assertRaises(KeyError, cache.get, "y")
        cache.put("v", 5)
        self.assertRaises(KeyError, cache.get, "z")
        self.assert_value(cache, "x", 1)

    def test_forgets_nothing_after_a_miss(self) -> None:
        cache = Cache(2)
        self.assertRaises(KeyError, cache.get, "q")
        cache.put("x", 1)
        self.assertRaises(KeyError, cache.get, "r")
        cache.put("y", 2)
        self.assert_value(cache, "x", 1)
        self.assert_value(cache, "y", 2)
        cache.put("z", 3)
        self.assertRaises(KeyError, cache.get, "x")
        self.assertEqual(len(cache), 2)

    def test_forgets_nothing_when_replacing(self) -> None:
        cache = Cache(3)
        cache.put("x", 1)
        cache.put("y", 2)
        cache.put("z", 3)
        cache.put("y", 4)
        cache.put("z", 5)
        self.assertEqual(len(cache), 3)
        self.assert_value(cache, "x", 1)
        self.assert_value(cache, "y", 4)
        self.assert_value(cache, "z", 5)

    def test_forgets_over_many_calls(self) -> None:
        rng = random.Random(1)
        for limit in 2, 5, 12:
            cache = Cache(limit)
            held: dict[str, int] = {}  # the longest unused first
            for _ in range(400):
                key = str(rng.randrange(2 * limit))
                if rng.random() < 0.5:
                    held.pop(key, None)
                    held[key] = rng.randint(-2, 2)
                    cache.put(key, held[key])
                    if len(held) > limit:
                        del held[next(iter(held))]
                elif key in held:
                    held[key] = held.pop(key)
                    self.assert_value(cache, key, held[key])
                else:
                    self.assertRaises(KeyError, cache.get, key)
                self.assertEqual(len(cache), len(held))

    def assert_value(self, cache: Cache, key: str, want: int) -> None:
        try:
            got = cache.get(key)
        except KeyError:
            raise self.failureException(f"get({key!r}) raised KeyError, want {want}") from None
        self.assertEqual(got, want, f"the value of {key!r}")
