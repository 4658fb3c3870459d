// All of an item kernel's shader that does not depend on its parameters. Before it come the body as
// a function, the macros of item_source.c, and shaders/memory.glsl; with an 8-bit float, also
// shaders/convert.glsl.
//
// A group takes a tile of TILE positions. Where every buffer is dense, tiles start at the alignment
// of the first output, and whatever fills whole vectors of LANES elements moves as such. The rest
// moves by single elements, several at a time to keep the memory busy.

layout(local_size_x = THREADS) in;

// The number of axes in the layout table, or 0 where every buffer is dense and there is none.
layout(constant_id = 0) const uint RANK = 0;

const int TILE = THREADS * LANES * UNROLL, SINGLES = 4;

// A row of 64-bit byte offsets, one for each buffer; then for each axis, innermost first, its extent
// and reciprocal, and a row of byte strides.
layout(buffer_reference, buffer_reference_align = 8) restrict readonly buffer Table {
    uvec2 entries[];
};

#define DECLARE_ADDRESS(n, size, is_read, is_written) uvec2 address##n;
layout(push_constant) uniform Push {
    FOR_EACH_BUFFER(DECLARE_ADDRESS)
    uvec2 table;
    uint words[WORDS]; // whole tiles, the positions left over, then the values
} push;

// ---- Elements, to and from their bits ----

uint narrow_f16(float value) {
    // In integers, as a device may round its own conversions toward zero.
    const uint bits = floatBitsToUint(value), size = bits & 0x7FFFFFFFu;
    const uint normal = min((size - 0x38000000u + 0xFFFu + (size >> 13 & 1u)) >> 13, 0x7C00u);
    const uint subnormal = uint(roundEven(min(abs(value), 1.0) * 16777216.0));
    const uint number = size < 0x38800000u ? subnormal : normal;
    return (size > 0x7F800000u ? 0x7E00u | (size >> 13 & 0x3FFu) : number) | (bits >> 16 & 0x8000u);
}

uint narrow_bf16(float value) {
    const uint bits = floatBitsToUint(value);
    const bool is_nan = (bits & 0x7FFFFFFFu) > 0x7F800000u;
    return (is_nan ? bits | 0x400000u : bits + 0x7FFFu + (bits >> 16 & 1u)) >> 16;
}

// Macros, so that a shader needs the features of only the types that it has.
#define from_u8(b) (b).x
#define from_u16(b) (b).x
#define from_u32(b) (b).x
#define from_i8(b) bitfieldExtract(int((b).x), 0, 8)
#define from_i16(b) bitfieldExtract(int((b).x), 0, 16)
#define from_i32(b) int((b).x)
#define from_f16(b) unpackHalf2x16((b).x).x
#define from_bf16(b) uintBitsToFloat((b).x << 16)
#define from_f8_e4m3(b) uintBitsToFloat(widen_float((b).x, F8_E4M3))
#define from_f8_e5m2(b) uintBitsToFloat(widen_float((b).x, F8_E5M2))
#define from_f32(b) uintBitsToFloat((b).x)
#define from_u64(b) packUint2x32((b).xy)
#define from_i64(b) int64_t(packUint2x32((b).xy))
#define from_f64(b) packDouble2x32((b).xy)
#define from_bool(b) ((b).x != 0)
#define from_c64(b) uintBitsToFloat((b).xy)
#define from_c128(b) dvec2(packDouble2x32((b).xy), packDouble2x32((b).zw))

#define to_u8(v) uvec4(v)
#define to_u16(v) uvec4(v)
#define to_u32(v) uvec4(v)
#define to_i8(v) uvec4(v)
#define to_i16(v) uvec4(v)
#define to_i32(v) uvec4(v)
#define to_f16(v) uvec4(narrow_f16(v))
#define to_bf16(v) uvec4(narrow_bf16(v))
#define to_f8_e4m3(v) uvec4(narrow_float(floatBitsToUint(v), F8_E4M3))
#define to_f8_e5m2(v) uvec4(narrow_float(floatBitsToUint(v), F8_E5M2))
#define to_f32(v) uvec4(floatBitsToUint(v))
#define to_u64(v) unpackUint2x32(v).xyxy
#define to_i64(v) unpackUint2x32(uint64_t(v)).xyxy
#define to_f64(v) unpackDouble2x32(v).xyxy
#define to_bool(v) uvec4(v)
#define to_c64(v) floatBitsToUint(v).xyxy
#define to_c128(v) uvec4(unpackDouble2x32(v.x), unpackDouble2x32(v.y))

#define word_at(n) push.words[n < WORDS ? n : 0]
#define value_at(n) uvec4(word_at(n), word_at(n + 1), word_at(n + 2), word_at(n + 3))

void compute(inout uvec4 element[BUFFERS]) {
    CALL_BODY
}

// ---- Vectors ----

uvec4 extract_lane(uvec4 vector, int size, int lane) {
    if (size >= 8)
        return lane == 0 ? vector : vector.zwzw;
    return uvec4(bitfieldExtract(vector[lane * size / 4], lane * size % 4 * 8, size * 8));
}

void insert_lane(inout uvec4 vector, int size, int lane, uvec4 bits) {
    const int word = lane * size / 4;
    if (size >= 8)
        vector = lane == 0 ? bits : uvec4(vector.xy, bits.xy);
    else if (lane * size % 4 == 0)
        vector[word] = bits.x;
    else
        vector[word] = bitfieldInsert(vector[word], bits.x, lane * size % 4 * 8, size * 8);
}

#define LOAD_VECTOR(n, size, is_read, is_written)                                                  \
    vectors[i][n] = is_read ? load(advance(tile[n], at, size), LANES * size) : uvec4(0);
