#ifndef DEVBUF_IO_H
#define DEVBUF_IO_H
#endif
