/* Processors, memory, time and libraries. Like the other os*.h, it is implemented once in posix/
 * and once in windows/. */
#ifndef DEVBUF_BASE_OS_H
#define DEVBUF_BASE_OS_H

#include <stddef.h>
#include <stdint.h>

/* These two respect a container's limits. */
size_t os_allowed_cpus(void); /* at least 1 */
uint64_t os_memory_bytes(void);

uint64_t os_cache_bytes(void);    /* of the processor's third level; 0 if unknown */
uint64_t os_backing_bytes(void);  /* memory and swap: no larger block could ever be filled */
uint64_t os_mappable_bytes(void); /* the process's limit on addresses or data; else UINT64_MAX */
uint64_t os_nanoseconds(void);    /* monotonic */
void os_yield(void);
void os_relax(void); /* one turn of a busy wait */

/* Whole pages, huge where the system has them; NULL on failure. */
void *os_map_pages(size_t bytes);
void os_unmap_pages(void *pages, size_t bytes);

/* The name that a shared library has on this system. */
#if defined(_WIN32)
#define OS_LIBRARY(on_linux, on_macos, on_windows) on_windows
#elif defined(__APPLE__)
#define OS_LIBRARY(on_linux, on_macos, on_windows) on_macos
#else
#define OS_LIBRARY(on_linux, on_macos, on_windows) on_linux
#endif

/* The named function of a shared library, which stays loaded; NULL without either. */
typedef void os_function_t(void);
os_function_t *os_library_function(const char *library, const char *name);

#endif
