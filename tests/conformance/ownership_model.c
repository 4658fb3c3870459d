/* Random calls on a set of handles, against a model in which nothing is lazy: each owner there is a
 * plain array, copied at once. Whatever the library defers must not show. */
#include "support/support.h"

enum { SLOTS = 12, MAX_LEN = 40, STEPS = 2500 };

typedef struct {
    uint8_t bytes[MAX_LEN];
} model_owner_t;

typedef struct {
    devbuf_t *handle; /* NULL in a free slot */
    model_owner_t *owner;
    size_t start, len;
    devbuf_type_t type; /* u8 or i8, between which a cast changes no bit */
    devbuf_device_t *device;
    bool writable;
} slot_t;

typedef struct {
    random_t random;
    slot_t slots[SLOTS];
    int adoptions, releases;
} model_t;

static uint8_t *bytes_of(const slot_t *slot) {
    return slot->owner->bytes + slot->start;
}

/* Gives the slot an owner of its own with the value that it has now. */
static void detach(slot_t *slot) {
    model_owner_t *owner = scratch(sizeof *owner);
    memcpy(owner->bytes, bytes_of(slot), slot->len);
    slot->owner = owner;
    slot->start = 0;
}

static void make_foreign(model_t *model, slot_t *slot) {
    random_t *random = &model->random;
    void *data = memcpy(scratch(MAX_LEN), bytes_of(slot), slot->len);
    slot->device = devbuf_host();
    slot->writable = random_one_in(random, 2);
    const devbuf_access_t access = slot->writable ? DEVBUF_READ_WRITE : DEVBUF_READ;
    model->adoptions++;
    if (random_one_in(random, 2))
        assert_ok(devbuf_adopt(slot->type, data, slot->len, access, count_release, &model->releases,
                               &slot->handle));
    else
        assert_ok(devbuf_wrap_strided(slot->type, data, DEVBUF_DIMS((int64_t)slot->len),
                                      (const int64_t[]){1}, access, count_release, &model->releases,
                                      &slot->handle));
}

static void make_new(model_t *model, slot_t *slot) {
    random_t *random = &model->random;
    *slot = (slot_t){.owner = random_scratch(random, sizeof(model_owner_t)),
                     .len = random_below(random, MAX_LEN + 1),
                     .type = DEVBUF_U8,
                     .device = test_device(),
                     .writable = true};
    if (random_one_in(random, 4)) {
        make_foreign(model, slot);
        return;
    }
    const devbuf_memory_t memory = (devbuf_memory_t)random_below(random, 3);
    slot->handle = new_in_memory(slot->device, memory, slot->type, slot->len);
    assert_ok(devbuf_write(slot->handle, slot->type, bytes_of(slot), slot->len));
}

static devbuf_type_t other_type(devbuf_type_t type) {
    return type == DEVBUF_U8 ? DEVBUF_I8 : DEVBUF_U8;
}

static devbuf_device_t *random_device(model_t *model) {
    return random_one_in(&model->random, 4) ? devbuf_host() : test_device();
}

static void derive_view(model_t *model, slot_t *slot, const devbuf_t *source) {
    random_t *random = &model->random;
    if (random_one_in(random, 4)) {
        slot->handle = view_of(source, DEVBUF_READ);
        slot->writable = false;
    } else if (random_one_in(random, 3)) {
        slot->type = other_type(slot->type);
        slot->handle = bitcast_of(source, slot->type);
    } else {
        const size_t start = random_below(random, slot->len / 2 + 1);
        slot->len -= start + random_below(random, slot->len / 3 + 1);
        slot->start += start;
        slot->handle = slice_of(source, start, slot->len);
    }
}

static void derive_owner(model_t *model, slot_t *slot, const devbuf_t *source) {
    const size_t choice = random_below(&model->random, 8);
    detach(slot);
    slot->writable = choice >= 3;
    if (choice < 3) {
        slot->handle = share_of(source);
    } else if (choice < 6) {
        slot->handle = cow_of(source);
    } else if (choice < 7) {
        assert_ok(devbuf_clone(source, &slot->handle));
    } else {
        slot->device = random_device(model);
        assert_ok(devbuf_to_device(source, slot->device, &slot->handle));
    }
}

static void assert_write_status(const slot_t *slot, devbuf_status_t status) {
    assert_int_equal(status, slot->writable ? DEVBUF_OK : DEVBUF_ERR_READ_ONLY);
}

