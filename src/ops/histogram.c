/* Histograms. The edges become keys of the samples' own type here, once, so that counting compares
 * only integers. */
#include "backend/order.h"
#include "base/error.h"
#include "base/heap.h"
#include "base/thread_pool.h"
#include "core/apply.h"
#include "core/check.h"
#include "core/claims.h"
#include "core/create.h"

#include <devbuf/ops.h>
#include <devbuf/scatter.h>

#include <math.h>

typedef struct {
    const devbuf_t *a;
    size_t bins;
    double low, high;
} request_t;

static devbuf_status_t check_request(const request_t *request) {
    const devbuf_t *a = request->a;
    REQUIRE(a);
    TRY(check_takes_type("a histogram", TAKES_REALS, a->type));
    if (request->bins > INT32_MAX)
        return FAIL(DEVBUF_ERR_TOO_LARGE, "%zu bins are above the limit of %d", request->bins,
                    INT32_MAX);
    if (request->bins == 0 || !(request->low < request->high) ||
        !isfinite((request->high - request->low) * (double)request->bins))
        return FAIL(
            DEVBUF_ERR_INVALID_ARGUMENT,
            "there are %zu bins from %g to %g; there must be some, with finite edges that rise",
            request->bins, request->low, request->high);
    return DEVBUF_OK;
}

static bool find_key(devbuf_type_t type, double edge, bool upwards, uint64_t *key) {
    const order_t order = order_of(type, false);
    devbuf_scalar_t value;
    const bool exists = round_to_type(edge, type, upwards, &value);
    *key = order_key_at(&order, &value.value, 0);
    return exists;
}

static bool find_edge(const request_t *request, size_t bin, uint64_t *key) {
    const double edge =
        request->low + (request->high - request->low) * (double)bin / (double)request->bins;
    return find_key(request->a->type, MIN(edge, request->high), true, key);
}

enum { TASK_EDGES = 2048 };

typedef struct {
    const request_t *request;
    uint64_t *keys;
    size_t count;
} edges_t;

static void find_edges(void *context, size_t task) {
    const edges_t *edges = context;
    for (size_t bin = task * TASK_EDGES; bin < MIN((task + 1) * TASK_EDGES, edges->count); bin++)
        find_edge(edges->request, bin, &edges->keys[bin]);
}

/* Leaves out those that lie above all of the type's values. */
static size_t count_bins(const request_t *request) {
    size_t count = request->bins;
    while (count > 0 && !find_edge(request, count - 1, &(uint64_t){0}))
        count--;
    return count;
}

/* Whether the edges lie 1 apart, by arithmetic that never rounds. */
static bool has_unit_bins(const request_t *request) {
    const double bins = (double)request->bins, halves = 2 * request->low;
    return request->high - request->low == bins && bins <= 0x1p26 && halves == floor(halves) &&
           fabs(halves) <= 0x1p52;
}

/* Makes none where each bin starts at the next integer. Computing a million edges takes longer than
 * the counting, so the usual such request is recognised without them. */
static devbuf_status_t make_edges(const request_t *request, size_t count, uint64_t first_key,
                                  devbuf_t **edges) {
    uint64_t top_key = 0;
    find_edge(request, count - 1, &top_key);
    bool counts_up = type_is_integer(request->a->type) && top_key - first_key == count - 1;
    if (counts_up && has_unit_bins(request))
        return DEVBUF_OK;
    uint64_t *keys = heap_malloc(count * sizeof *keys);
    if (!keys)
        return FAIL_HOST_MEMORY(count * sizeof *keys);
    parallel_for(divide_up(count, TASK_EDGES), find_edges, &(edges_t){request, keys, count});
    for (size_t bin = 0; counts_up && bin < count; bin++)
        counts_up = keys[bin] == first_key + bin;
    const devbuf_status_t status =
        counts_up ? DEVBUF_OK
                  : devbuf_from_host(handle_device(request->a), DEVBUF_U64, keys, count, edges);
    free(keys);
    return status;
}

static devbuf_status_t add_counts(const devbuf_t *counts, const request_t *request) {
    histogram_t histogram = {.low = request->low,
                             .scale = (double)request->bins / (request->high - request->low)};
    if (request->a->len == 0 || !find_edge(request, 0, &histogram.first_key) ||
        !find_key(request->a->type, request->high, false, &histogram.last_key))
        return DEVBUF_OK;
    const size_t bins = count_bins(request);
    DEVBUF_AUTO devbuf_t *edges = NULL;
    TRY(make_edges(request, bins, histogram.first_key, &edges));
    claim_t claims[] = {{.view = counts, .kind = CLAIM_WRITE},
                        {.view = request->a, .kind = CLAIM_READ},
                        {.view = edges, .kind = CLAIM_READ}};
    TRY(claims_begin_dense(COUNT_OF(claims), claims));
    histogram.counts = array_part(claim_array(&claims[0]), 0, (int64_t)bins);
    histogram.source = claim_array(&claims[1]);
    histogram.edges = claim_array(&claims[2]);
    backend_t *backend = handle_backend(counts);
    return claims_end(COUNT_OF(claims), claims, backend->calls->histogram(backend, &histogram));
}

static devbuf_status_t count_to_new(const request_t *request, devbuf_t **out) {
    devbuf_t *counts = NULL;
    TRY(devbuf_zeros(handle_device(request->a), DEVBUF_I64, request->bins, &counts));
    return handle_deliver(add_counts(counts, request), counts, out);
}

devbuf_status_t devbuf_histogram(const devbuf_t *a, size_t bins, double low, double high,
                                 devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    const request_t request = {a, bins, low, high};
    TRY(check_request(&request));
    return count_to_new(&request, out);
}

devbuf_status_t devbuf_histogram_into(devbuf_t *dst, const devbuf_t *a, size_t bins, double low,
                                      double high) {
    BEGIN_CALL();
    REQUIRE(dst);
    const request_t request = {a, bins, low, high};
    TRY(check_request(&request));
    TRY(check_same_device(dst, a));
    TRY(check_takes_integers(dst, (int64_t)a->len, 1, &(int64_t){(int64_t)bins}));
    DEVBUF_AUTO devbuf_t *counts = NULL;
    TRY(count_to_new(&request, &counts));
    return assign(dst, counts);
}
