/* A circular doubly linked list whose links sit inside its items. */
#ifndef DEVBUF_BASE_LIST_H
#define DEVBUF_BASE_LIST_H

#include <stdbool.h>
#include <stddef.h>

typedef struct link_s {
    struct link_s *previous, *next;
} link_t;

#define LIST_ITEM(link, type, member) ((type *)(void *)((char *)(link)-offsetof(type, member)))

static inline void list_init(link_t *list) {
    list->previous = list->next = list;
}

static inline bool list_is_empty(const link_t *list) {
    return list->next == list;
}

static inline void list_append(link_t *list, link_t *link) {
    link->previous = list->previous;
    link->next = list;
    list->previous->next = link;
    list->previous = link;
}

static inline void list_remove(link_t *link) {
    link->previous->next = link->next;
    link->next->previous = link->previous;
}

#endif
