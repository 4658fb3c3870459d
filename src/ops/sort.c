/* Sorting, top-k and searching. */
#include "ops/sort.h"

#include "backend/workspace.h"
#include "base/error.h"
#include "base/heap.h"
#include "core/apply.h"
#include "core/check.h"
#include "core/claims.h"
#include "core/create.h"
#include "core/text.h"

#include <devbuf/sort.h>

#include <inttypes.h>

/* ---- Running ---- */

enum {
    SHORTEST_RUN = 4,     /* shorter ones would hardly shrink a row */
    SORTED_AT_ONCE = 1024 /* up to this length, a row is not worth shrinking */
};

/* 0 where it is quicker to sort all. */
static int64_t choose_run_length(backend_t *backend, const sort_t *sort) {
    const int64_t room = backend->calls->sort_capacity(backend, sort->source.type) >>
                         log2_ceil((uint64_t)sort->kept);
    const int64_t run = MIN(room, LONGEST_RUN);
    const bool shrinks =
        run >= SHORTEST_RUN && sort->length > SORTED_AT_ONCE && sort->length / run / 2 > sort->kept;
    return shrinks && sort->length < INT32_MAX ? run : 0;
}

/* The first k elements lie in the k runs whose leaders come first, which is the same question of a
 * shorter row. The time therefore does not depend on the values.
 * NOLINTNEXTLINE(misc-no-recursion): each level has at most a quarter of the length */
static devbuf_status_t sort_first(backend_t *backend, sort_t sort) {
    sort.run_length = choose_run_length(backend, &sort);
    if (sort.run_length == 0)
        return backend->calls->sort(backend, &sort);
    const int64_t rows = sort.source.len / sort.length;
    sort_t of_runs = {.length = (sort.length - 1) / sort.run_length + 1,
                      .kept = sort.kept,
                      .is_descending = sort.is_descending};
    workspace_t workspace = {.backend = backend};
    of_runs.source = workspace_take(&workspace, sort.source.type, rows * of_runs.length);
    of_runs.positions = sort.runs = workspace_take(&workspace, DEVBUF_I64, rows * sort.kept);
    const leaders_t leaders = {of_runs.source, sort.source, sort.length, sort.run_length,
                               sort.is_descending};
    devbuf_status_t status = workspace.status;
    if (status == DEVBUF_OK)
        status = backend->calls->leaders(backend, &leaders);
    if (status == DEVBUF_OK)
        status = sort_first(backend, of_runs);
    if (status == DEVBUF_OK)
        status = backend->calls->sort(backend, &sort);
    return workspace_end(&workspace, status);
}

/* Each view's elements, in row-major order, are the rows that `sort` describes. */
static devbuf_status_t sort_rows(const devbuf_t *values, const devbuf_t *positions,
                                 const devbuf_t *a, sort_t sort) {
    if (a->len == 0 || sort.kept == 0)
        return DEVBUF_OK;
    claim_t claims[] = {{.view = positions, .kind = CLAIM_OVERWRITE, .dense_type = DEVBUF_I64},
                        {.view = values, .kind = CLAIM_OVERWRITE},
                        {.view = a, .kind = CLAIM_READ}};
    TRY(claims_begin_dense(COUNT_OF(claims), claims));
    sort.positions = claim_array(&claims[0]);
    sort.values = claim_array(&claims[1]);
    sort.source = claim_array(&claims[2]);
    return claims_end(COUNT_OF(claims), claims, sort_first(handle_backend(a), sort));
}

devbuf_status_t sort_all(const devbuf_t *a, devbuf_t **values, devbuf_t **positions) {
    TRY(vector_new(handle_device(a), a->type, a->len, values));
    if (positions)
        TRY(vector_new(handle_device(a), DEVBUF_I64, a->len, positions));
    return sort_rows(*values, positions ? *positions : NULL, a,
                     (sort_t){.length = (int64_t)a->len, .kept = (int64_t)a->len});
}

/* ---- Sort and top-k ---- */

typedef struct {
    const devbuf_t *a;
    bool is_descending;
    size_t axis;
    int64_t shape[DEVBUF_MAX_RANK]; /* the results' */
} request_t;

