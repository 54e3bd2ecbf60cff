/* Passes the API's calls on prepared maps to the store, and translates the statuses. */
#include "jobs/stored_maps.h"

static map_answer answer_of(store_status status) {
    if (status == STORE_OK) {
        return MAP_IS_THERE;
    }
    return status == STORE_MISSING ? MAP_IS_NOT_THERE : NO_ANSWER;
}

static map_answer put_map(void *s, const char *id, const pz_text texts[2]) {
    return answer_of(store_put_map(s, id, texts));
}

static map_answer get_map(void *s, const char *id, buffer *out) {
    return answer_of(store_get_map(s, id, out));
}

static map_answer touch_map(void *s, const char *id) {
    return answer_of(store_touch_map(s, id));
}

static map_answer drop_map(void *s, const char *id) {
    return answer_of(store_drop_map(s, id));
}

map_store map_store_in(store *s) {
    return (map_store){s, put_map, get_map, touch_map, drop_map};
}
