/* The fast engine with 256 lanes, for AVX2. */
#include "puzzlescript/fast/fast_engine.h"

#ifdef __x86_64__
#define LANES 256
#include "puzzlescript/fast/expand.h"

pz_expander pz_ps_expander_256(ps_fast_engine *engine) {
    return expander_on(engine);
}
#endif
