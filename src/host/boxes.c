#include "host/boxes.h"

#include "base/arithmetic.h"
#include "base/heap.h"
#include "base/thread_pool.h"
#include "host/kernels/float_mode.h"
#include "host/outlet.h"
#include "host/routes.h"

enum {
    /* The stages and the tables should stay in the first-level cache. */
    MAX_POSITIONS = 4096,
    MAX_STAGE_BYTES = 16 << 10,
    /* Planning a route takes as long as following it some tens of times. */
    MIN_BOXES = 64,
    MIN_POSITIONS = 64,
    /* Once a source is read in stretches this long, the destination gets the rest of the room. */
    SOURCE_STRETCH_BYTES = 256,
    /* It needs no more than this. While a larger box is computed, the memory idles. */
    AMPLE_STAGE_BYTES = 2048,
    /* Less is probably in a cache. */
    MIN_PREFETCHED_TRAFFIC = 4 << 20,
    /* That the hardware fetches ahead at one time. */
    MAX_FOLLOWED_STRETCHES = 16,
    /* Each doubles the kinds of box. */
    MAX_RIMS = 3,
};

/* Boxes that do not divide an axis leave a rim, whose boxes are thinner. They are done in their
 * turn, since a second pass would leave gaps in the first one's stretches. */
typedef struct {
    int64_t positions;
    work_t staged; /* what remains once the operands are rows */
    row_runner_t *run_row;
    route_t routes[FORMULA_MAX_OPERANDS];
} kind_t;

typedef struct {
    const work_t *work;
    const loop_t *loop;
    box_t box;
    int64_t grid[DEVBUF_MAX_RANK];
    int64_t count, piece_length; /* in boxes */
    /* A kind's number is the sum of these, over the axes along which it is the rim. */
    size_t rim_bits[DEVBUF_MAX_RANK], kind_count;
    kind_t *kinds;
    bool streams;
    uint64_t prefetched;            /* a bit for each operand */
    size_t stage_bytes, area_bytes; /* a thread's area is the work's scratch and then the stages */
} job_t;

/* One box. */
typedef struct {
    const kind_t *kind;
    uint8_t *corners[FORMULA_MAX_OPERANDS];
} place_t;

/* ---- The shape of a box ---- */

/* The axis along which a larger box would continue the operand's stretch of memory, and that
 * stretch's bytes. INT64_MAX if the box has all of the operand. */
static int64_t find_stretch(const work_operand_t *operand, const loop_t *loop, const box_t *box,
                            size_t *next) {
    int64_t least = INT64_MAX;
    for (size_t axis = 0; axis < loop->rank; axis++) {
        const int64_t stride = magnitude(operand->strides[axis]);
        if (stride != 0 && stride < least && box->extents[axis] < loop->extents[axis]) {
            least = stride;
            *next = axis;
        }
    }
    return least == INT64_MAX ? least : least * operand->size * box->extents[*next];
}

static bool offsets_fit(const work_t *work, const box_t *box) {
    for (size_t i = 0; i < work_operand_count(work); i++) {
        const work_operand_t *operand = &work->operands[i];
        int64_t reach = 0;
        for (size_t axis = 0; axis < box->rank; axis++)
            reach += (box->extents[axis] - 1) * magnitude(operand->strides[axis]);
        if (reach >= INT32_MAX / operand->size)
            return false;
    }
    return true;
}

static size_t count_rims(const loop_t *loop, const box_t *box) {
    size_t count = 0;
    for (size_t axis = 0; axis < loop->rank; axis++)
        count += loop->extents[axis] % box->extents[axis] != 0;
    return count;
}

/* A source that stays in the cache needs none. If it is the only one, there is room to move its
 * narrow elements in bands. */
static int64_t wanted_stretch(const work_t *work, const loop_t *loop, size_t operand) {
    const work_operand_t *source = &work->operands[operand];
    if (!work_stays_cached(source, loop))
        return SOURCE_STRETCH_BYTES;
    const bool lies_across = magnitude(source->strides[0]) * source->size >= TRANSPOSED_SIDE_BYTES;
    return lies_across && source->size <= 2 && work_operand_count(work) == 2 ? TRANSPOSED_SIDE_BYTES
                                                                             : 0;
}

