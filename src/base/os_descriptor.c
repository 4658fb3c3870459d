#include "base/os_descriptor.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

int os_descriptor_copy(int descriptor) {
    return fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
}

void os_descriptor_close(int descriptor) {
    close(descriptor);
}

void os_descriptor_close_refused(int copy, int original) {
    struct stat a, b;
    if (fstat(copy, &a) == 0 && fstat(original, &b) == 0 && a.st_dev == b.st_dev &&
        a.st_ino == b.st_ino)
        close(copy);
}
