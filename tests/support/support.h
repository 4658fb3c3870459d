/* All that a test program needs. tests/support/devices.h lists the environment variables that
 * choose what it runs on. */
#ifndef DEVBUF_TESTS_SUPPORT_H
#define DEVBUF_TESTS_SUPPORT_H

#include "support/buffers.h"
#include "support/canvas.h"
#include "support/checks.h"
#include "support/devices.h"
#include "support/random.h"
#include "support/reference.h"
#include "support/runner.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#endif
