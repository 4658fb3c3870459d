#ifndef DEVBUF_GATHER_H
#define DEVBUF_GATHER_H
#endif
