/* Which device a selector prefers. */
#ifndef DEVBUF_BACKEND_RANKING_H
#define DEVBUF_BACKEND_RANKING_H

#include <devbuf/device.h>

/* Writes the indices of the usable devices to `order`, best first, and returns how many: discrete
 * before integrated before virtual before software, then the larger memory, then the lower index.
 */
size_t rank_devices(const devbuf_device_info_t *devices, size_t count, bool allow_software,
                    size_t *order);

#endif
