#include "base/identity.h"

#include <stdatomic.h>

uint64_t sk_identity_next(void)
{
    static atomic_uint_fast64_t last;
    return ++last;
}
