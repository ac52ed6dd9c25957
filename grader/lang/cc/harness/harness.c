// This is linked into every C and C++ solution. It counts steps, reports crashes, and
// speaks over the private channel that package run describes.
//
// The compiler calls __sanitizer_cov_trace_pc at the start of each basic block. The linker
// sends the solution's calls of NAME to __wrap_NAME, for each one that is defined here.
#define _GNU_SOURCE
#include <errno.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>
#include <unwind.h>

// A solution may well have a read or a write of its own, so the system is called by number.

static uint64_t steps, limit = UINT64_MAX, seed, stack_size, steps_per_second = 1;
static int requests = -1, replies = -1, main_is_void;

// ---- The channel

static unsigned char reply[4096];
static size_t reply_size;

static void put(uint64_t number, int bytes) {
    for (; bytes > 0; bytes--, number >>= 8) reply[reply_size++] = number & 0xff;
}

static void put_number(uint64_t number) {
    put('i', 1);
    put(number, 8);
}

static void put_list(size_t length) {
    put('l', 1);
    put(length, 4);
}

static size_t clipped_length(const char *text) {
    size_t length = 0;
    while (length < 500 && text[length]) length++;
    return length;
}

static void put_text(const char *text, const char *more) {
    size_t first = clipped_length(text), second = clipped_length(more);
    put('s', 1);
    put(first + second, 4);
    for (size_t i = 0; i < first + second; i++) put(i < first ? text[i] : more[i - first], 1);
}

static int replying; // a lock, since threads may reach the limit together

static void begin(char tag) {
    while (__atomic_exchange_n(&replying, 1, __ATOMIC_ACQUIRE)) continue;
    reply_size = 4;
    put(tag, 1);
    put(steps > limit ? limit + 1 : steps, 8);
}

static void send_reply(void) {
    size_t size = reply_size;
    reply_size = 0;
    put(size - 4, 4);
    syscall(SYS_write, replies, reply, size);
    __atomic_store_n(&replying, 0, __ATOMIC_RELEASE);
}

static _Noreturn void quit(int status) {
    for (;;) syscall(SYS_exit_group, status);
}

// fail ends with a status that is not 0, so that an answer forged earlier does not stand.
static _Noreturn void fail(char tag) {
    begin(tag);
    send_reply();
    quit(1);
}

static uint64_t take(int bytes) {
    unsigned char got[8];
    uint64_t number = 0;
    if (syscall(SYS_read, requests, got, bytes) != bytes) quit(1); // the request is one small write
    while (bytes > 0) number = number << 8 | got[--bytes];
    return number;
}

static uint64_t take_number(void) {
    take(1);
    return take(8);
}

// ---- Steps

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

// ---- Chance: the clocks start at the seed and move with the steps

enum { BILLION = 1000000000 };

static uint64_t waited; // in steps, while an alarm was set

static int64_t elapsed(void) { return (int64_t)((double)(steps + waited) / (double)steps_per_second * BILLION); }

// Both clocks lie in the past, so that no wait for a deadline is longer than was meant.
static int64_t steady_now(void) { return (int64_t)(seed % BILLION) + elapsed(); }
static int64_t system_now(void) { return (int64_t)(BILLION + seed % (BILLION / 2)) * BILLION + steady_now(); }

clock_t __wrap_clock(void) { return elapsed() / (BILLION / CLOCKS_PER_SEC); }

time_t __wrap_time(time_t *also) {
    time_t now = system_now() / BILLION;
    if (also) *also = now;
    return now;
}

int __wrap_clock_gettime(clockid_t which, struct timespec *time) {
    int64_t now = which == CLOCK_REALTIME ? system_now() : steady_now();
    *time = (struct timespec){.tv_sec = now / BILLION, .tv_nsec = now % BILLION};
    return 0;
}

int __wrap_gettimeofday(struct timeval *time, void *zone) {
    int64_t now = system_now();
    (void)zone;
    if (time) *time = (struct timeval){.tv_sec = now / BILLION, .tv_usec = now % BILLION / 1000};
    return 0;
}

static void set_alarm(uint64_t at) {
    alarm_at = at;
    next_stop = at > 0 && at < limit ? at : limit;
}

