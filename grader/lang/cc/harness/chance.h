// Chance: the clocks start at the seed and move with the steps.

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
