// One pass of a radix sort, over a digit of 8 bits. Rows are cut into chunks, one for each group.
// The groups count their digits, a scan turns [row, digit, chunk] of counts into places, and the
// groups move their elements there. So no group ever waits for another.
#include "arrays.glsl"
#include "order.glsl"

const uint DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS;

uvec2 source = take_pair(), table = take_pair(), row_length = take_pair();
uint groups = take_word(), chunks = take_word(), chunk_length = take_word();
uint shift = take_word(), flip = take_word();

uint row = group_number() / chunks, chunk = group_number() % chunks;
uvec2 chunk_start = wide_product(chunk, chunk_length);
uvec2 chunk_index = add_64(multiply_64(wide(row), row_length), chunk_start);
uint chunk_count = count_from(chunk_start, chunk_length, row_length);

uint digit_of(uvec2 bits) {
    const uvec2 key = order_key(bits, flip);
    return bitfieldExtract(KEY_WORDS == 2 && shift >= 32 ? key.y : key.x, int(shift % 32), int(DIGIT_BITS));
}

uvec2 table_at(uint digit, uint size) {
    return at(table, add_64(wide_product(row, DIGITS * chunks), wide(digit * chunks + chunk)), size);
}
