#include "glsl/text.h"

#include <string.h>

const char *glsl_first_token(const char *at) {
    for (;;) {
        at += strspn(at, SPACES);
        const char *end = strncmp(at, "/*", 2) == 0 ? strstr(at + 2, "*/") : NULL;
        if (end)
            at = end + 2;
        else if (strncmp(at, "//", 2) == 0)
            at += strcspn(at, "\r\n");
        else
            return at;
    }
}

const char *glsl_directive(const char *text, const char *name) {
    if (*text != '#')
        return NULL;
    text += 1 + strspn(text + 1, " \t");
    if (strncmp(text, name, strlen(name)) != 0)
        return NULL;
    text += strlen(name);
    return text + strspn(text, " \t");
}