/* Grows for whichever operand has the shortest stretch, until it has no more room or need. */
static box_t choose_box(const work_t *work, const loop_t *loop, int64_t room, int64_t widest) {
    box_t box = {loop->rank, .positions = 1};
    for (size_t axis = 0; axis < DEVBUF_MAX_RANK; axis++)
        box.extents[axis] = 1;
    for (;;) {
        size_t axis = 0, other = 0;
        int64_t shortest = find_stretch(&work->operands[0], loop, &box, &axis);
        for (size_t i = 1; i < work_operand_count(work); i++) {
            const int64_t stretch = find_stretch(&work->operands[i], loop, &box, &other);
            if (stretch < MIN(shortest, wanted_stretch(work, loop, i))) {
                shortest = stretch;
                axis = other;
            }
        }
        if (shortest >= SOURCE_STRETCH_BYTES &&
            shortest / work->operands[0].size >= AMPLE_STAGE_BYTES / widest)
            return box;
        const int64_t had = box.extents[axis], across = box.positions / had;
        const int64_t whole = loop->extents[axis];
        box_t larger = box;
        larger.extents[axis] = whole < 4 * had && whole * across <= room ? whole : 2 * had;
        larger.positions = across * larger.extents[axis];
        if (larger.extents[axis] > whole || larger.positions > room ||
            count_rims(loop, &larger) > MAX_RIMS || !offsets_fit(work, &larger))
            return box;
        box = larger;
    }
}

/* ---- Running ---- */

static void locate(place_t *place, const job_t *job, int64_t number) {
    const work_t *work = job->work;
    place->kind = job->kinds;
    place->corners[0] = work->operands[0].start; /* an analyser cannot see that there is one */
    for (size_t i = 1; i < work_operand_count(work); i++)
        place->corners[i] = work->operands[i].start;
    for (size_t axis = 0; axis < job->box.rank; axis++) {
        if (job->grid[axis] == 1)
            continue;
        const int64_t index = number % job->grid[axis], first = index * job->box.extents[axis];
        number /= job->grid[axis];
        place->kind += index + 1 == job->grid[axis] ? job->rim_bits[axis] : 0;
        for (size_t i = 0; i < work_operand_count(work); i++)
            place->corners[i] += first * work->operands[i].strides[axis] * work->operands[i].size;
    }
}

/* Whether a source's stage, filled for one box, serves another. */
static bool stage_serves(const place_t *filled, const place_t *place, size_t operand) {
    return filled->kind == place->kind && filled->corners[operand] == place->corners[operand];
}

static uint8_t *stage_of(const job_t *job, uint8_t *area, size_t operand) {
    return area + job->area_bytes - (operand + 1) * job->stage_bytes;
}

static ahead_t look_ahead(const job_t *job, const place_t *next, size_t operand) {
    const route_t *route = &next->kind->routes[operand];
    return (ahead_t){next->corners[operand], route->lines,
                     job->prefetched >> operand & 1 ? route->line_count : 0};
}

/* `first_output` stands in for that operand's corner. */
static void run_box(const job_t *job, uint8_t *area, const place_t *place, const place_t *last,
                    const place_t *next, uint8_t *first_output) {
    const work_t *work = job->work;
    const kind_t *kind = place->kind;
    const route_t *routes = kind->routes;
    if (work_copies(work) && route_is_row(&routes[0]) && !route_is_row(&routes[1])) {
        route_read(&routes[1], first_output, place->corners[1], look_ahead(job, next, 1));
        return;
    }
    uint8_t *rows[FORMULA_MAX_OPERANDS];
    rows[0] = rows[1] = NULL;
    for (size_t i = 0; i < work_operand_count(work); i++) {
        if (route_is_row(&routes[i])) {
            rows[i] = i == 0 ? first_output : place->corners[i];
            continue;
        }
        rows[i] = stage_of(job, area, i);
        if (i >= work->output_count && !stage_serves(last, place, i))
            route_read(&routes[i], rows[i], place->corners[i], look_ahead(job, next, i));
    }
    if (work_copies(work) && !route_is_row(&routes[0]) && work_is_dense(&kind->staged.operands[1]))
        rows[0] = rows[1];
    else
        kind->run_row(&kind->staged, area, rows, kind->positions);
    for (size_t i = 0; i < work_operand_count(work); i++)
        if (i < work->output_count && !route_is_row(&routes[i]))
            route_write(&routes[i], place->corners[i], rows[i], look_ahead(job, next, i));
}

