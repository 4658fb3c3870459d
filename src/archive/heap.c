/* For the sources borrowed from libdevbuf. The idle memory that its version gives up is out of
 * reach from here. */
#include "base/heap.h"

void *heap_malloc(size_t bytes) {
    return malloc(bytes);
}
