/* Preloaded into a test's server. Its time of day lags by the seconds in the file SETBACK_FILE, 8 bytes.
 * libfaketime would do, but with the monotonic clock left alone its releases break Python's sleep. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <semaphore.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#define REAL(name) static typeof(name) *real; if (!real) real = dlsym(RTLD_NEXT, #name)

static const long none;
static const volatile long *setback = &none;

__attribute__((constructor)) static void map_file(void) {
    int file = open(getenv("SETBACK_FILE"), O_RDONLY);
    setback = mmap(NULL, sizeof none, PROT_READ, MAP_SHARED, file, 0);
    close(file);
}

int clock_gettime(clockid_t clock, struct timespec *now) {
    REAL(clock_gettime);
    int status = real(clock, now);
    if (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE) now->tv_sec -= *setback;
    return status;
}

int gettimeofday(struct timeval *now, void *zone) {
    struct timespec exact;
    clock_gettime(CLOCK_REALTIME, &exact);
    TIMESPEC_TO_TIMEVAL(now, &exact);
    return 0;
}

time_t time(time_t *copy) {
    struct timespec exact;
    clock_gettime(CLOCK_REALTIME, &exact);
    return copy ? *copy = exact.tv_sec : exact.tv_sec;
}

/* Its deadline is a time of day, which the kernel compares with its own. */
int sem_timedwait(sem_t *semaphore, const struct timespec *deadline) {
    REAL(sem_timedwait);
    return real(semaphore, &(struct timespec){deadline->tv_sec + *setback, deadline->tv_nsec});
}
