#include "io/signature.h"

#include "base/arithmetic.h"

#include <string.h>

#define USE_ARCHIVE "open it with devbuf_archive_open, of libdevbuf-archive"

static const struct {
    const char *magic;
    signature_t signature;
} magics[] = {
    {NPY_MAGIC, {FILE_NPY, "a single .npy array; read it with devbuf_load"}},
    {"PK\x03\x04", {FILE_ZIP, "a zip archive, such as a .npz; " USE_ARCHIVE ", or unzip it"}},
    {"PK\x05\x06", {FILE_ZIP, "an empty zip archive, such as a .npz with no arrays"}},
    {"GGUF",
     {FILE_FOREIGN, "GGUF, which is not read here; use the model's safetensors, or convert it with "
                    "the gguf Python package"}},
    {"\x1F\x8B", {FILE_FOREIGN, "compressed with gzip; decompress it first"}},
    {"\x89HDF", {FILE_FOREIGN, "HDF5; write the arrays with NumPy"}},
    {"\x80", {FILE_FOREIGN, "a Python pickle, it seems; write the arrays with NumPy"}},
    {"version https://git-lfs",
     {FILE_FOREIGN, "a Git LFS pointer; fetch the real file with git lfs pull"}},
};

static bool opens_object(const uint8_t *text, size_t bytes) {
    size_t at = 0;
    while (at < bytes && text[at] && strchr(" \t\r\n", text[at]))
        at++;
    return at < bytes && text[at] == '{';
}

signature_t signature_of(const uint8_t *start, size_t bytes) {
    static const signature_t safetensors = {FILE_SAFETENSORS, "safetensors; " USE_ARCHIVE};
    /* It has no magic, and the low bytes of its header's length may look like any other's. */
    uint64_t length = UINT64_MAX;
    bytes = MIN(bytes, SIGNATURE_BYTES);
    const bool has_header =
        bytes > sizeof length && opens_object(start + sizeof length, bytes - sizeof length);
    if (has_header)
        memcpy(&length, start, sizeof length);
    if (length <= UINT32_MAX)
        return safetensors;
    for (size_t i = 0; i < COUNT_OF(magics); i++)
        if (bytes >= strlen(magics[i].magic) &&
            memcmp(start, magics[i].magic, strlen(magics[i].magic)) == 0)
            return magics[i].signature;
    if (opens_object(start, bytes))
        return (signature_t){FILE_JSON_OBJECT,
                             "a JSON object; if it is the index of a sharded model, " USE_ARCHIVE};
    /* A length that is far too large is reported as such, unless its bytes may be text. */
    return has_header && (start[7] == 0 || start[7] > '~') ? safetensors
                                                           : (signature_t){FILE_UNKNOWN, NULL};
}
