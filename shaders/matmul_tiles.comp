#version 460
// A group multiplies one block, and each thread keeps a part of its sums in registers. The operands
// pass through shared memory in the type of the sums, one step ahead of their use.
// MODULE(matmul_tiles, "")
// MODULE(matmul_tiles_f64, "-DFLOAT64")
#extension GL_GOOGLE_include_directive : require
#include "matmul.glsl"

const uint BAND_ROWS = 8;
const uint MOST = 4; // vectors that a thread has along one side of the block, or loads in one step

// A thread's vectors are a grid's width apart, so that neighbours read neighbouring ones.
const uint A_VECTORS = BLOCK_ROWS / SUMS, B_VECTORS = BLOCK_COLUMNS / SUMS;
const uint ROW_VECTORS = A_VECTORS / TILE_THREAD_ROWS, COLUMN_VECTORS = B_VECTORS / TILE_THREAD_COLUMNS;

// Two steps. Each has, for each place along the inner axis, a's column and then b's row.
const uint PITCH = A_VECTORS + B_VECTORS;
// As words, since threads fill parts of one vector, and a store to a part may rewrite the rest.
shared uint staged[4 * 2 * DEPTH * PITCH];

uvec4 staged_vector(uint at) {
    return uvec4(staged[4 * at], staged[4 * at + 1], staged[4 * at + 2], staged[4 * at + 3]);
}

// AMD's compiler reorders sums of integers across the places that are unrolled, and spills.
const uint UNROLLED = SUMS_INTEGERS ? 1 : DEPTH;

uvec4 runs[2][MOST];

uint run_count(const uint operand) {
    return block_length(operand) * DEPTH / SUMS;
}

// The row or column, and the inner place, at which a run starts. Neighbouring threads never differ
// in the latter alone, which would put their stores in one bank.
uvec2 run_start(const uint operand, uint run) {
    const uint length = block_length(operand);
    return runs_inner(operand) ? uvec2(run % length, run / length * SUMS)
                               : uvec2(run * SUMS % length, run * SUMS / length);
}

// With no test: what lies beyond the block's edges repeats what is at them, and is never used.
uvec4 load_nearest(const uint operand, ivec2 start, int inner) {
    const int outer = min(start.x, left[outer_axis(operand)] - (runs_inner(operand) ? 1 : int(SUMS)));
    const int place = min(inner, left[INNER] - int(DEPTH)) + start.y;
    return load(factor_address(operand, outer, place), SUMS * OF_OPERAND(SIZE, operand));
}

void load_step(const uint operand, int inner) {
    [[unroll]] for (uint i = 0; i < (run_count(operand) + GROUP_THREADS - 1) / GROUP_THREADS; i++) {
        const uint run = (i * GROUP_THREADS + gl_LocalInvocationID.x) % run_count(operand);
        const ivec2 start = ivec2(run_start(operand, run));
        runs[operand - A][i] = (OF_OPERAND(MODE, operand) & RUN_STEPS) != 0 ? load_nearest(operand, start, inner)
                                                                            : load_factors(operand, start.x, inner + start.y, SUMS);
    }
}

void stage_step(const uint operand, uint buffer_start) {
    if (run_count(operand) < GROUP_THREADS && gl_LocalInvocationID.x >= run_count(operand))
        return;
    [[unroll]] for (uint i = 0; i < (run_count(operand) + GROUP_THREADS - 1) / GROUP_THREADS; i++) {
        const uint run = i * GROUP_THREADS + gl_LocalInvocationID.x;
        const uvec2 start = run_start(operand, run);
        const uint at = buffer_start + start.y * PITCH + (operand == B ? A_VECTORS : 0) + start.x / SUMS;
        const uvec4 vector = vector_of(operand, runs[operand - A][i]);
        const uint words = 4 / SUMS;
        [[unroll]] for (uint word = 0; word < 4; word++)
            staged[runs_inner(operand) ? 4 * (at + word / words * PITCH) + start.x % SUMS * words + word % words
                                       : 4 * at + word] = vector[word];
    }
}

// Where every other row goes backwards, each product shares a factor with the one before. NVIDIA's GPUs
// then read fewer registers.
void add_to_row(inout uvec4 row[MOST], uvec4 number, uvec4 b[MOST], const bool goes_backwards) {
    [[unroll]] for (uint turn = 0; turn < COLUMN_VECTORS; turn++) {
        const uint j = goes_backwards ? COLUMN_VECTORS - 1 - turn : turn;
        if (goes_backwards)
            row[j] = multiply_add(number, b[j].wzyx, row[j].wzyx).wzyx;
        else
            row[j] = multiply_add(number, b[j], row[j]);
    }
}

void main() {
    find_block(gl_WorkGroupID.x, BAND_ROWS);
    const uint own_row = gl_LocalInvocationID.x / TILE_THREAD_COLUMNS;
    const uint own_column = gl_LocalInvocationID.x % TILE_THREAD_COLUMNS;
    const uint rows = ROW_VECTORS * SUMS;

    uvec4 sums[4 * MOST][MOST];
    [[unroll]] for (uint i = 0; i < rows; i++) {
        [[unroll]] for (uint j = 0; j < COLUMN_VECTORS; j++)
            sums[i][j] = uvec4(0);
    }

    load_step(A, 0);
    load_step(B, 0);
    uint buffer_start = 0;
    [[dont_unroll]] for (int inner = 0; inner < left[INNER]; inner += int(DEPTH)) {
        stage_step(A, buffer_start);
        stage_step(B, buffer_start);
        barrier();
        load_step(A, inner + int(DEPTH));
        load_step(B, inner + int(DEPTH));
        [[dont_unroll]] for (uint first = 0; first < DEPTH; first += UNROLLED) {
            [[unroll]] for (uint k = 0; k < UNROLLED; k++) {
                const uint at = buffer_start + (first + k) * PITCH;
                uvec4 b[MOST];
                [[unroll]] for (uint j = 0; j < COLUMN_VECTORS; j++)
                    b[j] = staged_vector(at + A_VECTORS + j * TILE_THREAD_COLUMNS + own_column);
                [[unroll]] for (uint i = 0; i < ROW_VECTORS; i++) {
                    const uvec4 a = staged_vector(at + i * TILE_THREAD_ROWS + own_row);
                    [[unroll]] for (uint lane = 0; lane < SUMS; lane++)
                        add_to_row(sums[i * SUMS + lane], get_lane(a, SIZE, lane), b, SUMS == 4 && lane % 2 == 0);
                }
            }
        }
        buffer_start = DEPTH * PITCH - buffer_start;
    }

    [[unroll]] for (uint i = 0; i < rows; i++) {
        [[unroll]] for (uint j = 0; j < COLUMN_VECTORS; j++)
            finish(int((i / SUMS * TILE_THREAD_ROWS + own_row) * SUMS + i % SUMS),
                   int((j * TILE_THREAD_COLUMNS + own_column) * SUMS), sums[i][j]);
    }
}
