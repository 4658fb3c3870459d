#ifndef DEVBUF_KERNEL_H
#define DEVBUF_KERNEL_H
#endif
