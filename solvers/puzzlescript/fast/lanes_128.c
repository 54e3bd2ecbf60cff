/* The fast engine with 128 lanes, for any processor. */
#include "puzzlescript/fast/fast_engine.h"

#define LANES 128
#include "puzzlescript/fast/expand.h"

pz_expander pz_ps_expander_128(ps_fast_engine *engine) {
    return expander_on(engine);
}
