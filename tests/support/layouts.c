#include "support/layouts.h"

#include "support/buffers.h"
#include "support/devices.h"

size_t count_elements(size_t rank, const int64_t *shape) {
    size_t count = 1;
    for (size_t axis = 0; axis < rank; axis++)
        count *= (size_t)shape[axis];
    return count;
}

devbuf_t *scattered_array(random_t *random, devbuf_type_t type, size_t rank, const int64_t *shape,
                          const void *elements) {
    int64_t strides[DEVBUF_MAX_RANK] = {0};
    int64_t span = random_one_in(random, 6) ? 2 : 1;
    int64_t offset = random_one_in(random, 2) ? 0 : random_between(random, 1, 17);
    const int64_t margin = offset;
    const size_t innermost = rank > 0 && random_one_in(random, 2) ? random_below(random, rank) : 0;
    for (size_t i = 0; i < rank; i++) {
        const size_t axis = rank - 1 - (i + innermost) % rank;
        const int64_t extent = MAX(shape[axis], 1);
        strides[axis] = random_one_in(random, 5) ? -span : span;
        if (strides[axis] < 0)
            offset += span * (extent - 1);
        span *= extent + random_one_in(random, 4);
    }
    /* Whatever is read from the gaps by mistake will show. */
    const size_t len = (size_t)(margin + span);
    void *bytes = random_scratch(random, len * devbuf_type_size(type));
    /* Laid out on the host, which needs no pipeline for it. */
    DEVBUF_AUTO devbuf_t *on_host = NULL, *laid_out = NULL;
    assert_ok(devbuf_wrap(type, bytes, len, &on_host));
    assert_ok(devbuf_as_strided(on_host, offset, rank, shape, strides, &laid_out));
    assert_ok(devbuf_write(laid_out, type, elements, count_elements(rank, shape)));

    DEVBUF_AUTO devbuf_t *all = buffer_from(test_device(), type, bytes, len);
    devbuf_t *view = NULL;
    assert_ok(devbuf_as_strided(all, offset, rank, shape, strides, &view));
    return view;
}

devbuf_t *with_shape(devbuf_t *flat, size_t rank, const int64_t *shape) {
    devbuf_t *view = NULL;
    assert_ok(devbuf_reshape(flat, rank, shape, DEVBUF_ROW_MAJOR, &view));
    devbuf_release(flat);
    return view;
}
