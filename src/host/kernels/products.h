/* The product of two blocks. This is included once for each type, with NUMBER, its name for each
 * function in NAMED(name), and NAMED(multiply_add), NAMED(scale_add) and NAMED(add). It is
 * included again for each narrower type of b, as NARROW, with a name of its own in KERNEL(name). */

#ifdef NARROW
#define READ_B(room, first, count) as_floats(room, NARROW, block->b.elements, first, (int)(count))
#else
#define READ_B(room, first, count) ((void)(room), (const NUMBER *)block->b.elements + (first))
#define KERNEL NAMED
#endif

#define WIDTH ((int64_t)(TILE_BYTES / sizeof(NUMBER)))

TEMPLATE void KERNEL(store)(const block_product_t *block, int64_t row, int64_t column,
                            const NUMBER *sums, int64_t count) {
    NUMBER *dst = (NUMBER *)block->dst.elements + row * block->dst.pitch + column;
    const NUMBER zero = {0}, alpha = *(const NUMBER *)block->alpha;
    if (!block->beta) {
        VECTORISE for (int64_t j = 0; j < count; j++) dst[j] =
            NAMED(scale_add)(alpha, sums[j], zero);
        return;
    }
    const NUMBER beta = *(const NUMBER *)block->beta;
    VECTORISE for (int64_t j = 0; j < count; j++) dst[j] =
        NAMED(scale_add)(alpha, sums[j], NAMED(scale_add)(beta, dst[j], zero));
}

/* A whole tile's sums stay in registers. */
TEMPLATE void KERNEL(tile)(const block_product_t *block, int64_t row, int64_t column, int64_t rows,
                           int64_t columns) {
    const NUMBER *a = (const NUMBER *)block->a.elements + row * block->a.pitch;
    NUMBER sums[TILE_ROWS][WIDTH], room[WIDTH];
    UNROLL for (int64_t i = 0; i < rows; i++) memset(sums[i], 0, sizeof *sums);
    for (int64_t k = 0; k < block->inner; k++) {
        const NUMBER *b = READ_B(room, k * block->b.pitch + column, columns);
        UNROLL for (int64_t i = 0; i < rows; i++) {
            const NUMBER factor = a[i * block->a.pitch + k];
            VECTORISE for (int64_t j = 0; j < columns; j++) sums[i][j] =
                NAMED(multiply_add)(factor, b[j], sums[i][j]);
        }
    }
    UNROLL for (int64_t i = 0; i < rows; i++)
        KERNEL(store)(block, row + i, column, sums[i], columns);
}

TEMPLATE void KERNEL(dot)(const block_product_t *block, int64_t row, int64_t column) {
    const NUMBER *a = (const NUMBER *)block->a.elements + row * block->a.pitch;
    const int64_t start = column * block->b.pitch;
    NUMBER total = {0}, room[WIDTH];
    int64_t k = 0;
    if (block->inner >= WIDTH) {
        NUMBER sums[WIDTH];
        memset(sums, 0, sizeof sums);
        for (; k + WIDTH <= block->inner; k += WIDTH) {
            const NUMBER *b = READ_B(room, start + k, WIDTH);
            VECTORISE for (int64_t j = 0; j < WIDTH; j++) sums[j] =
                NAMED(multiply_add)(a[k + j], b[j], sums[j]);
        }
        for (int64_t j = 0; j < WIDTH; j++)
            total = NAMED(add)(total, sums[j]);
    }
    for (; k < block->inner; k++)
        total = NAMED(multiply_add)(a[k], *READ_B(room, start + k, 1), total);
    KERNEL(store)(block, row, column, &total, 1);
}

static void KERNEL(multiply)(const block_product_t *block) {
    if (block->b.is_transposed) {
        for (int64_t column = 0; column < block->columns; column++)
            for (int64_t row = 0; row < block->rows; row++)
                KERNEL(dot)(block, row, column);
        return;
    }
    for (int64_t column = 0, columns; column < block->columns; column += columns) {
        columns = MIN(WIDTH, block->columns - column);
        int64_t row = 0;
        if (columns < WIDTH && columns >= SLIM_COLUMNS && columns < 4 * SLIM_COLUMNS &&
            block->rows >= TILE_ROWS)
            for (columns = SLIM_COLUMNS; row + TILE_ROWS <= block->rows; row += TILE_ROWS)
                KERNEL(tile)(block, row, column, TILE_ROWS, SLIM_COLUMNS);
        for (; columns == WIDTH && row + TILE_ROWS <= block->rows; row += TILE_ROWS)
            KERNEL(tile)(block, row, column, TILE_ROWS, WIDTH);
        for (; columns == WIDTH && row < block->rows; row++)
            KERNEL(tile)(block, row, column, 1, WIDTH);
        for (; row < block->rows; row += TILE_ROWS)
            KERNEL(tile)(block, row, column, MIN(TILE_ROWS, block->rows - row), columns);
    }
}

#undef WIDTH
#undef READ_B
#undef KERNEL
#undef NARROW
#undef NAMED
#undef NUMBER
