/* Names for immutable data. Unlike an address, one is never used twice, so it can key a cache. */
#pragma once

#include <stdint.h>

/* Never 0. Any thread may call it. */
uint64_t sk_identity_next(void);
