/* Loading a safetensors file in $TMPDIR, from opening it to the last byte's arrival. Speeds here
 * count the bytes of the file, once. The file has just been written, so all but the cold cases come
 * from the page cache as far as that holds it. */
#define _GNU_SOURCE
#include "bench.h"

#ifdef BENCH_HAS_ARCHIVE

#include <devbuf/archive.h>
#include <devbuf/layer.h>

#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

/* topic_archive.py has the same numbers. */
enum { LARGE_COUNT = 64, SMALL_COUNT = 2000, SMALL_SHARE = 8 /* of the size, all together */ };
enum { DISK_READ_BYTES = 4 << 20 };

static struct {
    devbuf_device_t *device;
    char path[4096];
    size_t count, length; /* of the f16 tensors, and of each; the count is 0 without a file */
    devbuf_t *saved[SMALL_COUNT], *loaded[SMALL_COUNT];
} model;

static void release_all(devbuf_t **buffers) {
    for (size_t i = 0; i < model.count; i++) {
        devbuf_release(buffers[i]);
        buffers[i] = NULL;
    }
}

static void forget_loaded(void) {
    release_all(model.loaded);
    must(devbuf_device_trim(model.device));
    must(devbuf_device_trim(devbuf_host()));
}

static void remove_model(void) {
    if (model.count > 0)
        remove(model.path);
}

static void save_model(bench_t *bench, size_t count, size_t length) {
    static char texts[SMALL_COUNT][32];
    static const char *names[SMALL_COUNT];
    if (model.count > 0)
        return;
    const char *folder = getenv("TMPDIR");
    snprintf(model.path, sizeof model.path, "%s/devbuf_bench-%ld.safetensors",
             folder ? folder : "/tmp", (long)getpid());
    model.device = bench->device, model.count = count, model.length = length;
    atexit(remove_model);
    DEVBUF_AUTO devbuf_t *all = bench_input(bench, DEVBUF_F16, 0, count * length);
    for (size_t i = 0; i < count; i++) {
        snprintf(texts[i], sizeof texts[i], "layers.%u.weight", (unsigned)i);
        names[i] = texts[i];
        must(devbuf_slice(all, i * length, length, &model.saved[i]));
    }
    must(devbuf_archive_save(model.path, DEVBUF_ARCHIVE_SAFETENSORS, count, names,
                             (const devbuf_t **)model.saved, NULL));
}

/* A context asks for one call for each tensor. */
static devbuf_status_t run_load(void *one_by_one) {
    release_all(model.loaded);
    devbuf_archive_t *archive = NULL;
    must(devbuf_archive_open(model.path, &archive));
    if (!one_by_one)
        must(
            devbuf_archive_load_many(archive, model.count, NULL, model.device, NULL, model.loaded));
    for (size_t i = 0; one_by_one && i < model.count; i++)
        must(devbuf_archive_load(archive, devbuf_archive_name(archive, i), model.device, 0,
                                 &model.loaded[i]));
    devbuf_archive_release(archive);
    return devbuf_device_sync(model.device);
}

static bool has_arrived(void) {
    bool is_right = true;
    for (size_t i = 0; i < model.count; i += model.count / 16) {
        samples_t expected;
        samples_read(model.saved[model.count - 1 - i], &expected);
        is_right &= samples_match(model.loaded[model.count - 1 - i], &expected);
    }
    return is_right;
}

static bool verify_load(void *one_by_one) {
    for (size_t i = 0; i < model.count && model.loaded[i]; i += model.count / 16)
        samples_spoil(model.loaded[model.count - 1 - i]);
    must(run_load(one_by_one));
    return has_arrived();
}

/* ---- From the disk ---- */

/* A file system may ignore this, and then both cold cases show the page cache's speed. */
static int open_uncached(void) {
    const int file = open(model.path, O_RDONLY | O_CLOEXEC);
    if (file < 0 || posix_fadvise(file, 0, 0, POSIX_FADV_DONTNEED) != 0)
        must(devbuf_set_error(DEVBUF_ERR_IO, "cannot drop the file from the page cache"));
    return file;
}

