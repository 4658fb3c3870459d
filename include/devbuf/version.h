/**
 * @file
 * The version of these headers. devbuf_version() gives that of the library in use.
 */
#ifndef DEVBUF_VERSION_H
#define DEVBUF_VERSION_H

/** The parts of the version, as integers for `#if`. */
#define DEVBUF_VERSION_MAJOR 0
#define DEVBUF_VERSION_MINOR 2
#define DEVBUF_VERSION_PATCH 0

#define DEVBUF_QUOTE_(text) #text
#define DEVBUF_DOTTED_(a, b, c) DEVBUF_QUOTE_(a) "." DEVBUF_QUOTE_(b) "." DEVBUF_QUOTE_(c)

/** The version as a string literal, "major.minor.patch". */
#define DEVBUF_VERSION_STRING                                                                      \
    DEVBUF_DOTTED_(DEVBUF_VERSION_MAJOR, DEVBUF_VERSION_MINOR, DEVBUF_VERSION_PATCH)

#endif