#define EXTRACT_LANE(n, size, is_read, is_written)                                                 \
    element[n] = extract_lane(vectors[i][n], size, lane);
#define INSERT_LANE(n, size, is_read, is_written)                                                  \
    if (is_written) insert_lane(results[n], size, lane, element[n]);
#define STORE_VECTOR(n, size, is_read, is_written)                                                 \
    if (is_written) store(advance(tile[n], at, size), LANES * size, results[n]);

// Loads never branch, so that a thread has all of them in flight at once.
void run_vectors(uvec2 tile[BUFFERS], int first, int last) {
    const int start = int(gl_LocalInvocationID.x) * LANES;
    uvec4 vectors[UNROLL][BUFFERS];
    [[unroll]] for (int i = 0; i < UNROLL; i++) {
        const int at = clamp(start + i * THREADS * LANES, first, last - LANES);
        FOR_EACH_BUFFER(LOAD_VECTOR)
    }
    [[unroll]] for (int i = 0; i < UNROLL; i++) {
        const int at = start + i * THREADS * LANES;
        if (at >= first && at < last) {
            uvec4 element[BUFFERS], results[BUFFERS] = vectors[i];
            [[unroll]] for (int lane = 0; lane < LANES; lane++) {
                FOR_EACH_BUFFER(EXTRACT_LANE)
                compute(element);
                FOR_EACH_BUFFER(INSERT_LANE)
            }
            FOR_EACH_BUFFER(STORE_VECTOR)
        }
    }
}

// ---- Single elements ----

uvec2 step_by(uvec2 address, uint count, uvec2 stride) {
    uint high, low, carry;
    umulExtended(count, stride.x, high, low);
    low = uaddCarry(address.x, low, carry);
    return uvec2(low, address.y + high + count * stride.y + carry);
}

#define LOCATE_DENSE(n, size, is_read, is_written) at[n] = advance(start[n], position, size);
#define STEP_ALONG(n, size, is_read, is_written)                                                   \
    at[n] = step_by(at[n], along, Table(push.table).entries[row + 1 + n]);

void locate(uvec2 start[BUFFERS], int position, out uvec2 at[BUFFERS]) {
    at = start;
    if (RANK == 0) {
        FOR_EACH_BUFFER(LOCATE_DENSE)
    }
    uint rest = uint(position);
    [[unroll]] for (uint axis = 0; axis < RANK; axis++) {
        const uint row = BUFFERS + axis * (1 + BUFFERS);
        uint along = rest;
        if (axis + 1 < RANK) {
            const uvec2 extent = Table(push.table).entries[row];
            uint high, low;
            umulExtended(rest, extent.y, high, low);
            rest = (high + rest) >> (findMSB(extent.x - 1) + 1);
            along -= rest * extent.x;
        }
        FOR_EACH_BUFFER(STEP_ALONG)
    }
}

#define LOAD_SINGLE(n, size, is_read, is_written)                                                  \
    elements[i][n] = is_read ? load(at[i][n], size) : uvec4(0);
#define STORE_SINGLE(n, size, is_read, is_written)                                                 \
    if (is_written) store(at[i][n], size, elements[i][n]);

// The positions from `begin` to before `end`, but for those from `first` to before `last`.
void run_singles(uvec2 start[BUFFERS], int begin, int first, int last, int end) {
    const int gap = last - first, stop = end - gap;
    for (int next = begin + int(gl_LocalInvocationID.x); next < stop; next += THREADS * SINGLES) {
        uvec2 at[SINGLES][BUFFERS];
        uvec4 elements[SINGLES][BUFFERS];
        [[unroll]] for (int i = 0; i < SINGLES; i++) {
            const int position = min(next + i * THREADS, stop - 1);
            locate(start, position < first ? position : position + gap, at[i]);
        }
        [[unroll]] for (int i = 0; i < SINGLES; i++) {
            FOR_EACH_BUFFER(LOAD_SINGLE)
        }
        [[unroll]] for (int i = 0; i < SINGLES; i++) {
            if (next + i * THREADS < stop) {
                compute(elements[i]);
                FOR_EACH_BUFFER(STORE_SINGLE)
            }
        }
    }
}

// ---- Tiles ----

#define START_STRIDED(n, size, is_read, is_written)                                                \
    start[n] = step_by(push.address##n, 1, Table(push.table).entries[n]);
#define START_DENSE(n, size, is_read, is_written)                                                  \
    start[n] = advance(advance(push.address##n, group, TILE * size), -lead, size);                 \
    misalignment |= start[n].x % (LANES * size);

void main() {
    const int group = int(gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x);
    const int lead = RANK == 0 ? int(push.ANCHOR_ADDRESS.x / ANCHOR_SIZE % LANES) : 0;
    const int tiles_left = clamp(int(push.words[0]) - group, -2, 1);
    int begin = group == 0 ? lead : 0;
    int end = min(tiles_left * TILE + int(push.words[1]) + lead, TILE);
    int first = 0, last = 0;
    uvec2 start[BUFFERS];
    if (RANK == 0) {
        uint misalignment = 0;
        FOR_EACH_BUFFER(START_DENSE)
        const int lowest = (begin + LANES - 1) & -LANES, highest = end & -LANES;
        if (misalignment == 0 && lowest < highest) {
            first = lowest;
            last = highest;
            run_vectors(start, first, last);
        }
    } else {
        FOR_EACH_BUFFER(START_STRIDED)
        begin += group * TILE;
        end += group * TILE;
    }
    run_singles(start, begin, first, last, end);
}