/* `k` is NULL for all. */
static devbuf_status_t check_request(request_t *request, int64_t axis, const size_t *k,
                                     bool has_output) {
    const devbuf_t *a = request->a;
    REQUIRE(a);
    if (!has_output)
        return FAIL(DEVBUF_ERR_INVALID_ARGUMENT, "values and indices are both NULL");
    TRY(check_takes_type("sorting", TAKES_ORDERED, a->type));
    TRY(check_axis(a->rank, axis, &request->axis));
    for (size_t i = 0; i < a->rank; i++)
        request->shape[i] = a->shape[i];
    if (k && *k > (size_t)a->shape[request->axis])
        return FAIL(DEVBUF_ERR_OUT_OF_RANGE, "k is %zu, but axis %zu has extent %" PRId64, *k,
                    request->axis, a->shape[request->axis]);
    if (k)
        request->shape[request->axis] = (int64_t)*k;
    return DEVBUF_OK;
}

static devbuf_status_t sort_to(const devbuf_t *values, const devbuf_t *indices,
                               const request_t *request) {
    const devbuf_t *a = request->a, *views[] = {values, indices, a};
    const sort_t sort = {.length = a->shape[request->axis],
                         .kept = request->shape[request->axis],
                         .is_descending = request->is_descending};
    devbuf_t rows[COUNT_OF(views)];
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        if (views[i]) {
            draft_moved_axis(&rows[i], views[i], request->axis, a->rank - 1);
            views[i] = &rows[i];
        }
    }
    return sort_rows(views[0], views[1], &rows[2], sort);
}

static devbuf_status_t sort_to_new(request_t request, int64_t axis, const size_t *k,
                                   devbuf_t **values, devbuf_t **indices) {
    handle_hand_over(&(devbuf_t *){NULL}, values);
    handle_hand_over(&(devbuf_t *){NULL}, indices);
    TRY(check_request(&request, axis, k, values || indices));
    const devbuf_t *a = request.a;
    DEVBUF_AUTO devbuf_t *sorted = NULL, *places = NULL;
    if (values)
        TRY(result_new(handle_device(a), a->type, a->rank, request.shape, &sorted));
    if (indices)
        TRY(result_new(handle_device(a), DEVBUF_I64, a->rank, request.shape, &places));
    TRY(sort_to(sorted, places, &request));
    handle_hand_over(&sorted, values);
    handle_hand_over(&places, indices);
    return DEVBUF_OK;
}

static devbuf_status_t sort_to_given(request_t request, int64_t axis, const size_t *k,
                                     const devbuf_t *values, const devbuf_t *indices) {
    TRY(check_request(&request, axis, k, values || indices));
    const devbuf_t *a = request.a;
    if (values) {
        TRY(check_same_device(values, a));
        TRY(check_takes_result(values, a->type, a->rank, request.shape));
    }
    if (indices) {
        TRY(check_same_device(indices, a));
        TRY(check_takes_integers(indices, a->shape[request.axis] - 1, a->rank, request.shape));
    }
    TRY(check_apart(values, indices));
    return sort_to(values, indices, &request);
}

devbuf_status_t devbuf_sort(const devbuf_t *a, int64_t axis, bool descending, devbuf_t **values,
                            devbuf_t **indices) {
    BEGIN_CALL();
    return sort_to_new((request_t){.a = a, .is_descending = descending}, axis, NULL, values,
                       indices);
}

devbuf_status_t devbuf_sort_into(devbuf_t *values, devbuf_t *indices, const devbuf_t *a,
                                 int64_t axis, bool descending) {
    BEGIN_CALL();
    return sort_to_given((request_t){.a = a, .is_descending = descending}, axis, NULL, values,
                         indices);
}

devbuf_status_t devbuf_top_k(const devbuf_t *a, int64_t axis, size_t k, bool largest,
                             devbuf_t **values, devbuf_t **indices) {
    BEGIN_CALL();
    return sort_to_new((request_t){.a = a, .is_descending = largest}, axis, &k, values, indices);
}

devbuf_status_t devbuf_top_k_into(devbuf_t *values, devbuf_t *indices, const devbuf_t *a,
                                  int64_t axis, size_t k, bool largest) {
    BEGIN_CALL();
    return sort_to_given((request_t){.a = a, .is_descending = largest}, axis, &k, values, indices);
}

/* ---- Sorting by key ---- */

