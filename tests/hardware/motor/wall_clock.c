/* Preloaded into the service: once the file $CLOCK_STEP exists, the wall clock is an hour ahead. */
#define _GNU_SOURCE
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

int clock_gettime(clockid_t clock, struct timespec *now)
{
    int result = syscall(SYS_clock_gettime, clock, now);
    if (clock == CLOCK_REALTIME && access(getenv("CLOCK_STEP"), F_OK) == 0)
        now->tv_sec += 3600;
    return result;
}
