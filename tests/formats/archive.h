#pragma once

#include "base/text.h"

typedef struct {
    const char *name;
    SkText content;
} SkTestPart;

/* A zip archive of parts that are stored as they are. The list ends with a part without a name. */
GBytes *sk_test_archive(const SkTestPart *parts);