static devbuf_status_t check_rows(const devbuf_t *keys, size_t count, devbuf_t *const *values) {
    REQUIRE(keys);
    if (count > 0)
        REQUIRE(values);
    TRY(check_rank_one(keys, "keys"));
    TRY(check_writable(keys));
    for (size_t i = 0; i < count; i++) {
        REQUIRE(values[i]);
        TRY(check_writable(values[i]));
        TRY(check_same_device(keys, values[i]));
        if (values[i]->rank == 0 || values[i]->shape[0] != keys->shape[0])
            return FAIL(DEVBUF_ERR_SHAPE_MISMATCH,
                        "values[%zu] has shape %s, but there are %zu keys", i,
                        shape_text(values[i]).chars, keys->len);
        TRY(check_apart(keys, values[i]));
        for (size_t other = 0; other < i; other++)
            TRY(check_apart(values[other], values[i]));
    }
    return DEVBUF_OK;
}

/* All memory is taken before anything is written, that of a copy on write too. */
static devbuf_status_t move_rows(const devbuf_t *keys, size_t count, devbuf_t *const *values,
                                 bool descending, devbuf_t **moved) {
    DEVBUF_AUTO devbuf_t *sorted = NULL, *order = NULL;
    TRY(devbuf_sort(keys, 0, descending, &sorted, count > 0 ? &order : NULL));
    for (size_t i = 0; i < count; i++) {
        TRY(devbuf_gather(values[i], 0, order, DEVBUF_BOUNDS_CLAMP, &moved[i]));
        TRY(devbuf_make_mut(values[i]));
    }
    TRY(assign(keys, sorted));
    for (size_t i = 0; i < count; i++)
        TRY(assign(values[i], moved[i]));
    return DEVBUF_OK;
}

devbuf_status_t devbuf_sort_by_key(devbuf_t *keys, size_t count, devbuf_t *const *values,
                                   bool descending) {
    BEGIN_CALL();
    TRY(check_rows(keys, count, values));
    devbuf_t **moved = heap_calloc(count + 1, sizeof(devbuf_t *));
    if (!moved)
        return FAIL_HOST_MEMORY((count + 1) * sizeof(devbuf_t *));
    const devbuf_status_t status = move_rows(keys, count, values, descending, moved);
    for (size_t i = 0; i < count; i++)
        devbuf_release(moved[i]);
    free(moved);
    return status;
}

/* ---- Searching ---- */

static devbuf_status_t check_search(const devbuf_t *sorted, const devbuf_t *values) {
    REQUIRE(sorted);
    REQUIRE(values);
    TRY(check_same_device(sorted, values));
    TRY(check_rank_one(sorted, "sorted"));
    TRY(check_takes_type("searching", TAKES_ORDERED, sorted->type));
    return check_has_type(values, sorted->type);
}

static devbuf_status_t search_to(const devbuf_t *dst, const devbuf_t *sorted,
                                 const devbuf_t *values, bool right) {
    if (dst->len == 0)
        return DEVBUF_OK;
    claim_t claims[] = {{.view = dst, .kind = CLAIM_OVERWRITE, .dense_type = DEVBUF_I64},
                        {.view = sorted, .kind = CLAIM_READ},
                        {.view = values, .kind = CLAIM_READ}};
    TRY(claims_begin_dense(COUNT_OF(claims), claims));
    const search_t search = {claim_array(&claims[0]), claim_array(&claims[1]),
                             claim_array(&claims[2]), right};
    backend_t *backend = handle_backend(dst);
    return claims_end(COUNT_OF(claims), claims, backend->calls->search(backend, &search));
}

devbuf_status_t devbuf_search_sorted(const devbuf_t *sorted, const devbuf_t *values, bool right,
                                     devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    TRY(check_search(sorted, values));
    devbuf_t *result = NULL;
    TRY(result_new(handle_device(values), DEVBUF_I64, values->rank, values->shape, &result));
    return handle_deliver(search_to(result, sorted, values, right), result, out);
}

devbuf_status_t devbuf_search_sorted_into(devbuf_t *dst, const devbuf_t *sorted,
                                          const devbuf_t *values, bool right) {
    BEGIN_CALL();
    REQUIRE(dst);
    TRY(check_search(sorted, values));
    TRY(check_same_device(dst, values));
    TRY(check_takes_integers(dst, sorted->shape[0], values->rank, values->shape));
    return search_to(dst, sorted, values, right);
}