static void run_piece(void *context, size_t index, void *area) {
    const job_t *job = context;
    const work_t *work = job->work;
    const int64_t first = (int64_t)index * job->piece_length;
    place_t places[3] = {0}, *last = places, *place = places + 1, *next = places + 2;
    locate(place, job, first);
    outlet_t outlet = outlet_open(stage_of(job, area, 0), place->corners[0]);
    work_prepare(work, area);
    const float_mode_t callers_mode = float_mode_enter();
    for (int64_t number = first; number < MIN(first + job->piece_length, job->count); number++) {
        locate(next, job, number + 1); /* after the last box comes the first */
        run_box(job, area, place, last, next,
                job->streams ? outlet_room(&outlet) : place->corners[0]);
        if (job->streams)
            outlet_pass(&outlet, (size_t)(place->kind->positions * work->operands[0].size));
        place_t *spare = last;
        last = place;
        place = next;
        next = spare;
    }
    float_mode_leave(callers_mode);
    outlet_close(&outlet);
    work_finish(work);
}

/* ---- Planning ---- */

static void plan_grid(job_t *job, uint64_t pieces) {
    job->count = 1;
    job->kind_count = 1;
    for (size_t axis = 0; axis < job->box.rank; axis++) {
        const int64_t whole = job->loop->extents[axis], extent = job->box.extents[axis];
        job->grid[axis] = (int64_t)divide_up((uint64_t)whole, (uint64_t)extent);
        job->count *= job->grid[axis];
        job->rim_bits[axis] = whole % extent != 0 ? job->kind_count : 0;
        job->kind_count += job->rim_bits[axis];
    }
    job->piece_length = (int64_t)divide_up((uint64_t)job->count, pieces);
}

/* Gives the shape of a kind of box, and how many there are. */
static int64_t find_kind(box_t *box, const job_t *job, size_t number) {
    int64_t count = 1;
    *box = (box_t){job->box.rank, .positions = 1};
    for (size_t axis = 0; axis < box->rank; axis++) {
        const int64_t whole = job->loop->extents[axis], extent = job->box.extents[axis];
        const bool is_rim = number & job->rim_bits[axis];
        box->extents[axis] = is_rim ? whole % extent : extent;
        box->positions *= box->extents[axis];
        count *= is_rim ? 1 : whole / extent;
    }
    return count;
}

/* Not if they may be unreadable, or what another thread is writing. */
static bool may_read_gaps(const job_t *job, const uint8_t *lowest, const uint8_t *end) {
    for (size_t i = 0; i < job->loop->operand_count; i++) {
        const allocation_t *allocation = loop_operand(job->loop, i)->allocation;
        if (allocation && (allocation->has_holes || i < job->work->output_count) &&
            allocation_meets(allocation, lowest, (uint64_t)(end - lowest)))
            return false;
    }
    return true;
}

/* The last box has no room behind it and would go element by element, so only a source with many
 * boxes may be read past a box. */
static leeway_t find_leeway(const job_t *job, const work_operand_t *operand) {
    const uint8_t *lowest = operand->start, *end = operand->start + operand->size;
    int64_t boxes = 1;
    for (size_t axis = 0; axis < job->box.rank; axis++) {
        const int64_t stride = operand->strides[axis];
        *(stride < 0 ? &lowest : &end) += (job->loop->extents[axis] - 1) * stride * operand->size;
        boxes *= stride != 0 ? job->grid[axis] : 1;
    }
    return (leeway_t){may_read_gaps(job, lowest, end), boxes >= MIN_BOXES / 4 ? end : NULL};
}