unsigned __wrap_alarm(unsigned seconds) {
    set_alarm(seconds > 0 ? steps + seconds * steps_per_second : 0);
    return 0;
}

// A wait takes no steps, so it brings the alarm nearer. wakes reports whether that has rung.
static int wakes(double seconds) {
    if (!alarm_at) return 0;
    double length = seconds * (double)steps_per_second;
    uint64_t left = alarm_at > steps ? alarm_at - steps : 0;
    if (length < (double)left) {
        waited += (uint64_t)length;
        set_alarm(alarm_at - (uint64_t)length);
        return 0;
    }
    waited += left;
    stop();
    errno = EINTR;
    return 1;
}

int __real_pause(void);
int __real_usleep(useconds_t);
unsigned __real_sleep(unsigned);
int __wrap_pause(void) { return wakes(1e18) ? -1 : __real_pause(); }
int __wrap_usleep(useconds_t length) { return wakes(length / 1e6) ? -1 : __real_usleep(length); }
unsigned __wrap_sleep(unsigned length) {
    uint64_t before = waited;
    return wakes(length) ? length - (unsigned)((waited - before) / steps_per_second) : __real_sleep(length);
}

// These are steady_clock::now, system_clock::now and the draw of a random_device.
int64_t __wrap__ZNSt6chrono3_V212steady_clock3nowEv(void) { return steady_now(); }
int64_t __wrap__ZNSt6chrono3_V212system_clock3nowEv(void) { return system_now(); }
unsigned __wrap__ZNSt13random_device9_M_getvalEv(void) {
    static uint64_t drawn;
    uint64_t x = seed + ++drawn * 0x9e3779b97f4a7c15; // SplitMix64
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return (unsigned)(x ^ x >> 31);
}

// ---- Crashes

enum { MAX_FRAMES = 48, GUARD = 64 << 20 };

static uintptr_t frames[MAX_FRAMES];
static size_t frame_count;
static char *stack_guard;
static const char *fault_name = ""; // a space, and the class of an exception that was not caught

