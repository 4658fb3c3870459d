/* Any bytes as an archive. It is refused with a message, or lists entries that load in the shape
 * that it gave, unless they are refused in turn. An index finds one shard beside it, "shard". */
#include <devbuf/archive.h>

#include <stdlib.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static char folder[] = "/tmp/devbuf-fuzz-XXXXXX", input[64], shard[64];

static void require(bool condition) {
    if (!condition) {
        fprintf(stderr, "last error: %s\n", devbuf_last_error());
        abort();
    }
}

static void remove_folder(void) {
    remove(input);
    remove(shard);
    rmdir(folder);
}

static void make_folder(void) {
    require(mkdtemp(folder) != NULL);
    snprintf(input, sizeof input, "%s/input", folder);
    snprintf(shard, sizeof shard, "%s/shard", folder);
    atexit(remove_folder);
    DEVBUF_AUTO devbuf_t *b = NULL;
    require(!devbuf_ones(devbuf_host(), DEVBUF_U8, 3, &b) &&
            !devbuf_archive_save(shard, DEVBUF_ARCHIVE_SAFETENSORS, 1, (const char *[]){"a"},
                                 (const devbuf_t *[]){b}, NULL));
}

static void check_entry(devbuf_archive_t *archive, const char *name, size_t size) {
    enum { DEFLATE_MAX_RATIO = 1032 };
    devbuf_archive_entry_t entry = {.struct_size = sizeof entry};
    require(devbuf_archive_describe(archive, name, &entry) == DEVBUF_OK);
    require((entry.type == 0) == (entry.refusal != NULL));
    require(entry.refusal || entry.bytes <= DEFLATE_MAX_RATIO * size);
    DEVBUF_AUTO devbuf_t *b = NULL, *row = NULL;
    const devbuf_status_t status = devbuf_archive_load(archive, name, devbuf_host(), 0, &b);
    if (status != DEVBUF_OK) {
        require(!b && status == (entry.refusal ? DEVBUF_ERR_UNSUPPORTED : DEVBUF_ERR_BAD_FORMAT));
        return;
    }
    require(devbuf_type(b) == entry.type && devbuf_rank(b) == entry.rank &&
            devbuf_bytes(b) == entry.bytes);
    if (entry.rank > 0 && entry.shape[0] > 1 && entry.bytes > 0)
        require(!devbuf_archive_load_rows(archive, name, 1, 1, devbuf_host(), DEVBUF_F32, &row));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!input[0])
        make_folder();
    remove(input); /* some file systems flush a file that is truncated and written again */
    FILE *file = fopen(input, "wb");
    require(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
    devbuf_archive_t *archive = NULL;
    if (devbuf_archive_open(input, &archive) != DEVBUF_OK) {
        require(!archive && strstr(devbuf_last_error(), "devbuf_archive_open: \""));
        return 0;
    }
    for (size_t i = 0; i < devbuf_archive_count(archive); i++)
        check_entry(archive, devbuf_archive_name(archive, i), size);
    devbuf_archive_release(archive);
    return 0;
}
