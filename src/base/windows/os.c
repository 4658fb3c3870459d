#include "base/os.h"

#include "base/arithmetic.h"
#include "base/windows/os_text.h"

#include <stdlib.h>
#include <string.h>

enum { NANOSECONDS_PER_SECOND = 1000000000 };

/* A mask covers one group of at most 64, so it counts only where someone has narrowed it. */
size_t os_allowed_cpus(void) {
    DWORD_PTR own = 0, all = 0;
    if (GetProcessAffinityMask(GetCurrentProcess(), &own, &all) && own != 0 && own != all)
        return (size_t)__builtin_popcountll(own);
    const DWORD count = GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    return MAX(count, 1);
}

static MEMORYSTATUSEX memory_status(void) {
    MEMORYSTATUSEX status = {.dwLength = sizeof status};
    GlobalMemoryStatusEx(&status);
    return status;
}

uint64_t os_memory_bytes(void) {
    const uint64_t installed = memory_status().ullTotalPhys, limit = os_mappable_bytes();
    return MIN(installed, limit);
}

uint64_t os_cache_bytes(void) {
    SYSTEM_LOGICAL_PROCESSOR_INFORMATION parts[512]; /* for one group of 64 processors */
    DWORD bytes = sizeof parts;
    if (!GetLogicalProcessorInformation(parts, &bytes))
        return 0;
    for (size_t i = 0; i < bytes / sizeof *parts; i++)
        if (parts[i].Relationship == RelationCache && parts[i].Cache.Level == 3)
            return parts[i].Cache.Size;
    return 0;
}

uint64_t os_backing_bytes(void) {
    const MEMORYSTATUSEX status = memory_status();
    return MAX(status.ullTotalPhys, status.ullTotalPageFile);
}

uint64_t os_mappable_bytes(void) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION job;
    if (!QueryInformationJobObject(NULL, JobObjectExtendedLimitInformation, &job, sizeof job, NULL))
        return UINT64_MAX;
    const DWORD limits = job.BasicLimitInformation.LimitFlags;
    return MIN(limits & JOB_OBJECT_LIMIT_PROCESS_MEMORY ? job.ProcessMemoryLimit : UINT64_MAX,
               limits & JOB_OBJECT_LIMIT_JOB_MEMORY ? job.JobMemoryLimit : UINT64_MAX);
}

uint64_t os_nanoseconds(void) {
    LARGE_INTEGER counter, frequency;
    QueryPerformanceCounter(&counter);
    QueryPerformanceFrequency(&frequency);
    const uint64_t ticks = (uint64_t)counter.QuadPart, rate = (uint64_t)frequency.QuadPart;
    return ticks / rate * NANOSECONDS_PER_SECOND + ticks % rate * NANOSECONDS_PER_SECOND / rate;
}

void os_yield(void) {
    SwitchToThread();
}

void os_relax(void) {
    YieldProcessor();
}

/* Large pages need a privilege that programs do not have. */
void *os_map_pages(size_t bytes) {
    return VirtualAlloc(NULL, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void os_unmap_pages(void *pages, size_t bytes) {
    (void)bytes;
    VirtualFree(pages, 0, MEM_RELEASE);
}

/* A bare name is sought beside the program and in the system, but not in the working folder or on
 * PATH, where anyone may have left a file of that name. */
os_function_t *os_library_function(const char *library, const char *name) {
    const DWORD beside = strpbrk(library, "/\\") ? LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR : 0;
    wchar_t *wide = beside ? os_wide_path(library) : os_widen(library);
    const HMODULE module =
        wide ? LoadLibraryExW(wide, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS | beside) : NULL;
    free(wide);
    return module ? (os_function_t *)GetProcAddress(module, name) : NULL;
}
