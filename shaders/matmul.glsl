// What the kernels of matrix products share: finding a block, loading runs of its operands,
// arithmetic on vectors of sums, and storing them.
#include "prelude.glsl"

#include "parameters.glsl"

#include "convert.glsl"
#include "matmul_interface.h"

layout(constant_id = CONSTANT_SHAPE) const uint SHAPE = 0;
#define SHAPE_FIELD(place) (1u << (SHAPE >> (place) & 15u))

const uint DST = 0, A = 1, B = 2, C = 3;
const uint INNER = 0, COLUMNS = 1, ROWS = 2;

const uint TYPE = OPERATION; // of the sums
const uint SIZE = SIZE_OF(TYPE);
const uint SUMS = VECTOR_BYTES / (SIZE < 4 ? 4 : SIZE); // in a vector
const uint BLOCK_ROWS = LANES, BLOCK_COLUMNS = UNROLL, DEPTH = SHAPE_FIELD(SHAPE_DEPTH);
const bool SUMS_INTEGERS = IS_FLOAT(TYPE) == IS_COMPLEX(TYPE);

#define OF_OPERAND(name, operand) (operand == A ? name##_1 : operand == B ? name##_2 : name##_3)

bool runs_inner(const uint operand) {
    return (OF_OPERAND(MODE, operand) & RUN_INNER) != 0;
}

uint block_length(const uint operand) {
    return operand == A ? BLOCK_ROWS : BLOCK_COLUMNS;
}

// ---- The block ----

ivec4 offsets; // of each operand, to the block's first element
ivec3 left;    // from there to the end of each axis; for the inner one, of the chunk

uint item_count(const uint axis) {
    return parameter(WORD_AXIS(OPERANDS, axis));
}

// Blocks are taken down a band of rows before the next column, so that those which run together
// have more of their operands in common. An item beyond the last has nothing left.
void find_block(uint item, const uint band_rows) {
    uint column = take_position(item, COLUMNS), row = take_position(item, ROWS), outermost = row;
    offsets = outer_offsets(item, ROWS + 1);
    [[unroll]] for (uint axis = ROWS + 1; axis < RANK; axis++)
        outermost = take_position(item, axis);
    if (band_rows > 1) {
        const uint top = row - row % band_rows, height = min(band_rows, item_count(ROWS) - top);
        const uint place = (row - top) * item_count(COLUMNS) + column;
        column = place / height;
        row = top + place % height;
    }
    const int chunk = int(parameter(WORD_AXIS(OPERANDS, INNER) + 1));
    const ivec3 first = ivec3(gl_WorkGroupID.y * chunk, column * BLOCK_COLUMNS, row * BLOCK_ROWS);
    left = ivec3(item_count(INNER), parameter(WORD_COLUMNS), parameter(WORD_ROWS)) - first;
    left[INNER] = min(left[INNER], chunk);
    if (outermost >= item_count(RANK - 1))
        left = ivec3(0);
    [[unroll]] for (uint operand = 0; operand < OPERANDS; operand++)
        offsets[operand] += (operand == DST ? int(gl_WorkGroupID.y) : first[INNER]) * operand_stride(operand, INNER) +
                            first[COLUMNS] * operand_stride(operand, COLUMNS) +
                            first[ROWS] * operand_stride(operand, ROWS);
}

// ---- Loading ----

// The bits of `lanes` elements, `step` apart. Those from `count` on are 0, and are not read.
uvec4 load_run(const uint operand, int offset, int step, const uint lanes, int count) {
    const uint mode = OF_OPERAND(MODE, operand), size = OF_OPERAND(SIZE, operand);
    const uvec2 address = advance(operand_address(operand), offset, size);
    uvec4 bits = uvec4(0);
    if ((mode & RUN_ALIGNED) != 0) {
        if (count > 0)
            bits = load(address, lanes * size);
    } else if ((mode & RUN_SHIFTED) != 0) {
        if (count > 0)
            bits = load_shifted(address, lanes * size, size);
        if (count < int(lanes)) {
            [[unroll]] for (int word = 0; word < 4; word++)
                bits[word] = bitfieldExtract(bits[word], 0, clamp(count * int(size) - 4 * word, 0, 4) * 8);
        }
    } else if (size < 4) {
        [[dont_unroll]] for (int lane = 0; lane < min(count, int(lanes)); lane++)
            set_lane(bits, size, lane, load(advance(address, lane * step, size), size));
    } else {
        [[unroll]] for (int lane = 0; lane < lanes; lane++) {
            uvec4 element = uvec4(0);
            if (lane < count)
                element = load(advance(address, lane * step, size), size);
            set_lane(bits, size, lane, element);
        }
    }
    return bits;
}

