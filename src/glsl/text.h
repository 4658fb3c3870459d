/* The little of GLSL's text that is read before the compiler sees it. */
#ifndef DEVBUF_GLSL_TEXT_H
#define DEVBUF_GLSL_TEXT_H

#define SPACES " \t\r\n"
#define DIGITS "0123456789"
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_" DIGITS

/* What follows the spaces and comments at `at`. */
const char *glsl_first_token(const char *at);

/* Where `text` starts with the directive `#name`, its first operand; otherwise NULL. */
const char *glsl_directive(const char *text, const char *name);

#endif
