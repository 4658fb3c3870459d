#define _GNU_SOURCE

#include "base/os.h"

#include "base/arithmetic.h"

#include <dlfcn.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/sysinfo.h>
#endif

enum {
    HUGE_PAGE_BYTES = 2 << 20, /* on x86-64, and on AArch64 with 4 KiB pages */
    MAX_CPUS = 8192,           /* the most that Linux can be configured for */
};

/* The two numbers that start a control group's file; 0 for one that is absent or reads "max". */
static void read_limits(const char *path, uint64_t limits[2]) {
    char line[64];
    limits[0] = limits[1] = 0;
    FILE *file = fopen(path, "re");
    if (!file)
        return;
    if (fgets(line, sizeof line, file)) {
        char *rest = NULL;
        limits[0] = strtoull(line, &rest, 10);
        limits[1] = strtoull(rest, NULL, 10);
    }
    (void)fclose(file);
}

static size_t cpus_in_affinity_mask(void) {
#ifdef __linux__
    cpu_set_t mask[MAX_CPUS / CPU_SETSIZE];
    if (sched_getaffinity(0, sizeof mask, mask) == 0)
        return (size_t)CPU_COUNT_S(sizeof mask, mask);
#endif
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (size_t)count : 1;
}

size_t os_allowed_cpus(void) {
    const size_t cpus = cpus_in_affinity_mask();
    uint64_t limits[2];
    read_limits("/sys/fs/cgroup/cpu.max", limits);
    const uint64_t quota = limits[0];
    const uint64_t period = limits[1];
    if (quota == 0 || period == 0)
        return cpus;
    return (size_t)MIN(cpus, divide_up(quota, period));
}

uint64_t os_memory_bytes(void) {
    const uint64_t installed = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    uint64_t limits[2];
    read_limits("/sys/fs/cgroup/memory.max", limits);
    return limits[0] != 0 && limits[0] < installed ? limits[0] : installed;
}

uint64_t os_cache_bytes(void) {
#ifdef _SC_LEVEL3_CACHE_SIZE
    const long bytes = sysconf(_SC_LEVEL3_CACHE_SIZE);
    if (bytes > 0)
        return (uint64_t)bytes;
#endif
    return 0;
}

uint64_t os_backing_bytes(void) {
#ifdef __linux__
    struct sysinfo system;
    if (sysinfo(&system) == 0)
        return ((uint64_t)system.totalram + system.totalswap) * system.mem_unit;
#endif
    return UINT64_MAX; /* swap may grow on demand */
}

uint64_t os_mappable_bytes(void) {
    struct rlimit addresses, data;
    if (getrlimit(RLIMIT_AS, &addresses) != 0 || getrlimit(RLIMIT_DATA, &data) != 0)
        return UINT64_MAX;
    const rlim_t limit = MIN(addresses.rlim_cur, data.rlim_cur);
    return limit == RLIM_INFINITY ? UINT64_MAX : limit;
}

uint64_t os_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

void os_yield(void) {
    sched_yield();
}

void os_relax(void) {
#if defined(__x86_64__)
    __asm__ volatile("pause");
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

static uint8_t *map_anywhere(size_t bytes) {
    void *pages = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

void *os_map_pages(size_t bytes) {
    if (bytes < HUGE_PAGE_BYTES)
        return map_anywhere(bytes);
    if (bytes > PTRDIFF_MAX)
        return NULL;

    /* Only aligned ranges get huge pages, so map more than enough and cut off both ends. */
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const size_t kept = (size_t)align_up(bytes, page);
    uint8_t *mapping = map_anywhere(kept + HUGE_PAGE_BYTES);
    if (!mapping)
        return NULL;
    const size_t before = -(uintptr_t)mapping % HUGE_PAGE_BYTES;
    uint8_t *pages = mapping + before;
    if (before > 0)
        munmap(mapping, before);
    munmap(pages + kept, HUGE_PAGE_BYTES - before);
#ifdef MADV_HUGEPAGE
    madvise(pages, kept, MADV_HUGEPAGE); /* if refused, small pages serve */
#endif
    return pages;
}

void os_unmap_pages(void *pages, size_t bytes) {
    munmap(pages, bytes);
}

os_function_t *os_library_function(const char *library, const char *name) {
    /* Never closed: drivers leave threads and exit handlers that run their code. */
    void *handle = dlopen(library, RTLD_NOW | RTLD_LOCAL);
    if (!handle)
        return NULL;
    const void *symbol = dlsym(handle, name);
    os_function_t *function = NULL; /* ISO C has no cast from object to function pointers */
    memcpy((void *)&function, (const void *)&symbol, sizeof function);
    return function;
}