uint outer_axis(const uint operand) {
    return operand == A ? ROWS : COLUMNS;
}

// Of a or b, at a row or column of the block and a place along its inner axis.
int factor_offset(const uint operand, int outer, int inner) {
    return offsets[operand] + outer * operand_stride(operand, outer_axis(operand)) + inner * operand_stride(operand, INNER);
}

uvec2 factor_address(const uint operand, int outer, int inner) {
    return advance(operand_address(operand), factor_offset(operand, outer, inner), OF_OPERAND(SIZE, operand));
}

// Any run of a or b.
uvec4 load_factors(const uint operand, int outer, int inner, const uint lanes) {
    const uint axis = outer_axis(operand);
    const ivec2 room = ivec2(left[INNER] - inner, left[axis] - outer);
    const ivec2 along = runs_inner(operand) ? room : room.yx;
    const int step = runs_inner(operand) ? operand_stride(operand, INNER) : operand_stride(operand, axis);
    return load_run(operand, factor_offset(operand, outer, inner), step, lanes, along.y > 0 ? along.x : 0);
}

// One element of a run, in the type of the sums. Arithmetic promises no particular NaN.
uvec4 number_at(const uint operand, uvec4 run, const uint lane) {
    const uint type = OF_OPERAND(TYPE, operand);
    const uvec4 element = get_lane(run, OF_OPERAND(SIZE, operand), lane);
    if (TYPE == F32 && IS_FLOAT(type))
        return uvec4(widen_number(element.x, type), 0, 0, 0);
    return convert(element, TYPE, type);
}

uvec4 vector_of(const uint operand, uvec4 run) {
    uvec4 vector = uvec4(0);
    [[unroll]] for (uint lane = 0; lane < SUMS; lane++)
        set_lane(vector, SIZE, lane, number_at(operand, run, lane));
    return vector;
}

// ---- Arithmetic on vectors ----

#ifdef FLOAT64
dvec2 doubles(uvec4 bits) {
    return dvec2(packDouble2x32(bits.xy), packDouble2x32(bits.zw));
}

uvec4 bits_of(dvec2 values) {
    return uvec4(unpackDouble2x32(values.x), unpackDouble2x32(values.y));
}

uvec4 add(uvec4 a, uvec4 b) {
    return bits_of(doubles(a) + doubles(b));
}

uvec4 multiply_parts_add(uvec4 number, uvec4 vector, uvec4 sums) {
    return bits_of(fma(doubles(number).xx, doubles(vector), doubles(sums)));
}

uvec4 multiply_add(uvec4 number, uvec4 vector, uvec4 sums) {
    const uvec4 real = multiply_parts_add(number, vector, sums);
    const double imaginary = doubles(number).y;
    return TYPE == C128 ? bits_of(fma(dvec2(-imaginary, imaginary), doubles(vector).yx, doubles(real))) : real;
}
#else
uvec4 add(uvec4 a, uvec4 b) {
    if (SUMS_INTEGERS)
        return SIZE == 4 ? a + b : uvec4(add_64(a.xy, b.xy), add_64(a.zw, b.zw));
    return floatBitsToUint(uintBitsToFloat(a) + uintBitsToFloat(b));
}

uvec4 multiply_parts_add(uvec4 number, uvec4 vector, uvec4 sums) {
    return floatBitsToUint(fma(uintBitsToFloat(number.xxxx), uintBitsToFloat(vector), uintBitsToFloat(sums)));
}

