#ifndef DEVBUF_REDUCE_H
#define DEVBUF_REDUCE_H
#endif
