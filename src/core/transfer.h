/* Casts and copies between two devices, put together from what each can do alone. */
#ifndef DEVBUF_CORE_TRANSFER_H
#define DEVBUF_CORE_TRANSFER_H

#include "core/device.h"

/* Operand 0 of the loop, which need not be planned, is on `to` and operand 1 on `from`. */
devbuf_status_t transfer(devbuf_device_t *to, devbuf_device_t *from, loop_t *loop);

#endif