uvec4 multiply_add(uvec4 number, uvec4 vector, uvec4 sums) {
    if (SUMS_INTEGERS)
        return add(sums, SIZE == 4 ? number.x * vector
                                   : uvec4(multiply_64(number.xy, vector.xy), multiply_64(number.xy, vector.zw)));
    const vec4 a = uintBitsToFloat(number), b = uintBitsToFloat(vector);
    const vec4 real = uintBitsToFloat(multiply_parts_add(number, vector, sums));
    return floatBitsToUint(TYPE == C64 ? fma(vec4(-a.y, a.y, -a.y, a.y), b.yxwz, real) : real);
}
#endif

// ---- Storing ----

uvec4 beta() {
    const uint word = WORD_BETA(SIZE, OPERANDS, RANK);
    return uvec4(parameter(word), parameter(word + 1), parameter(word + 2), parameter(word + 3));
}

// Adds the sums times a factor. A complex one that is real scales each part by itself, since its
// zero would turn an infinity in one part into a NaN in the other.
uvec4 scale_add(uvec4 factor, uvec4 vector, uvec4 sums) {
    const uvec4 whole = multiply_add(factor, vector, sums);
    if (!IS_COMPLEX(TYPE))
        return whole;
    const bool is_real = TYPE == C64 ? factor.y << 1 == 0 : (factor.z | factor.w << 1) == 0;
    return mix(whole, multiply_parts_add(factor, vector, sums), bvec4(is_real));
}

// A sum in dst's type. Rounding an f32 is much quicker where any NaN will do.
uvec4 result_at(uvec4 sums, const uint lane) {
    const uvec4 sum = get_lane(sums, SIZE, lane);
    if (CONVERTS_F16 && TYPE == F32 && TYPE_0 == F16)
        return uvec4(narrow_number(sum.x, F16), 0, 0, 0);
    if (TYPE == F32 && TYPE_0 == BF16)
        return uvec4(mix(narrow_number(sum.x, BF16), 0x7fffu, is_nan_32(sum.x)), 0, 0, 0);
    return convert(sum, TYPE_0, TYPE);
}

// Scales a vector of sums, adds c, and stores what lies within dst. Only the accesses depend on
// that, so a driver can overlap one call with the next.
void finish(int row, int column, uvec4 sums) {
    const int count = row < left[ROWS] ? left[COLUMNS] - column : 0;
    uvec4 addend = uvec4(0);
    if (OPERANDS > C) {
        const int offset = offsets[C] + row * operand_stride(C, ROWS) + column * operand_stride(C, COLUMNS);
        addend = scale_add(beta(), vector_of(C, load_run(C, offset, operand_stride(C, COLUMNS), SUMS, count)), addend);
    }
    const uvec4 results = scale_add(scalar_parameter(), sums, addend);

    const int step = MODE_0 == RUN_ALIGNED ? 1 : operand_stride(DST, COLUMNS);
    const uvec2 address =
        advance(operand_address(DST), offsets[DST] + row * operand_stride(DST, ROWS) + column * step, SIZE_0);
    if (MODE_0 != RUN_ALIGNED) {
#ifdef UNITS // only they are fast enough for these stores to be worth unrolling
        [[unroll]] for (int lane = 0; lane < SUMS; lane++)
#else
        [[dont_unroll]] for (int lane = 0; lane < min(count, int(SUMS)); lane++)
#endif
            if (lane < count)
                store(advance(address, lane * step, SIZE_0), SIZE_0, result_at(results, lane));
        return;
    }
    uvec4 run = uvec4(0);
    [[unroll]] for (uint lane = 0; lane < SUMS; lane++)
        set_lane(run, SIZE_0, lane, result_at(results, lane));
    if (CONVERTS_F16 && TYPE == F32 && TYPE_0 == F16) // two in one instruction
        run.xy = uvec2(packFloat2x16(f16vec2(uintBitsToFloat(results.xy))), packFloat2x16(f16vec2(uintBitsToFloat(results.zw))));
    if (count > 0)
        store(address, SUMS * SIZE_0, run);
}
