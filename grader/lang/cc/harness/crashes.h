// Crashes, and their reports.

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
