/* VkBuffers that cross the interface, in either direction. */
#include "base/error.h"
#include "base/heap.h"
#include "core/check.h"
#include "core/claims.h"
#include "core/sized.h"
#include "core/text.h"
#include "core/wrap.h"
#include "share/share.h"

/* ---- The application's ---- */

static devbuf_status_t check_range(const devbuf_vulkan_buffer_t *range, const devbuf_t *draft) {
    REQUIRE(range->buffer);
    if (~range->usage & DEVBUF_VULKAN_USAGE)
        return FAIL(DEVBUF_ERR_UNSUPPORTED,
                    "the VkBuffer's usage is 0x%x, and lacks 0x%x of DEVBUF_VULKAN_USAGE",
                    range->usage, ~range->usage & DEVBUF_VULKAN_USAGE);
    if (range->offset > INT64_MAX || range->bytes > INT64_MAX - range->offset)
        return FAIL(DEVBUF_ERR_TOO_LARGE,
                    "the range overflows 63 bits; give its size, not VK_WHOLE_SIZE");
    const uint64_t needed = handle_reach(draft).span.end;
    if (needed > range->bytes)
        return FAIL(DEVBUF_ERR_OUT_OF_RANGE,
                    "shape %s with strides %s spans %ju bytes, the range %ju",
                    shape_text(draft).chars, list_text(draft->rank, draft->strides).chars,
                    (uintmax_t)needed, (uintmax_t)range->bytes);
    return DEVBUF_OK;
}

devbuf_status_t devbuf_from_vulkan(devbuf_device_t *device, const devbuf_vulkan_buffer_t *range,
                                   devbuf_type_t type, size_t rank, const int64_t *shape,
                                   const int64_t *strides, devbuf_access_t access, devbuf_t **out) {
    BEGIN_CALL_WITH(out);
    gpu_t *gpu = NULL;
    TRY(gpu_of_device(device, &gpu));
    REQUIRE(range);
    devbuf_vulkan_buffer_t given;
    TRY(read_sized(&given, sizeof given, range, "range"));
    devbuf_t draft;
    TRY(draft_layout(&draft, type, rank, shape, strides, access));
    TRY(check_range(&given, &draft));

    foreign_t *foreign = NULL;
    TRY(foreign_wrap(gpu, (VkDescriptorBufferInfo){given.buffer, given.offset, given.bytes},
                     &foreign));
    const devbuf_status_t status = check_element_address(type, foreign->chunk.whole.address);
    if (status != DEVBUF_OK) {
        foreign_drop(gpu, foreign);
        return status;
    }
    TRY(publish_foreign(device, foreign, &draft, out));
    /* Set last, so that no failure runs it. */
    foreign->release = given.release;
    foreign->context = given.context;
    return DEVBUF_OK;
}

/* ---- The library's ---- */

/* A claim that outlasts its call. To others it looks like a mapping. */
typedef struct {
    devbuf_vulkan_loan_t shown; /* first, as the caller's pointer is to both */
    devbuf_t *view;
    claim_t claim;
} loan_t;

static use_t use_of_loan(const loan_t *loan) {
    return use_of_view(loan->view, loan->claim.allocation, loan->claim.shift,
                       loan->claim.kind == CLAIM_WRITE);
}

static void count_as_mapping(const loan_t *loan, int change) {
    if (loan->claim.kind == CLAIM_WRITE)
        owner_count_write_mapping(loan->view->owner, change);
}

static devbuf_status_t end_loan(loan_t *loan, devbuf_status_t status) {
    status = claims_end(1, &loan->claim, status);
    count_as_mapping(loan, -1);
    devbuf_release(loan->view);
    free(loan);
    return status;
}

static devbuf_status_t check_semaphore(const devbuf_vulkan_semaphore_t *given) {
    if (given)
        REQUIRE(given->semaphore);
    return DEVBUF_OK;
}

static devbuf_status_t begin_loan(gpu_t *gpu, loan_t *loan,
                                  const devbuf_vulkan_semaphore_t *ready) {
    const claim_t *claim = &loan->claim;
    if (claim->allocation) {
        const region_t region = handle_region(loan->view, claim->allocation, claim->shift);
        const VkDescriptorBufferInfo range = chunk_locate(region);
        const uint64_t first = (uint64_t)(loan->view->offset + claim->shift);
        loan->shown = (devbuf_vulkan_loan_t){range.buffer, range.offset, range.range,
                                             range.offset + first - region.offset,
                                             claim->allocation->address + first};
    }
    if (!ready)
        return queue_wait(gpu, use_of_loan(loan));
    /* Or the application might wait for the signal ahead of it, on the same queue. */
    TRY(queue_wait_for_held(gpu, use_of_loan(loan)));
    return record_semaphore(
        gpu, COMMAND_SIGNAL, use_of_loan(loan),
        (semaphore_command_t){.semaphore = ready->semaphore, .value = ready->value}, NULL);
}

devbuf_status_t devbuf_to_vulkan(const devbuf_t *b, devbuf_access_t access,
                                 const devbuf_vulkan_semaphore_t *ready,
                                 devbuf_vulkan_loan_t **out) {
    BEGIN_CALL_WITH(out);
    gpu_t *gpu = NULL;
    TRY(gpu_of_buffer(b, &gpu));
    TRY(check_access(access, DEVBUF_STRIDED));
    if (access & DEVBUF_WRITE)
        TRY(check_writable(b));
    TRY(check_followable(b, access));
    TRY(check_semaphore(ready));

    loan_t *loan = heap_calloc(1, sizeof *loan);
    if (!loan)
        return FAIL_HOST_MEMORY(sizeof *loan);
    devbuf_status_t status = handle_publish(b, &loan->view);
    loan->claim =
        (claim_t){.view = loan->view, .kind = access & DEVBUF_WRITE ? CLAIM_WRITE : CLAIM_READ};
    if (status != DEVBUF_OK || (status = claims_begin(1, &loan->claim)) != DEVBUF_OK) {
        devbuf_release(loan->view);
        free(loan);
        return status;
    }
    count_as_mapping(loan, 1);
    status = begin_loan(gpu, loan, ready);
    if (status != DEVBUF_OK)
        return end_loan(loan, status);
    *out = &loan->shown;
    return DEVBUF_OK;
}

static devbuf_status_t await_borrower(const loan_t *loan, const devbuf_vulkan_semaphore_t *done) {
    gpu_t *gpu = gpu_of(handle_device(loan->view)->backend);
    const bool is_binary = done->value == 0;
    if (is_binary) /* it may be signalled again once this call returns */
        TRY(queue_wait_for_held(gpu, use_of_loan(loan)));
    const semaphore_command_t point = {.semaphore = done->semaphore,
                                       .value = done->value,
                                       .may_be_late = !is_binary && !done->is_submitted};
    return record_semaphore(gpu, COMMAND_WAIT, use_of_loan(loan), point, NULL);
}

devbuf_status_t devbuf_vulkan_give_back(devbuf_vulkan_loan_t *loan,
                                        const devbuf_vulkan_semaphore_t *done) {
    BEGIN_CALL();
    REQUIRE(loan);
    TRY(check_semaphore(done));
    loan_t *whole = (loan_t *)loan;
    const devbuf_status_t status = done ? await_borrower(whole, done) : DEVBUF_OK;
    /* Without its wait, the bytes could be reused under the application's work. */
    return status == DEVBUF_OK || status == DEVBUF_ERR_DEVICE_LOST ? end_loan(whole, status)
                                                                   : status;
}
