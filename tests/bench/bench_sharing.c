/* Events, exports, and work on a device and in a buffer that are an application's. */
#include "application.h"
#include "bench.h"

#include <unistd.h>

typedef struct {
    devbuf_device_t *device;
    devbuf_event_t *event;
    devbuf_t *buffer;
    bool is_done;
} state_t;

static devbuf_status_t record(void *context) {
    state_t *state = context;
    devbuf_event_release(state->event);
    return devbuf_event_record(state->device, &state->event);
}

static bool verify_record(void *context) {
    state_t *state = context;
    must(record(state));
    must(devbuf_event_wait(state->event, UINT64_MAX, &state->is_done));
    return state->is_done;
}

/* Of an event that is not done: it stands behind some large fills. */
static void measure_poll(bench_t *bench, state_t *state) {
    enum { FILLS = 8 };
    DEVBUF_AUTO devbuf_t *b = bench_output(bench, DEVBUF_U8, 0, bench->bytes);
    for (int i = 0; i < FILLS; i++)
        must(devbuf_fill(b, DEVBUF_SCALAR(i)));
    must(record(state));
    size_t polls = 0;
    const double start = seconds_now();
    for (state->is_done = false; !state->is_done; polls++)
        must(devbuf_event_wait(state->event, 0, &state->is_done));
    bench_record(bench, &(bench_case_t){0}, true, (seconds_now() - start) / (double)polls);
}

static devbuf_status_t export_memory(void *context) {
    devbuf_shared_memory_t memory = {.struct_size = sizeof memory};
    must(devbuf_export_memory(((state_t *)context)->buffer, &memory));
    ((state_t *)context)->is_done = close(memory.descriptor) == 0;
    return DEVBUF_OK;
}

static bool verify_export(void *context) {
    must(export_memory(context));
    return ((state_t *)context)->is_done;
}

/* Only a buffer's first export to CUDA imports it there, so each run needs a new one. */
static void measure_export_to_cuda(bench_t *bench, int64_t bytes) {
    enum { RUNS = 10 };
    double seconds = 0;
    for (size_t run = 0; run <= RUNS; run++) {
        DEVBUF_AUTO devbuf_t *b = NULL;
        must(devbuf_new_shareable(bench->device, DEVBUF_U8, 1, &bytes, &b));
        const double start = seconds_now();
        if (devbuf_hand_to_cuda(b, NULL, NULL) != DEVBUF_OK)
            return;
        seconds += run > 0 ? seconds_now() - start : 0; /* the first starts CUDA */
    }
    bench_record(bench, &(bench_case_t){.length = (size_t)bytes}, true, seconds / RUNS);
}

/* A range of a VkBuffer: the library's own, borrowed for the purpose. */
static devbuf_t *wrap_loan(devbuf_device_t *device, const devbuf_vulkan_loan_t *loan,
                           size_t length) {
    const devbuf_vulkan_buffer_t range = {sizeof range, loan->buffer, loan->offset,
                                          length * sizeof(float), .usage = DEVBUF_VULKAN_USAGE};
    devbuf_t *b = NULL;
    must(devbuf_from_vulkan(device, &range, DEVBUF_F32, DEVBUF_DIMS((int64_t)length), NULL,
                            DEVBUF_READ_WRITE, &b));
    return b;
}

static void measure_saxpy(bench_t *bench, size_t length, bool wraps) {
    devbuf_t *operands[2];
    devbuf_vulkan_loan_t *loans[2] = {NULL, NULL};
    for (size_t i = 0; i < 2; i++) {
        must(devbuf_new(bench->device, DEVBUF_F32, length, &operands[i]));
        bench_randomize(operands[i]);
        if (wraps) {
            must(devbuf_to_vulkan(operands[i], DEVBUF_READ_WRITE, NULL, &loans[i]));
            devbuf_release(operands[i]);
            operands[i] = wrap_loan(bench->device, loans[i], length);
        }
    }
    bench_saxpy(bench, operands[0], operands[1]);
    for (size_t i = 0; i < 2; i++) {
        devbuf_release(operands[i]);
        if (wraps)
            must(devbuf_vulkan_give_back(loans[i], NULL));
    }
}

static void measure_adopted(bench_t *bench, const char *name, size_t length) {
    if (bench_select(bench, "%s/own", name))
        measure_saxpy(bench, length, false);
    if (!bench_select(bench, "%s/adopted", name))
        return;
    devbuf_device_t *own = bench->device;
    application_t application;
    must(application_open(&application));
    must(devbuf_device_from_vulkan(&application.description, NULL, &bench->device));
    measure_saxpy(bench, length, true);
    devbuf_device_release(bench->device);
    application_close(&application);
    bench->device = own;
}

void bench_sharing(bench_t *bench) {
    state_t state = {.device = bench->device};
    if (bench_select(bench, "event/record"))
        bench_measure(bench,
                      &(bench_case_t){.context = &state, .run = record, .verify = verify_record});
    if (bench_select(bench, "event/poll"))
        measure_poll(bench, &state);
    devbuf_event_release(state.event);
    if (bench->device == devbuf_host())
        return;

    if (bench_select(bench, "export/descriptor")) {
        must(devbuf_new_shareable(bench->device, DEVBUF_U8, DEVBUF_DIMS((int64_t)bench->bytes),
                                  &state.buffer));
        bench_measure(bench, &(bench_case_t){
                                 .context = &state, .run = export_memory, .verify = verify_export});
        devbuf_release(state.buffer);
    }
    if (bench_select(bench, "export/cuda/1M"))
        measure_export_to_cuda(bench, 1 << 20);
    if (bench_select(bench, "export/cuda/large"))
        measure_export_to_cuda(bench, (int64_t)bench->bytes);
    measure_adopted(bench, "saxpy", bench->bytes / sizeof(float));
    measure_adopted(bench, "odd_saxpy", bench->bytes / sizeof(float) - 1);
    measure_adopted(bench, "small_saxpy", 4);
}
