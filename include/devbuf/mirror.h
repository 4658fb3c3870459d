#ifndef DEVBUF_MIRROR_H
#define DEVBUF_MIRROR_H
#endif
