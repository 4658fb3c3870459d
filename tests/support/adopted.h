/* The configuration of DEVBUF_TEST_ADOPTED. A build without Vulkan has none. */
#ifndef DEVBUF_TESTS_SUPPORT_ADOPTED_H
#define DEVBUF_TESTS_SUPPORT_ADOPTED_H

#include <buf.h>

/* Inside an application of its own, which ends with it. */
devbuf_status_t open_adopted(const devbuf_device_options_t *options, devbuf_device_t **out);
/* Over a range of a new VkBuffer, between guard bytes that are checked when it is given up. */
devbuf_t *new_wrapped(devbuf_device_t *device, devbuf_type_t type, size_t len);
bool guards_were_untouched(void);

#endif
