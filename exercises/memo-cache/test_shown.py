import unittest

from memo_cache import Cache


class ShownTest(unittest.TestCase):
    def test_put_then_get(self) -> None:
        cache = Cache(2)
        cache.put("a", 1)
        cache.put("b", 0)
        self.assert_value(cache, "a", 1)
        self.assert_value(cache, "b", 0)
        self.assertRaises(KeyError, cache.get, "c")
        self.assertEqual(len(cache), 2)

    def test_get_counts_as_a_use(self) -> None:
        cache = Cache(2)
        cache.put("a", 1)
        cache.put("b", 2)
        self.assert_value(cache, "a", 1)
        cache.put("c", 3)
        self.assertRaises(KeyError, cache.get, "b")
        self.assert_value(cache, "a", 1)

    def test_put_counts_as_a_use(self) -> None:
        cache = Cache(2)
        cache.put("a", 1)
        cache.put("b", 2)
        cache.put("a", 3)
        cache.put("c", 4)
        self.assertRaises(KeyError, cache.get, "b")
        self.assert_value(cache, "a", 3)

    def test_replacing_needs_no_room(self) -> None:
        cache = Cache(2)
        cache.put("a", 1)
        cache.put("b", 2)
        cache.put("b", 3)
        self.assertEqual(len(cache), 2)
        self.assert_value(cache, "a", 1)

    def assert_value(self, cache: Cache, key: str, want: int) -> None:
        try:
            got = cache.get(key)
        except KeyError:
            raise self.failureException(f"get({key!r}) raised KeyError, want {want}") from None
        self.assertEqual(got, want, f"the value of {key!r}")
