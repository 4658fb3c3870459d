#include "host/routes.h"

#include "base/arithmetic.h"

#include <string.h>

enum {
    /* A run of this many bytes is worth a call of its own. */
    LONG_RUN_BYTES = 128,
    /* A window takes about as long as two single elements. */
    ELEMENTS_PER_WINDOW = 2,
    ELEMENTS_PER_CALL = 16, /* likewise */
    MIN_BAND_ROWS = 4,      /* that pay for starting one */
    /* Smaller boxes come of small work, in which planning bands takes longer than they save. */
    MIN_BANDED_POSITIONS = 256,
    /* About as many as a core can wait for at one time. */
    LINES_PER_PART = 8,
};
_Static_assert((int)WINDOW_BYTES == TRANSPOSED_SIDE_BYTES, "each row of a band is a window");

/* More would take longer than single elements. */
static int64_t max_windows(int64_t positions) {
    return positions / ELEMENTS_PER_WINDOW;
}

size_t route_bytes(int64_t positions) {
    const size_t windows = (size_t)max_windows(positions), bands = windows / MIN_BAND_ROWS;
    return 2 * (size_t)positions * sizeof(int32_t) + windows * sizeof(window_t) +
           bands * sizeof(band_t);
}

static bool has_long_runs(const route_t *route) {
    return route->run * route->operand->size >= LONG_RUN_BYTES;
}

static bool runs_beat_elements(const route_t *route) {
    return route->run >= ELEMENTS_PER_CALL || has_long_runs(route);
}

static band_transposer_t *band_transposer(const route_t *route) {
    return CHOOSE_FAMILY(transposers)->bands[size_order(route->operand->size)];
}

static void find_run(route_t *route, const box_t *box) {
    route->run = 1;
    for (size_t axis = 0; axis < box->rank; axis++) {
        const int64_t stride = route->operand->strides[axis];
        if (box->extents[axis] == 1)
            continue;
        if (route->run == 1)
            route->repeats = stride == 0;
        if (stride != (route->repeats ? 0 : route->run))
            return;
        route->run *= box->extents[axis];
    }
}

/* Gives the end of the highest element, and in `lowest` the start of the lowest. */
static int64_t list_offsets(const route_t *route, const box_t *box, int64_t *lowest) {
    int64_t listed = 1, end = route->operand->size;
    route->offsets[0] = 0;
    for (size_t axis = 0; axis < box->rank; axis++) {
        if (box->extents[axis] == 1)
            continue;
        const int64_t pitch = route->operand->strides[axis] * route->operand->size;
        for (int64_t i = listed; i < listed * box->extents[axis]; i++)
            route->offsets[i] = (int32_t)(route->offsets[i - listed] + pitch);
        listed *= box->extents[axis];
        *(pitch < 0 ? lowest : &end) += (box->extents[axis] - 1) * pitch;
    }
    return end;
}

/* A set with a bit for each. */
static uint64_t axes_from(const box_t *box, size_t first) {
    return (UINT64_C(1) << box->rank) - (UINT64_C(1) << first);
}

/* Removes the axis of the least pitch from a set. One that repeats comes last. */
static size_t take_densest(uint64_t *axes, const int64_t *strides) {
    size_t axis = (size_t)__builtin_ctzll(*axes);
    for (size_t other = axis + 1; *axes >> other != 0; other++)
        if (*axes >> other & 1 && strides[other] != 0 &&
            (strides[axis] == 0 || magnitude(strides[other]) < magnitude(strides[axis])))
            axis = other;
    *axes &= ~(UINT64_C(1) << axis);
    return axis;
}

/* Takes the axes by their pitch, so that the lines of one stretch of memory come together. */
static void list_lines(route_t *route, const box_t *box) {
    const int64_t *strides = route->operand->strides;
    route->lines[0] = 0;
    route->line_count = 1;
    for (uint64_t axes = axes_from(box, 0); axes != 0;) {
        const size_t axis = take_densest(&axes, strides);
        const int64_t last = box->extents[axis] - 1, inner = route->line_count;
        const int64_t pitch = last > 0 ? strides[axis] * route->operand->size : 0;
        if (last * magnitude(pitch) < CACHE_LINE_BYTES / 2)
            continue;
        const int64_t step = MAX(CACHE_LINE_BYTES / magnitude(pitch), 1);
        for (int64_t at = step; at < last + step; at += step)
            for (int64_t i = 0; i < inner; i++)
                route->lines[route->line_count++] =
                    (int32_t)(route->lines[i] + MIN(at, last) * pitch);
    }
}

/* Covers the elements of one vector from the lowest up, with windows that start at `last` or
 * before. False if the route's depth is too small. */