static void write_elements(model_t *model, const slot_t *slot) {
    random_t *random = &model->random;
    uint8_t bytes[MAX_LEN];
    random_fill(random, bytes, sizeof bytes);
    const devbuf_scalar_t first = scalar_at(slot->type, bytes, 0);
    const size_t choice = random_below(random, 4);
    if (choice == 0) {
        assert_write_status(slot, devbuf_fill(slot->handle, &first));
        memset(bytes, bytes[0], sizeof bytes);
    } else if (choice == 1 && slot->len > 0) {
        assert_write_status(slot, devbuf_set(slot->handle, DEVBUF_DIMS(0), &first));
        memcpy(bytes + 1, bytes_of(slot) + 1, slot->len - 1);
    } else if (choice == 2 && slot->len > 0 && slot->writable && devbuf_is_mappable(slot->handle)) {
        uint8_t *data = map_of(slot->handle, DEVBUF_READ_WRITE);
        data[0] = bytes[0];
        devbuf_unmap(slot->handle, data);
        memcpy(bytes + 1, bytes_of(slot) + 1, slot->len - 1);
    } else {
        assert_write_status(slot, devbuf_write(slot->handle, slot->type, bytes, slot->len));
    }
    if (slot->writable)
        memcpy(bytes_of(slot), bytes, slot->len);
}

static void copy_elements(const slot_t *dst, const slot_t *src) {
    const size_t len = dst->len < src->len ? dst->len : src->len;
    DEVBUF_AUTO devbuf_t *head = slice_of(dst->handle, 0, len);
    DEVBUF_AUTO devbuf_t *tail = slice_of(src->handle, src->len - len, len);
    assert_write_status(dst, devbuf_cast_into(head, tail));
    if (dst->writable)
        memmove(bytes_of(dst), bytes_of(src) + src->len - len, len);
}

static void make_mutable(slot_t *slot) {
    assert_ok(devbuf_make_mut(slot->handle));
    if (!slot->writable)
        detach(slot);
    slot->writable = true;
}

static void move(model_t *model, slot_t *slot) {
    devbuf_device_t *device = random_device(model);
    const devbuf_type_t type =
        random_one_in(&model->random, 2) ? other_type(slot->type) : slot->type;
    assert_ok(devbuf_move(slot->handle, device, type));
    if (device == slot->device && type == slot->type)
        return;
    detach(slot);
    slot->device = device;
    slot->type = type;
    /* Whether a moved handle is writable is not promised, but it can be made so. */
    assert_ok(devbuf_make_mut(slot->handle));
    slot->writable = true;
}

static void take_step(model_t *model) {
    random_t *random = &model->random;
    slot_t *slot = &model->slots[random_below(random, SLOTS)];
    const slot_t *other = &model->slots[random_below(random, SLOTS)];
    const size_t choice = random_below(random, 12);
    if (!slot->handle && (!other->handle || choice == 0)) {
        make_new(model, slot);
    } else if (!slot->handle) {
        *slot = *other;
        (choice < 6 ? derive_view : derive_owner)(model, slot, other->handle);
    } else if (choice < 5) {
        release_now(&slot->handle);
    } else if (choice < 8 || !other->handle) {
        write_elements(model, slot);
    } else if (choice < 10) {
        copy_elements(slot, other);
    } else if (choice < 11) {
        make_mutable(slot);
    } else {
        move(model, slot);
    }
}

static void check_slot(const model_t *model, const slot_t *slot) {
    assert_ptr_equal(devbuf_device(slot->handle), slot->device);
    assert_int_equal(devbuf_type(slot->handle), slot->type);
    assert_int_equal(devbuf_len(slot->handle), slot->len);
    assert_int_equal(devbuf_is_writable(slot->handle), slot->writable);
    assert_holds(slot->handle, bytes_of(slot));
    for (const slot_t *other = model->slots; other < model->slots + SLOTS; other++) {
        if (!other->handle || other->owner != slot->owner)
            continue;
        assert_int_equal(devbuf_share_count(other->handle), devbuf_share_count(slot->handle));
        const bool overlap = slot->len > 0 && other->len > 0 &&
                             slot->start < other->start + other->len &&
                             other->start < slot->start + slot->len;
        if (overlap && slot->writable)
            assert_true(devbuf_may_alias(slot->handle, other->handle));
    }
}

static void run_model(uint64_t seed, size_t steps_between_checks) {
    model_t *model = scratch(sizeof *model);
    model->random = random_seeded(seed);
    for (size_t step = 1; step <= STEPS; step++) {
        take_step(model);
        for (size_t i = 0; step % steps_between_checks == 0 && i < SLOTS; i++)
            if (model->slots[i].handle)
                check_slot(model, &model->slots[i]);
    }
    for (size_t i = 0; i < SLOTS; i++)
        devbuf_release(model->slots[i].handle);
    assert_int_equal(model->releases, model->adoptions);
}

TEST(handles_follow_the_model_after_every_few_calls) {
    run_model(1, testing_host() ? 1 : 5);
}

TEST(handles_follow_the_model_with_work_left_queued) {
    run_model(2, 50);
    run_model(3, 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(handles_follow_the_model_after_every_few_calls),
        cmocka_unit_test(handles_follow_the_model_with_work_left_queued),
    };
    return RUN_DEVICE_TESTS(tests);
}
