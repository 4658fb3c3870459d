/* Commands that are kept on the host. A device runs a queue in order, so a wait for a semaphore
 * whose signal is yet to be submitted would stop all later work, and for ever if that signal is
 * among it. Such a wait is held here instead, with just the commands that depend on it. */
#ifndef DEVBUF_VK_HELD_H
#define DEVBUF_VK_HELD_H

#include "base/list.h"
#include "vk/command.h"

typedef struct {
    link_t link;
    uint64_t number; /* rises with each */
    command_t command;
} held_t;

/* Holds a copy of the command, and of all that it points to, at the end of the list. */
devbuf_status_t held_add(link_t *list, uint64_t number, const command_t *command);
void held_remove(gpu_t *gpu, held_t *held);

/* Whether a command must stay behind one of those up to that number, or wait for its semaphore. */
bool held_blocks(const link_t *list, uint64_t last_number, const command_t *command);

static inline held_t *held_at(const link_t *link) {
    return LIST_ITEM(link, held_t, link);
}

static inline bool command_is_late(const command_t *command) {
    return command->kind == COMMAND_WAIT && command->semaphore.may_be_late;
}

#endif
