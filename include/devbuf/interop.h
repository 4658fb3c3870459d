#ifndef DEVBUF_INTEROP_H
#define DEVBUF_INTEROP_H
#endif