static _Unwind_Reason_Code note_frame(struct _Unwind_Context *context, void *unused) {
    int exact = 0;
    uintptr_t address = _Unwind_GetIPInfo(context, &exact);
    (void)unused;
    frames[frame_count++] = exact ? address : address - 1; // a return address lies past its call
    return frame_count < MAX_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

// crash reports a fault. Its places hold addresses, of which etude makes lines.
static _Noreturn void crash(const char *cause, const char *text, const char *more) {
    static const char *first[3];
    if (!first[0]) { // or else the stack is so damaged that walking it has crashed too
        first[0] = cause, first[1] = text, first[2] = more;
        _Unwind_Backtrace(note_frame, NULL);
    }
    begin('F');
    put_list(4);
    put_text(first[0], fault_name);
    put_text(first[1], first[2]);
    put_list(frame_count);
    for (size_t i = 0; i < frame_count; i++) {
        put_list(3);
        put_text("", "");
        put_number(frames[i]);
        put_number(0);
    }
    put_text("", "");
    send_reply();
    quit(1);
}

// This is how libstdc++ tells of a broken precondition, such as an index past a vector's end.
void __wrap__ZSt21__glibcxx_assert_failPKciS0_S0_(const char *file, int line, const char *function, const char *condition) {
    (void)file, (void)line, (void)function;
    if (!condition) condition = "its precondition";
    if (__real_strstr(condition, "empty()")) crash("range", "an item was asked of an empty container", "");
    if (__real_strstr(condition, "__n <") || __real_strstr(condition, "__pos <")) crash("range", "index out of range", "");
    crash("crash", "the standard library was used against its rule: ", condition);
}

struct type_info {
    void *methods;
    const char *name;
};
struct type_info *__cxa_current_exception_type(void) __attribute__((weak)); // C has none
char *__cxa_demangle(const char *, char *, size_t *, int *) __attribute__((weak));

static void name_fault(const char *mangled) {
    static char name[200] = " ";
    const char *plain = __cxa_demangle ? __cxa_demangle(mangled, NULL, NULL, NULL) : NULL;
    for (size_t i = 0; plain && plain[i] && i + 2 < sizeof name; i++) name[i + 1] = plain[i];
    fault_name = name;
}

static void on_abort(void) {
    struct type_info *thrown = __cxa_current_exception_type ? __cxa_current_exception_type() : NULL;
    if (!thrown) crash("crash", "it was aborted, as by a failed assert or a damaged heap", "");
    if (__real_strcmp(thrown->name, "St9bad_alloc") == 0) fail('M');
    name_fault(thrown->name);
    if (__real_strcmp(thrown->name, "St12out_of_range") == 0) crash("range", "std::out_of_range was thrown and not caught", "");
    crash("crash", "an exception was thrown and not caught:", fault_name);
}

static void on_signal(int number, siginfo_t *info, void *context) {
    uintptr_t address = (uintptr_t)info->si_addr;
    (void)context;
    if (number == SIGABRT) on_abort();
    if (number == SIGFPE) crash("zero", "integer division by zero, or one that overflows", "");
    if (number == SIGILL || number == SIGTRAP) crash("crash", "illegal instruction, as when a function ends without its return", "");
    if (stack_guard && address - (uintptr_t)stack_guard < GUARD) crash("stack", "stack overflow: the recursion is too deep, or a local array too large", "");
    if (info->si_code == SEGV_MAPERR && address < 4096) crash("nil", "segmentation fault: a null pointer was followed", "");
    crash("range", "segmentation fault: an index or a pointer is out of range", "");
}

static void catch_signals(void) {
    static char room[128 << 10];
    static const int numbers[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
    stack_t stack = {.ss_sp = room, .ss_size = sizeof room};
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    sigaltstack(&stack, NULL);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) sigaction(numbers[i], &action, NULL);
}

// ---- The start and the end

// This runs before any of the solution's own code does.
static void start(int count, char **arguments, char **environment) {
    static const char variable[] = "ETUDE_CHANNEL=";
    (void)count, (void)arguments;
    for (; *environment; environment++) {
        if (common(*environment, variable, SIZE_MAX, 1) == sizeof variable - 1) {
            char *rest;
            requests = (int)strtol(*environment + sizeof variable - 1, &rest, 10);
            replies = (int)strtol(rest + 1, NULL, 10);
        }
    }
    take(4); // the frame's length
    uint64_t allowed = take_number();
    if (allowed > 0) next_stop = limit = allowed;
    seed = take_number();
    stack_size = take_number();
    steps_per_second = take_number();
    main_is_void = (int)take_number();
    // Cases differ in their input, of which only the size can be had without reading it.
    seed = (seed + (uint64_t)syscall(SYS_lseek, 0, 0L, SEEK_END)) * 0x9e3779b97f4a7c15;
    syscall(SYS_lseek, 0, 0L, SEEK_SET);
    catch_signals();
}
__attribute__((used, section(".preinit_array"))) static void (*const start_first)(int, char **, char **) = start;

// This runs after the solution's destructors. The exit status decides whether the answer stands.
__attribute__((destructor(101))) static void finish(void) {
    begin('A');
    send_reply();
}

#define ENDS(name)                    \
    void __real_##name(int);          \
    void __wrap_##name(int status) {  \
        finish();                     \
        __real_##name(status);        \
    }

ENDS(_exit)
ENDS(_Exit)

int __real_main(int, char **, char **);

static int main_count;
static char **main_arguments, **main_environment;

static void run_main(void) {
    int status = __real_main(main_count, main_arguments, main_environment);
    exit(main_is_void ? 0 : status); // a void main leaves whatever was in the register
}

// main gets a stack that follows the exercise's limit on memory, and not the machine's settings.
int __wrap_main(int count, char **arguments, char **environment) {
    static ucontext_t context;
    main_count = count, main_arguments = arguments, main_environment = environment;
    stack_guard = mmap(NULL, GUARD + stack_size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (stack_guard == MAP_FAILED || mprotect(stack_guard + GUARD, stack_size, PROT_READ | PROT_WRITE) != 0) fail('M');
    getcontext(&context);
    context.uc_stack = (stack_t){.ss_sp = stack_guard + GUARD, .ss_size = stack_size};
    makecontext(&context, run_main, 0);
    return setcontext(&context);
}