static void plan_kind(const job_t *job, size_t number, uint8_t *tables) {
    static const int64_t dense[DEVBUF_MAX_RANK] = {1}, repeating[DEVBUF_MAX_RANK] = {0};
    const work_t *work = job->work;
    kind_t *kind = &job->kinds[number];
    box_t box;
    const bool is_common = find_kind(&box, job, number) >= MIN_BOXES / 2;
    kind->positions = box.positions;
    kind->staged = *work;
    for (size_t i = 0; i < work_operand_count(work); i++) {
        route_t *route = &kind->routes[i];
        route_plan(route, &work->operands[i], &box,
                   is_common ? find_leeway(job, &work->operands[i]) : (leeway_t){0},
                   tables + i * route_bytes(box.positions));
        kind->staged.operands[i].strides =
            route_is_row(route) && route->repeats ? repeating : dense;
    }
    kind->run_row = row_cached_runner(&kind->staged);
}

/* Whether the hardware would see by itself that each box continues the last one's stretches. */
static bool is_followed(const job_t *job, const work_operand_t *operand) {
    size_t moving = 0, continuing = 0;
    while (job->grid[moving] == 1)
        moving++;
    const int64_t stretch = find_stretch(operand, job->loop, &job->box, &continuing);
    return !prefetches_by_page && continuing == moving &&
           job->box.positions * operand->size / stretch <= MAX_FOLLOWED_STRETCHES;
}

static void plan_traffic(job_t *job, uint64_t traffic) {
    const work_t *work = job->work;
    job->streams = loop_is_dense(job->loop, 0) && route_is_row(job->kinds->routes) &&
                   row_choose_streamer(work, traffic);
    for (size_t i = 0; i < work_operand_count(work) && traffic >= MIN_PREFETCHED_TRAFFIC; i++)
        if (!work_stays_cached(&work->operands[i], job->loop) &&
            !is_followed(job, &work->operands[i]))
            job->prefetched |= (uint64_t)1 << i;
}

bool boxes_run(const work_t *work, const loop_t *loop, uint64_t traffic, uint64_t pieces) {
    const size_t operands = work_operand_count(work);
    const int64_t share = loop_elements(loop) / MIN_BOXES;
    job_t job = {work, .loop = loop};
    int64_t widest = 1;
    for (size_t i = 0; i < operands; i++) {
        if (work_is_counter(&work->operands[i]))
            return false;
        widest = MAX(widest, work->operands[i].size);
    }
    if (share < MIN_POSITIONS)
        return false;
    job.box =
        choose_box(work, loop, MIN(share, MIN(MAX_POSITIONS, MAX_STAGE_BYTES / widest)), widest);
    if (job.box.positions == 1) /* even two neighbours lie too far apart for a table */
        return false;
    plan_grid(&job, pieces);
    job.stage_bytes =
        (size_t)align_up((uint64_t)(job.box.positions * widest), CACHE_LINE_BYTES) + OUTLET_MARGIN;
    job.area_bytes = work_scratch_bytes(work) + operands * job.stage_bytes;
    const size_t table_bytes = operands * route_bytes(job.box.positions); /* of a kind, at most */
    job.kinds = heap_malloc(job.kind_count * (sizeof(kind_t) + table_bytes));
    if (!job.kinds)
        return false;
    for (size_t number = 0; number < job.kind_count; number++)
        plan_kind(&job, number, (uint8_t *)(job.kinds + job.kind_count) + number * table_bytes);
    plan_traffic(&job, traffic);
    const bool has_run = parallel_for_with_scratch(
        (size_t)divide_up((uint64_t)job.count, (uint64_t)job.piece_length), job.area_bytes,
        run_piece, &job);
    free(job.kinds);
    return has_run;
}