static bool cover_vector(const route_t *route, int64_t vector, int64_t last) {
    const int64_t size = route->operand->size, count = WINDOW_BYTES / size;
    const int32_t *offsets = route->offsets + vector * count;
    int64_t covered = INT32_MIN, left = count;
    for (int64_t layer = 0; layer < route->depth; layer++) {
        window_t *window = &route->windows[vector * route->depth + layer];
        int64_t start = last;
        for (int64_t i = 0; i < count; i++)
            start = offsets[i] >= covered ? MIN(start, offsets[i]) : start;
        window->offset = (int32_t)start;
        memset(window->order, NO_BYTE, sizeof window->order);
        for (int64_t i = 0; i < count; i++) {
            if (offsets[i] < covered || offsets[i] >= start + WINDOW_BYTES)
                continue;
            for (int64_t byte = 0; byte < size; byte++)
                window->order[i * size + byte] = (uint8_t)(offsets[i] - start + byte);
            left--;
        }
        covered = start + WINDOW_BYTES;
    }
    return left == 0;
}

/* Lists in the order of memory the positions that these axes span. Gives their count. */
static int64_t list_positions(int32_t *positions, const box_t *box, uint64_t axes,
                              const int64_t *strides) {
    int64_t count = 1;
    positions[0] = 0;
    while (axes != 0) {
        const size_t axis = take_densest(&axes, strides);
        const int64_t extent = box->extents[axis];
        int64_t step = 1;
        for (size_t inner = 0; inner < axis; inner++)
            step *= box->extents[inner];
        for (int64_t at = extent; at-- > 0;)
            for (int64_t i = 0; i < count; i++)
                positions[at * count + i] =
                    (int32_t)(positions[i] + (strides[axis] < 0 ? extent - 1 - at : at) * step);
        count *= extent;
    }
    return count;
}

/* The rows of every band span the box's first axes, up to one along which elements lie close. Each
 * position along the others is a column, and neighbours in memory share a band. No window starts
 * before `lowest` or after `last`. */
static void plan_bands(route_t *route, const box_t *box, int64_t lowest, int64_t last) {
    const int64_t size = route->operand->size, *strides = route->operand->strides;
    const int64_t least = MAX(WINDOW_BYTES / size, MIN_BAND_ROWS);
    int64_t rows = 1, count = 0;
    size_t axis = 0;
    for (; axis < box->rank; rows *= box->extents[axis++]) {
        const int64_t pitch = box->extents[axis] > 1 ? strides[axis] * size : 0;
        if (rows >= least && pitch != 0 && magnitude(pitch) < WINDOW_BYTES)
            break;
        *(pitch < 0 ? &lowest : &last) -= (box->extents[axis] - 1) * pitch;
    }
    if (axis == box->rank || last < lowest)
        return;
    int32_t *columns = route->lines; /* which are listed later */
    const int64_t column_count = list_positions(columns, box, axes_from(box, axis), strides);
    band_t *band = NULL;
    for (int64_t i = 0; i < column_count; i++) {
        const int64_t offset = route->offsets[columns[i]];
        if (!band || offset < band->offset || offset >= band->offset + WINDOW_BYTES ||
            band->places[(offset - band->offset) / size] != UNUSED_COLUMN) {
            if ((count + 1) * rows > max_windows(route->positions))
                return;
            band = &route->bands[count++];
            band->offset = (int32_t)MIN(offset, last);
            for (size_t column = 0; column < COUNT_OF(band->places); column++)
                band->places[column] = UNUSED_COLUMN;
        }
        band->places[(offset - band->offset) / size] = (int32_t)(columns[i] * size);
    }
    route->band_count = count;
    route->band_rows = rows;
}

/* If that many are enough. */
static void plan_windows(route_t *route, int64_t last, int64_t most) {
    const int64_t size = route->operand->size, vectors = route->positions * size / WINDOW_BYTES;
    for (route->depth = 1; route->depth * MAX(vectors, 1) <= most; route->depth++) {
        int64_t vector = 0;
        while (vector < vectors && cover_vector(route, vector, last))
            vector++;
        if (vector == vectors)
            return;
    }
    route->depth = 0;
}

void route_plan(route_t *route, const work_operand_t *operand, const box_t *box, leeway_t leeway,
                void *memory) {
    *route = (route_t){operand, box->positions, .offsets = memory};
    route->lines = route->offsets + box->positions;
    route->windows = (window_t *)(route->lines + box->positions);
    route->bands = (band_t *)(route->windows + max_windows(box->positions));
    find_run(route, box);
    if (route_is_row(route))
        return;
    route->run_count = box->positions / route->run;
    int64_t lowest = 0;
    const int64_t end = list_offsets(route, box, &lowest);
    const int64_t last = end - (leeway.end ? operand->size : WINDOW_BYTES);
    route->last_corner =
        leeway.end ? (uintptr_t)leeway.end - (uintptr_t)(last + WINDOW_BYTES) : UINTPTR_MAX;
    if (leeway.may_read_gaps && last >= lowest && !has_long_runs(route)) {
        if (box->positions >= MIN_BANDED_POSITIONS && band_transposer(route))
            plan_bands(route, box, lowest, last);
        if (CHOOSE_FAMILY(pickers)->shuffle)
            plan_windows(route, last,
                         route->band_count > 0 ? route->band_count * route->band_rows
                                               : max_windows(box->positions));
    }
    list_lines(route, box);
}

