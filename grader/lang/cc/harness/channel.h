// Replies to etude, and its one request.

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
