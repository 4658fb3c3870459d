/**
 * @file
 * Views: other handles on the same elements. None of these calls copies or waits.
 *
 * A write through any view shows through the others. A view is writable if its source is, and keeps
 * the elements alive, so the source may be released first.
 */
#ifndef DEVBUF_VIEW_H
#define DEVBUF_VIEW_H

#include "buffer.h"

DEVBUF_BEGIN_DECLS_

/**
 * Views `count` positions of axis 0, beginning at `start`.
 *
 * Ownership: release `*out` with devbuf_release().
 * Fails: OUT_OF_RANGE if the range passes the end; RANK_MISMATCH for rank 0.
 */
DEVBUF_API devbuf_status_t devbuf_slice(const devbuf_t *b, size_t start, size_t count,
                                        devbuf_t **out);

/**
 * Views all of `b`: read-only for DEVBUF_READ, writable if `access` has DEVBUF_WRITE. A read-only
 * view still sees later writes to `b`; devbuf_share() gives a value that does not.
 *
 * Ownership: release `*out` with devbuf_release().
 * Fails: READ_ONLY if `access` has DEVBUF_WRITE and `b` is not writable.
 */
DEVBUF_API devbuf_status_t devbuf_view(const devbuf_t *b, devbuf_access_t access, devbuf_t **out);

/**
 * Views the same bytes as another type. Another width rescales the last axis: 8 u8 become 2 f32.
 *
 * Ownership: release `*out` with devbuf_release().
 * Fails: only for another width. LAYOUT unless the last axis has stride 1; MISALIGNED if the start
 * or a stride is not a multiple of the new width; SHAPE_MISMATCH if bytes would be left over;
 * RANK_MISMATCH for rank 0.
 */
DEVBUF_API devbuf_status_t devbuf_bitcast(const devbuf_t *b, devbuf_type_t type, devbuf_t **out);

DEVBUF_END_DECLS_

#endif
