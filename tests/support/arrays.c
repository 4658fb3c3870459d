#include "support/arrays.h"

bool is_complex(devbuf_type_t type) {
    return part_of(type) != type;
}

plain_t plain_zeros(devbuf_type_t type, size_t rank, const int64_t *shape) {
    plain_t plain = {type, rank, count_elements(rank, shape), {0}, NULL};
    for (size_t axis = 0; axis < rank; axis++)
        plain.shape[axis] = shape[axis];
    plain.elements = scratch(plain.len * size_of(type) + 1);
    return plain;
}

plain_t plain_wholes(random_t *random, devbuf_type_t type, size_t rank, const int64_t *shape,
                     int64_t lowest, int64_t highest) {
    const plain_t plain = plain_zeros(type, rank, shape);
    for (size_t i = 0; i < plain.len * (is_complex(type) ? 2 : 1); i++)
        set_number(part_of(type), plain.elements, i,
                   (long double)random_between(random, lowest, highest));
    return plain;
}

plain_t plain_awkward(random_t *random, devbuf_type_t type, size_t rank, const int64_t *shape) {
    static const double special[] = {
        0.0, -0.0, (double)INFINITY, -(double)INFINITY, (double)NAN, -(double)NAN, 1, -1};
    const plain_t plain = plain_zeros(type, rank, shape);
    random_fill(random, plain.elements, plain.len * size_of(type));
    for (size_t i = 1; i < plain.len; i++) {
        if (random_one_in(random, 8))
            plain_set(&plain, i, (long double)special[random_below(random, COUNT_OF(special))]);
        else if (random_one_in(random, 8))
            plain_copy_element(&plain, i, &plain, random_below(random, i));
    }
    return plain;
}

plain_t plain_of(const devbuf_t *buffer) {
    const plain_t plain =
        plain_zeros(devbuf_type(buffer), devbuf_rank(buffer), devbuf_shape(buffer));
    assert_ok(devbuf_read(buffer, plain.type, plain.elements, plain.len));
    return plain;
}

long double plain_at(const plain_t *plain, size_t index) {
    return number_at(plain->type, plain->elements, index);
}

void plain_set(const plain_t *plain, size_t index, long double number) {
    set_number(plain->type, plain->elements, index, number);
}

void plain_copy_element(const plain_t *to, size_t to_index, const plain_t *from,
                        size_t from_index) {
    const size_t size = size_of(to->type);
    memcpy((uint8_t *)to->elements + to_index * size,
           (const uint8_t *)from->elements + from_index * size, size);
}

size_t plain_pitch(const plain_t *plain, size_t axis) {
    return count_elements(plain->rank - axis - 1, plain->shape + axis + 1);
}

devbuf_t *plain_buffer(const plain_t *plain) {
    return with_shape(buffer_from(test_device(), plain->type, plain->elements, plain->len),
                      plain->rank, plain->shape);
}

devbuf_t *plain_view(random_t *random, const plain_t *plain) {
    if (plain->len == 0 || plain->len > 100000 || random_one_in(random, 2))
        return plain_buffer(plain);
    return scattered_array(random, plain->type, plain->rank, plain->shape, plain->elements);
}

void check_same_numbers(source_line_t where, const devbuf_t *buffer, const plain_t *expected) {
    const plain_t actual = plain_of(buffer);
    if (actual.type != expected->type || actual.rank != expected->rank ||
        memcmp(actual.shape, expected->shape, actual.rank * sizeof(int64_t)) != 0)
        fail_at(where, "the result has another type or shape: %zu of %s", actual.len,
                devbuf_type_name(actual.type));
    const devbuf_type_t part = part_of(actual.type);
    for (size_t i = 0; i < actual.len * (is_complex(actual.type) ? 2 : 1); i++) {
        const long double got = number_at(part, actual.elements, i),
                          wanted = number_at(part, expected->elements, i);
        if (compare_in_order(got, wanted) != 0)
            fail_at(where, "number %zu of %zu %s is %Lg, not %Lg", i, actual.len,
                    devbuf_type_name(actual.type), got, wanted);
    }
}

int compare_in_order(long double a, long double b) {
    return isnan(a) || isnan(b) ? !!isnan(a) - !!isnan(b) : (a > b) - (a < b);
}
