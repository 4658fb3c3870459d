/* File descriptors that are handed to a driver. */
#ifndef DEVBUF_BASE_OS_DESCRIPTOR_H
#define DEVBUF_BASE_OS_DESCRIPTOR_H

/* A copy that closes on exec, or -1. */
int os_descriptor_copy(int descriptor);
void os_descriptor_close(int descriptor);
/* Closes a copy that a driver has refused. That leaves it ours, but some drivers close it anyway.
 */
void os_descriptor_close_refused(int copy, int original);

#endif
