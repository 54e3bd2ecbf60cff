/* Offers the store to the API as its place for the grids of prepared maps. */
#include "jobs/job_service.h"

static map_answer answer_of(store_status status) {
    return status == STORE_OK        ? MAP_IS_THERE
           : status == STORE_MISSING ? MAP_IS_NOT_THERE
                                     : NO_ANSWER;
}

static map_answer put_map(void *s, const char *id, const pz_text texts[2]) {
    return answer_of(STORE_CALL(s, put_map, id, texts));
}

static map_answer get_map(void *s, const char *id, buffer *out) {
    return answer_of(STORE_CALL(s, get_map, id, out));
}

static map_answer touch_map(void *s, const char *id) {
    return answer_of(STORE_CALL(s, touch_map, id));
}

static map_answer drop_map(void *s, const char *id) {
    return answer_of(STORE_CALL(s, drop_map, id));
}

map_store maps_in(store *s) {
    return (map_store){s, put_map, get_map, touch_map, drop_map};
}
