#ifndef DEVBUF_MATH_H
#define DEVBUF_MATH_H
#endif
