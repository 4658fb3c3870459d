/* The host reads whole vectors and the gaps between elements, but nothing before a source's lowest
 * element or behind its highest. Here the pages on both sides fault. */
#include "support/files.h"
#include "support/support.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { RANK = 3 };

typedef struct {
    int64_t shape[RANK], strides[RANK];
} layout_t;

static const layout_t layouts[] = {
    {{70, 8, 200}, {1600, 1, 8}},   /* pixels to planes */
    {{90, 7, 107}, {20, 1, 0}},     /* repeated elements */
    {{9, 3001, 3}, {12004, 4, 1}},  /* RGB of RGBA */
    {{29, 3, 700}, {2, 41000, 58}}, /* short rows with gaps */
    {{37, 400, 9}, {10, 370, 1}},   /* narrow columns */
};

static size_t span_of(const layout_t *layout) {
    int64_t span = 1;
    for (size_t axis = 0; axis < RANK; axis++)
        span += (layout->shape[axis] - 1) * layout->strides[axis];
    return (size_t)span;
}

/* Each byte is 1, so all elements are alike. */
static void copy_and_sum(devbuf_type_t type, uint8_t *ones, const layout_t *layout) {
    DEVBUF_AUTO devbuf_t *source = NULL, *copy = NULL, *sums = NULL, *expected = NULL;
    assert_ok(devbuf_wrap_strided(type, ones, RANK, layout->shape, layout->strides, DEVBUF_READ,
                                  NULL, NULL, &source));
    assert_ok(devbuf_clone(source, &copy));
    assert_holds(copy, memset(scratch(devbuf_bytes(copy)), 1, devbuf_bytes(copy)));
    assert_ok(devbuf_reduce(DEVBUF_REDUCE_SUM, source, DEVBUF_DIMS(0), &sums));
    assert_ok(devbuf_reduce(DEVBUF_REDUCE_SUM, copy, DEVBUF_DIMS(0), &expected));
    assert_holds(sums, elements_of(expected));
}

TEST(a_source_may_begin_or_end_with_the_readable_memory) {
    static const devbuf_type_t types[] = {DEVBUF_U8, DEVBUF_F16, DEVBUF_BF16, DEVBUF_I32};
    const size_t page = (size_t)sysconf(_SC_PAGESIZE), room = MIB(1);
    uint8_t *pages = mmap(NULL, room + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_ptr_not_equal(pages, MAP_FAILED);
    uint8_t *start = pages + page;
    assert_int_equal(mprotect(start, room, PROT_READ | PROT_WRITE), 0);
    memset(start, 1, room);
    for (const layout_t *layout = layouts; layout < layouts + COUNT_OF(layouts); layout++) {
        for (size_t i = 0; i < COUNT_OF(types); i++) {
            copy_and_sum(types[i], start, layout);
            copy_and_sum(types[i], start + room - span_of(layout) * size_of(types[i]), layout);
        }
    }
    assert_int_equal(munmap(pages, room + 2 * page), 0);
}

TEST(the_callers_rows_may_have_unreadable_pages_between_them) {
    enum { ROWS = 64 };
    const int64_t page = sysconf(_SC_PAGESIZE), pitch = 2 * page;
    uint8_t *pages =
        mmap(NULL, (size_t)(ROWS * pitch), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_ptr_not_equal(pages, MAP_FAILED);
    for (uint8_t *row = pages; row < pages + ROWS * pitch; row += pitch) {
        assert_int_equal(mprotect(row, (size_t)page, PROT_READ | PROT_WRITE), 0);
        memset(row, 1, (size_t)page);
    }
    copy_and_sum(DEVBUF_U8, pages, &(layout_t){{ROWS, 8, page / 8}, {pitch, 1, 8}});
    copy_and_sum(DEVBUF_U8, pages + page - 3, &(layout_t){{ROWS, 999, 3}, {pitch, 0, 1}});
    copy_and_sum(DEVBUF_U8, pages + 1, &(layout_t){{ROWS, page / 4, 3}, {pitch, 4, 1}});
    assert_int_equal(munmap(pages, (size_t)(ROWS * pitch)), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_source_may_begin_or_end_with_the_readable_memory),
        cmocka_unit_test(the_callers_rows_may_have_unreadable_pages_between_them),
    };
    return RUN_TESTS(tests);
}
