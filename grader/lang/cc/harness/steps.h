// The count of steps, and what the C library charges to it.

static uint64_t next_stop = UINT64_MAX; // the limit, or an alarm that comes before it
static uint64_t alarm_at; // the count at which an alarm rings, or 0

static __attribute__((noinline)) void stop(void) {
    if (steps > limit) fail('S');
    alarm_at = 0, next_stop = limit;
    syscall(SYS_tgkill, syscall(SYS_getpid), syscall(SYS_gettid), SIGALRM);
}

static void charge(uint64_t cost) {
    if (__builtin_expect((steps += cost) > next_stop, 0)) stop();
}

void __sanitizer_cov_trace_pc(void) { charge(1); }

// The C library works on about this many bytes in the time of a step.
enum { BYTES_PER_STEP = 32 };

size_t __real_strlen(const char *);
size_t __real_strnlen(const char *, size_t);

static size_t reach(const void *start, const void *found, size_t all) {
    return found ? (size_t)((const char *)found - (const char *)start) : all;
}

// common returns how far two blocks, or else two strings, agree.
static size_t common(const char *a, const char *b, size_t most, int strings) {
    size_t n = 0;
    if (!strings) {
        for (uint64_t x, y; n + 8 <= most; n += 8) {
            __builtin_memcpy(&x, a + n, 8);
            __builtin_memcpy(&y, b + n, 8);
            if (x != y) break;
        }
        return n;
    }
    while (n < most && a[n] == b[n] && a[n]) n++;
    return n;
}

// CHARGED wraps a function. Its bytes are reckoned after the call, whose result is r.
#define CHARGED(type, name, parameters, arguments, bytes) \
    type __real_##name parameters;                        \
    type __wrap_##name parameters {                       \
        type r = __real_##name arguments;                 \
        charge(1 + (bytes) / BYTES_PER_STEP);             \
        return r;                                         \
    }

CHARGED(void *, memcpy, (void *a, const void *b, size_t n), (a, b, n), n)
CHARGED(void *, memmove, (void *a, const void *b, size_t n), (a, b, n), n)
CHARGED(void *, memset, (void *a, int c, size_t n), (a, c, n), n)
CHARGED(int, memcmp, (const void *a, const void *b, size_t n), (a, b, n), common(a, b, n, 0))
CHARGED(int, bcmp, (const void *a, const void *b, size_t n), (a, b, n), common(a, b, n, 0))
CHARGED(void *, memchr, (const void *a, int c, size_t n), (a, c, n), reach(a, r, n))
CHARGED(void *, memmem, (const void *a, size_t n, const void *b, size_t m), (a, n, b, m), 4 * (reach(a, r, n) + m))
CHARGED(size_t, strlen, (const char *a), (a), r)
CHARGED(size_t, strnlen, (const char *a, size_t n), (a, n), r)
CHARGED(char *, strcpy, (char *a, const char *b), (a, b), __real_strlen(a))
CHARGED(char *, stpcpy, (char *a, const char *b), (a, b), reach(a, r, 0))
CHARGED(char *, strncpy, (char *a, const char *b, size_t n), (a, b, n), n)
CHARGED(char *, strcat, (char *a, const char *b), (a, b), __real_strlen(a))
CHARGED(char *, strncat, (char *a, const char *b, size_t n), (a, b, n), __real_strlen(a))
CHARGED(char *, strdup, (const char *a), (a), 2 * __real_strlen(a))
CHARGED(char *, strndup, (const char *a, size_t n), (a, n), 2 * __real_strnlen(a, n))
CHARGED(int, strcmp, (const char *a, const char *b), (a, b), common(a, b, SIZE_MAX, 1))
CHARGED(int, strncmp, (const char *a, const char *b, size_t n), (a, b, n), common(a, b, n, 1))
CHARGED(char *, strchr, (const char *a, int c), (a, c), r ? reach(a, r, 0) : __real_strlen(a))
CHARGED(char *, strrchr, (const char *a, int c), (a, c), __real_strlen(a))
CHARGED(char *, strstr, (const char *a, const char *b), (a, b), 4 * (r ? reach(a, r, 0) + __real_strlen(b) : __real_strlen(a)))
CHARGED(char *, strpbrk, (const char *a, const char *b), (a, b), 4 * (r ? reach(a, r, 0) : __real_strlen(a)))
CHARGED(size_t, strspn, (const char *a, const char *b), (a, b), 4 * r)
CHARGED(size_t, strcspn, (const char *a, const char *b), (a, b), 4 * r)

// calloc clears what it takes from the heap, but a large block comes from the system.
CHARGED(void *, calloc, (size_t n, size_t size), (n, size), r && n * size < (32 << 20) ? n * size : 0)

// The comparisons count for themselves. This is for moving the items.
void __real_qsort(void *, size_t, size_t, int (*)(const void *, const void *));
void __wrap_qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    for (size_t rest = count; rest > 1; rest /= 2) charge(count * (1 + size / BYTES_PER_STEP));
    __real_qsort(items, count, size, compare);
}