typedef struct {
    int file;
    atomic_size_t next, bytes;
} disk_t;

static void read_disk(void *context, size_t thread) {
    (void)thread;
    disk_t *disk = context;
    void *data = aligned_alloc(4096, DISK_READ_BYTES);
    for (ssize_t got = DISK_READ_BYTES; data && got == DISK_READ_BYTES;) {
        got = pread(disk->file, data, DISK_READ_BYTES, (off_t)(disk->next++ * DISK_READ_BYTES));
        disk->bytes += got > 0 ? (size_t)got : 0;
    }
    free(data);
}

/* Every thread reads, past the page cache where the file system allows, and keeps nothing. */
static void measure_disk(bench_t *bench, const bench_case_t *work) {
    disk_t disk = {.file = open_uncached()};
    fcntl(disk.file, F_SETFL, O_DIRECT);
    const double start = seconds_now();
    must(devbuf_parallel_for(bench->threads, read_disk, &disk));
    bench_record(bench, work, disk.bytes >= work->bytes, seconds_now() - start);
    close(disk.file);
}

static void measure_once(bench_t *bench, const bench_case_t *work) {
    const double start = seconds_now();
    must(run_load(NULL));
    const double seconds = seconds_now() - start;
    bench_record(bench, work, has_arrived(), seconds);
}

static size_t resident_bytes(void) {
    char line[128] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    if (!file || !fgets(line, sizeof line, file))
        must(devbuf_set_error(DEVBUF_ERR_IO, "cannot read /proc/self/statm"));
    fclose(file);
    return strtoul(line + strcspn(line, " "), NULL, 10) * (size_t)sysconf(_SC_PAGESIZE);
}

/* From a state in which nothing idle is held. Pinned memory and staging stay in their pools after
 * the load, so what is resident then is the most that there was. */
static void measure_memory(const bench_t *bench, const bench_case_t *work) {
    devbuf_device_info_t info = {.struct_size = sizeof info};
    must(devbuf_device_info(model.device, &info));
    const bool is_in_host_memory =
        info.kind == DEVBUF_DEVICE_HOST || info.kind == DEVBUF_DEVICE_SOFTWARE;
    forget_loaded();
    const size_t expected = resident_bytes() + (is_in_host_memory ? work->bytes : 0);
    must(run_load(NULL));
    const size_t resident = resident_bytes();
    const size_t extra = resident > expected ? resident - expected : 0;
    if (bench->json)
        printf("{\"case\": \"%s\", \"length\": %zu, \"bytes\": %zu}\n", bench->case_name,
               work->length, extra);
    else
        printf("%-24s %9.2f MiB of extra host memory\n", bench->case_name, (double)extra * 0x1p-20);
}

static void measure_model(bench_t *bench, const char *name, size_t count, size_t bytes) {
    const size_t length = bytes / count / sizeof(devbuf_f16_t);
    static const char *const ways[] = {"first", "together", "one_by_one", "cold", "disk", "extra"};
    for (size_t way = 0; length > 0 && way < sizeof ways / sizeof *ways; way++) {
        if (!bench_select(bench, "%s/%s", name, ways[way]))
            continue;
        save_model(bench, count, length);
        const bench_case_t work = {count * length, count * length * sizeof(devbuf_f16_t),
                                   way == 2 ? &model : NULL, run_load, verify_load};
        switch (way) {
        case 0: /* with nothing in the device's pool */
            forget_loaded();
            measure_once(bench, &work);
            break;
        case 3:
            close(open_uncached());
            measure_once(bench, &work);
            break;
        case 4: measure_disk(bench, &work); break;
        case 5: measure_memory(bench, &work); break;
        default: bench_measure(bench, &work);
        }
    }
    remove_model();
    release_all(model.saved);
    release_all(model.loaded);
    model.count = 0;
}

void bench_archive(bench_t *bench) {
    measure_model(bench, "large", LARGE_COUNT, bench->bytes);
    measure_model(bench, "small", SMALL_COUNT, bench->bytes / SMALL_SHARE);
}

#else

void bench_archive(bench_t *bench) {
    (void)bench;
}

#endif
