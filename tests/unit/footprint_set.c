/* The set of footprints against a plain list, and how much of it mirrors and mappings look at. */
#include "backend/footprint_set.h"

#include "support/support.h"

/* A search asks for the span of its footprint at each subtree that it considers. */
static size_t looks;

span_t __real_footprint_span(const footprint_t *footprint);
span_t __wrap_footprint_span(const footprint_t *footprint);
span_t __wrap_footprint_span(const footprint_t *footprint) {
    looks++;
    return __real_footprint_span(footprint);
}

enum { MEMBERS = 200, PITCH = 24, ARENA = 1024 };

typedef struct {
    member_t member;
    int64_t extents[2], strides[2];
    bool covers[ARENA];
} tile_t;

static footprint_t random_tile(random_t *random, tile_t *tile) {
    const int64_t start = random_between(random, 0, ARENA / 2);
    tile->extents[0] = random_between(random, 1, 8);
    tile->extents[1] = random_between(random, 1, 4);
    tile->strides[0] = random_one_in(random, 30) ? PITCH + 1 : PITCH;
    tile->strides[1] = random_between(random, 0, 2);
    memset(tile->covers, 0, ARENA);
    for (int64_t row = 0; row < tile->extents[0]; row++)
        for (int64_t column = 0; column < tile->extents[1]; column++)
            tile->covers[start + row * tile->strides[0] + column * tile->strides[1]] = true;
    return (footprint_t){(uint64_t)start, 1, 2, tile->extents, tile->strides};
}

static bool tiles_meet(const tile_t *a, const tile_t *b) {
    for (size_t i = 0; i < ARENA; i++)
        if (a->covers[i] && b->covers[i])
            return true;
    return false;
}

TEST(a_write_takes_out_every_member_that_it_meets_and_none_that_is_clear_of_it) {
    random_t random = random_seeded(1);
    tile_t *tiles = scratch(MEMBERS * sizeof *tiles), written;
    footprint_set_t set = {NULL};
    for (size_t round = 0; round < 300; round++) {
        for (tile_t *tile = tiles; tile < tiles + MEMBERS; tile++) {
            if (tile->member.is_in_set && random_one_in(&random, 4))
                footprint_set_remove(&set, &tile->member);
            if (!tile->member.is_in_set)
                footprint_set_add(&set, &tile->member, random_tile(&random, tile));
        }
        const footprint_t footprint = random_tile(&random, &written);
        footprint_set_remove_overlapping(&set, &footprint);
        assert_null(footprint_set_find(&set, &footprint));
        for (const tile_t *tile = tiles; tile < tiles + MEMBERS; tile++)
            assert_true(tile->member.is_in_set
                            ? !tiles_meet(tile, &written)
                            : footprints_may_overlap(&tile->member.footprint, &footprint));
    }
}

enum { LINES = 4000, LOOKS_PER_LINE = 600 /* a list would take thousands */ };

static void mirror_and_map_each_line(int64_t axis) {
    const int64_t shape[] = {axis == 0 ? LINES : 3, axis == 0 ? 3 : LINES};
    DEVBUF_AUTO devbuf_t *whole = NULL;
    assert_ok(devbuf_new_nd(devbuf_host(), DEVBUF_I32, 2, shape, NULL, &whole));
    struct {
        devbuf_t *view;
        devbuf_mirror_t *mirror;
        void *data;
    } *const lines = scratch(LINES * sizeof *lines);
    looks = 0;
    for (int64_t i = 0; i < LINES; i++) {
        DEVBUF_AUTO devbuf_t *side = NULL;
        assert_ok(devbuf_select(whole, axis, i, &lines[i].view));
        assert_ok(devbuf_mirror_new(lines[i].view, devbuf_host(), &lines[i].mirror));
        assert_ok(devbuf_fill(lines[i].view, DEVBUF_SCALAR(i)));
        assert_ok(devbuf_mirror_view(lines[i].mirror, DEVBUF_SIDE_DEVICE, DEVBUF_READ, &side));
    }
    for (size_t i = 0; i < LINES; i++) {
        assert_false(devbuf_mirror_is_dirty(lines[i].mirror, DEVBUF_SIDE_HOST));
        lines[i].data = map_of(lines[i].view, DEVBUF_WRITE | DEVBUF_STRIDED);
    }
    for (size_t i = 0; i < LINES; i++) {
        devbuf_unmap(lines[i].view, lines[i].data);
        assert_true(devbuf_mirror_is_dirty(lines[i].mirror, DEVBUF_SIDE_HOST));
        devbuf_mirror_release(lines[i].mirror);
        devbuf_release(lines[i].view);
    }
    assert_in_range(looks, LINES, LINES * LOOKS_PER_LINE);
}

TEST(mirrors_and_mappings_of_rows_look_at_few_others) {
    mirror_and_map_each_line(0);
}

TEST(mirrors_and_mappings_of_columns_look_at_few_others) {
    mirror_and_map_each_line(1);
}

TEST(mappings_of_one_handle_at_many_addresses_look_at_few_others) {
    DEVBUF_AUTO devbuf_t *b = new_buffer(devbuf_host(), DEVBUF_I32, 1);
    void **data = scratch(LINES * sizeof *data);
    for (size_t i = 0; i < LINES; i++) {
        DEVBUF_AUTO devbuf_t *shared = share_of(b);
        assert_ok(devbuf_make_mut(b));
        data[i] = map_of(b, DEVBUF_READ);
    }
    looks = 0;
    for (size_t i = 0; i < LINES; i++)
        devbuf_unmap(b, data[i]);
    assert_in_range(looks, LINES, LINES * LOOKS_PER_LINE);
    assert_ok(devbuf_resize(b, 2)); /* no mapping is left */
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_write_takes_out_every_member_that_it_meets_and_none_that_is_clear_of_it),
        cmocka_unit_test(mirrors_and_mappings_of_rows_look_at_few_others),
        cmocka_unit_test(mirrors_and_mappings_of_columns_look_at_few_others),
        cmocka_unit_test(mappings_of_one_handle_at_many_addresses_look_at_few_others),
    };
    return RUN_TESTS(tests);
}
