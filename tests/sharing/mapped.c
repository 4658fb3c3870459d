#include "sharing/mapped.h"

#include "support/adopted.h"
#include "support/support.h"

#include <stdatomic.h>

mapped_t mapped_new(const devbuf_device_t *device, size_t bytes) {
    devbuf_vulkan_device_t vulkan = {.struct_size = sizeof vulkan};
    assert_ok(devbuf_device_to_vulkan(device, &vulkan));
    mapped_t mapped = {.device = vulkan.device};
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = bytes, .usage = DEVBUF_VULKAN_USAGE};
    assert_ok(VK(vkCreateBuffer, mapped.device, &info, NULL, &mapped.buffer));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(mapped.device, mapped.buffer, &needs);
    const VkMemoryPropertyFlags flags =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    assert_ok(application_allocate(
        &(application_t){.physical = vulkan.physical_device, .device = vulkan.device}, needs, flags,
        &mapped.memory));
    assert_ok(VK(vkBindBufferMemory, mapped.device, mapped.buffer, mapped.memory, 0));
    assert_ok(
        VK(vkMapMemory, mapped.device, mapped.memory, 0, VK_WHOLE_SIZE, 0, (void **)&mapped.bytes));
    return mapped;
}

void mapped_destroy(const mapped_t *mapped) {
    vkDestroyBuffer(mapped->device, mapped->buffer, NULL);
    vkFreeMemory(mapped->device, mapped->memory, NULL);
}

devbuf_vulkan_buffer_t range_of(const mapped_t *mapped, size_t offset, size_t bytes) {
    return (devbuf_vulkan_buffer_t){.struct_size = sizeof(devbuf_vulkan_buffer_t),
                                    .buffer = mapped->buffer,
                                    .offset = offset,
                                    .bytes = bytes,
                                    .usage = DEVBUF_VULKAN_USAGE};
}

/* ---- The configuration of DEVBUF_TEST_ADOPTED ---- */

static void end_application(void *application) {
    application_close(application);
    free(application);
}

devbuf_status_t open_adopted(const devbuf_device_options_t *options, devbuf_device_t **out) {
    application_t *application = malloc(sizeof *application);
    assert_non_null(application);
    devbuf_status_t status = application_open(application);
    application->description.release = end_application;
    if (status != DEVBUF_OK ||
        (status = devbuf_device_from_vulkan(&application->description, options, out)) != DEVBUF_OK)
        end_application(application);
    return status;
}

enum { GUARD_BYTES = 256, GUARD = 0xA5 };
static atomic_bool was_touched;

typedef struct {
    mapped_t mapped;
    size_t bytes;
} guarded_t;

static void check_guards(void *context) {
    guarded_t *guarded = context;
    const uint8_t *before = guarded->mapped.bytes, *after = before + GUARD_BYTES + guarded->bytes;
    for (size_t i = 0; i < GUARD_BYTES; i++)
        if (before[i] != GUARD || after[i] != GUARD)
            was_touched = true;
    mapped_destroy(&guarded->mapped);
    free(guarded);
}

devbuf_t *new_wrapped(devbuf_device_t *device, devbuf_type_t type, size_t len) {
    guarded_t *guarded = malloc(sizeof *guarded);
    if (!guarded)
        fail_at(HERE, "no memory");
    const size_t bytes = len * size_of(type);
    *guarded = (guarded_t){mapped_new(device, GUARD_BYTES + bytes + GUARD_BYTES), bytes};
    memset(guarded->mapped.bytes, GUARD, GUARD_BYTES);
    memset(guarded->mapped.bytes + GUARD_BYTES + bytes, GUARD, GUARD_BYTES);
    devbuf_vulkan_buffer_t range = range_of(&guarded->mapped, GUARD_BYTES, bytes);
    range.release = check_guards;
    range.context = guarded;
    devbuf_t *out = NULL;
    assert_ok(devbuf_from_vulkan(device, &range, type, DEVBUF_DIMS((int64_t)len), NULL,
                                 DEVBUF_READ_WRITE, &out));
    return out;
}

bool guards_were_untouched(void) {
    return !atomic_exchange(&was_touched, false);
}
