/* What DLPack and Halide have in common: how they name a type, and what an export holds. */
#ifndef DEVBUF_IO_EXCHANGE_H
#define DEVBUF_IO_EXCHANGE_H

#include <devbuf/buffer.h>

/* DLPack took its first five codes from Halide, and this struct with them. */
enum { CODE_INT, CODE_UINT, CODE_FLOAT, CODE_HANDLE, CODE_BFLOAT, CODE_COMPLEX, CODE_BOOL };
enum { CODE_F8_E4M3 = 10, CODE_F8_E5M2 = 12 }; /* since DLPack 1.1 */

typedef struct {
    uint8_t code, bits;
    uint16_t lanes;
} foreign_type_t;

typedef foreign_type_t type_encoding_t(devbuf_type_t type);

/* As DLPack has it. */
foreign_type_t foreign_type_of(devbuf_type_t type);
/* Finds the type that has this encoding. */
devbuf_status_t foreign_type_decode(foreign_type_t foreign, type_encoding_t *encode,
                                    devbuf_type_t *type);

typedef struct {
    devbuf_t *handle; /* the export's own; releasing it ends the mapping */
    void *data;       /* element zero */
} loan_t;

devbuf_status_t check_lendable(const devbuf_t *b);
/* Maps all of b. A borrower that cannot be told to refrain from writing gets a copy of a read-only
 * buffer. After a failure there is nothing to release. */
devbuf_status_t loan_begin(loan_t *loan, const devbuf_t *b, bool knows_read_only);

#endif
