/// What the code relies on. The C tests and the fuzzer define WITS_CHECK_INVARIANTS; the shipped
/// library checks nothing, and never aborts.
#ifndef WITS_SRC_BASE_INVARIANT_H
#define WITS_SRC_BASE_INVARIANT_H

#ifdef WITS_CHECK_INVARIANTS
#undef NDEBUG
#include <assert.h>
#define WITS_ASSERT(holds) assert(holds)
#else
#define WITS_ASSERT(holds) ((void)sizeof(!(holds)))
#endif

#endif