/* ---- Moving. Each way has its unit: a band, a vector, a run or an element. ---- */

typedef void part_mover_t(const route_t *route, uint8_t *dst, const uint8_t *src, int64_t first,
                          int64_t end);

static void read_bands(const route_t *route, uint8_t *dense, const uint8_t *corner, int64_t first,
                       int64_t end) {
    band_transposer(route)(dense, corner, route->offsets, route->band_rows, route->bands + first,
                           end - first);
}

static void read_vectors(const route_t *route, uint8_t *dense, const uint8_t *corner, int64_t first,
                         int64_t end) {
    CHOOSE_FAMILY(pickers)->shuffle(dense + first * WINDOW_BYTES, corner,
                                    route->windows + first * route->depth, route->depth,
                                    end - first);
}

static void read_runs(const route_t *route, uint8_t *dense, const uint8_t *corner, int64_t first,
                      int64_t end) {
    for (int64_t i = first * route->run; i < end * route->run; i += route->run)
        route->operand->move(dense + i * route->operand->size, 1, corner + route->offsets[i],
                             !route->repeats, route->run);
}

static void read_elements(const route_t *route, uint8_t *dense, const uint8_t *corner,
                          int64_t first, int64_t end) {
    const int64_t size = route->operand->size;
    CHOOSE_FAMILY(pickers)->pick[size_order(size)](dense + first * size, corner,
                                                   route->offsets + first, end - first);
}

static void write_runs(const route_t *route, uint8_t *corner, const uint8_t *dense, int64_t first,
                       int64_t end) {
    const int64_t size = route->operand->size;
    for (int64_t i = first * route->run; i < end * route->run; i += route->run)
        memcpy(corner + route->offsets[i], dense + i * size, (size_t)(route->run * size));
}

static void write_elements(const route_t *route, uint8_t *corner, const uint8_t *dense,
                           int64_t first, int64_t end) {
    const int64_t size = route->operand->size;
    CHOOSE_FAMILY(pickers)->place[size_order(size)](corner, dense + first * size,
                                                    route->offsets + first, end - first);
}

/* Asking for all the lines at once would stall the core, and then leave the memory idle. */
static inline __attribute__((always_inline)) void move_in_parts(part_mover_t *move,
                                                                const route_t *route, uint8_t *dst,
                                                                const uint8_t *src, int64_t units,
                                                                ahead_t ahead) {
    if (ahead.count == 0) {
        move(route, dst, src, 0, units);
        return;
    }
    const unsigned order = log2_floor((uint64_t)MAX(ahead.count / LINES_PER_PART, 1));
    for (int64_t part = 0; part < (int64_t)1 << order; part++) {
        for (int64_t i = ahead.count * part >> order; i < ahead.count * (part + 1) >> order; i++)
            __builtin_prefetch(ahead.corner + ahead.lines[i], 0, 2);
        move(route, dst, src, units * part >> order, units * (part + 1) >> order);
    }
}

void route_read(const route_t *route, uint8_t *dense, const uint8_t *corner, ahead_t ahead) {
    const int64_t size = route->operand->size, vectors = route->positions * size / WINDOW_BYTES;
    const bool has_room = (uintptr_t)corner <= route->last_corner;
    if (route->depth > 0 && has_room) {
        move_in_parts(read_vectors, route, dense, corner, vectors, ahead);
        read_elements(route, dense, corner, vectors * WINDOW_BYTES >> size_order(size),
                      route->positions);
    } else if (route->band_count > 0 && has_room) {
        move_in_parts(read_bands, route, dense, corner, route->band_count, ahead);
    } else if (runs_beat_elements(route)) {
        move_in_parts(read_runs, route, dense, corner, route->run_count, ahead);
    } else {
        move_in_parts(read_elements, route, dense, corner, route->positions, ahead);
    }
}

void route_write(const route_t *route, uint8_t *corner, const uint8_t *dense, ahead_t ahead) {
    if (runs_beat_elements(route))
        move_in_parts(write_runs, route, corner, dense, route->run_count, ahead);
    else
        move_in_parts(write_elements, route, corner, dense, route->positions, ahead);
}
