/* The fast engine with 512 lanes, for AVX-512. */
#include "puzzlescript/fast/fast_engine.h"

#ifdef __x86_64__
#define LANES 512
#include "puzzlescript/fast/expand.h"

pz_expander pz_ps_expander_512(ps_fast_engine *engine) {
    return expander_on(engine);
}
#endif
