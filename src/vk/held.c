#include "vk/held.h"

#include "base/error.h"
#include "base/heap.h"

/* Copies to `*end` and moves that on. Every part's size is a multiple of the next one's alignment.
 */
static const void *append(char **end, const void *data, size_t bytes) {
    const void *copy = bytes > 0 ? memcpy(*end, data, bytes) : NULL;
    *end += bytes;
    return copy;
}

devbuf_status_t held_add(link_t *list, uint64_t number, const command_t *command) {
    const signature_t *takes =
        command->kind == COMMAND_DISPATCH ? &pipeline_of(command->retained)->signature : NULL;
    const size_t use_bytes = command->work.use_count * sizeof(use_t);
    const size_t binding_bytes = takes ? takes->binding_count * sizeof(VkDescriptorBufferInfo) : 0;
    const size_t data_bytes = takes                             ? takes->push_bytes
                              : command->kind == COMMAND_UPDATE ? command->update.dst.range
                                                                : 0;
    const size_t note_bytes = trace_is_on ? sizeof(trace_note_t) : 0;
    const size_t bytes = sizeof(held_t) + use_bytes + binding_bytes + data_bytes + note_bytes;
    held_t *held = heap_malloc(bytes);
    if (!held)
        return FAIL_HOST_MEMORY(bytes);

    *held = (held_t){.number = number, .command = *command};
    command_t *copy = &held->command;
    char *end = (char *)(held + 1);
    copy->work.uses = append(&end, command->work.uses, use_bytes);
    if (takes) {
        copy->dispatch.bindings = append(&end, command->dispatch.bindings, binding_bytes);
        copy->dispatch.push = append(&end, command->dispatch.push, data_bytes);
    } else if (command->kind == COMMAND_UPDATE) {
        copy->update.data = append(&end, command->update.data, data_bytes);
    }
    copy->note = append(&end, trace_note(), note_bytes);
    retain(copy->retained);
    list_append(list, &held->link);
    return DEVBUF_OK;
}

void held_remove(gpu_t *gpu, held_t *held) {
    list_remove(&held->link);
    let_go(gpu, held->command.retained);
    free(held);
}

/* A timeline only rises, so its signals keep their order. */
static bool must_follow(const command_t *command, const command_t *earlier) {
    const work_t *a = &command->work, *b = &earlier->work;
    return command->kind == COMMAND_MARK ||
           (command->kind == COMMAND_SIGNAL && earlier->kind == COMMAND_SIGNAL &&
            command->semaphore.semaphore == earlier->semaphore.semaphore &&
            command->semaphore.value > earlier->semaphore.value) ||
           uses_conflict(a->uses, a->use_count, b->uses, b->use_count);
}

bool held_blocks(const link_t *list, uint64_t last_number, const command_t *command) {
    for (const link_t *link = list->next; link != list; link = link->next) {
        const held_t *earlier = held_at(link);
        if (earlier->number > last_number)
            break;
        if (must_follow(command, &earlier->command))
            return true;
    }
    return command_is_late(command);
}
