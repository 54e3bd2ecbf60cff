/* The interface through which a puzzle keeps prepared maps where all servers can find them. The job
 * service implements it over the store. Its functions may block. */
#ifndef API_MAP_STORE_H
#define API_MAP_STORE_H

#include "api/service.h"

typedef enum { MAP_IS_THERE, MAP_IS_NOT_THERE, NO_ANSWER } map_answer;

struct map_store {
    void *self;
    map_answer (*put)(void *self, const char *id, const pz_text texts[2]); /* keeps them joined */
    map_answer (*get)(void *self, const char *id, buffer *out);
    map_answer (*touch)(void *self, const char *id); /* marks it as in use */
    map_answer (*drop)(void *self, const char *id);
};

#endif
