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

// The parts share their variables, so they are compiled as one, in this order.
#include "channel.h"
#include "steps.h"
#include "chance.h"
#include "crashes.h"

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
