/* The interface through which a puzzle keeps stored objects: strings of bytes, each under a key
 * that is a digest, which all servers can find. An object is stored once, and lasts while a client
 * or a job holds it, unless it has to make room. The job service implements this over the store,
 * whose store.h has the rules. All the functions but `defer` may block. */
#ifndef API_OBJECT_STORE_H
#define API_OBJECT_STORE_H

#include "api/service.h"

typedef enum { OBJECT_IS_THERE, OBJECT_IS_NOT_THERE, NO_ANSWER } object_answer;

/* Who uses an object. A job can also use those that its client has released since. */
typedef struct {
    const char *client; /* "" on a server without keys */
    bool is_job;
} object_user;

static inline object_user object_user_of(const api_request *request) {
    return (object_user){request->client ? request->client : "", request->role == IN_JOB};
}

/* The first member of a struct that describes some work with the store. */
typedef struct deferred_work {
    void (*run)(struct deferred_work *work);
    struct deferred_work *next;
} deferred_work;

struct object_store {
    void *self;

    /* Stores the texts, joined, and gives the client a hold. */
    object_answer (*put)(void *self, digest key, const char *client, const pz_text texts[2]);

    /* Gives a hold on a stored object to a client that has shown that it may have one. */
    object_answer (*hold)(void *self, digest key, const char *client);

    /* Says whether the object is there for this user, and marks it as in use. */
    object_answer (*touch)(void *self, digest key, object_user user);

    /* Reads an object, whoever holds it. */
    object_answer (*get)(void *self, digest key, buffer *out);

    object_answer (*release)(void *self, digest key, const char *client);

    /* Runs the work exactly once, on another thread, before the store is closed. Returns how long
     * that thread has been on its present work, which tells whether this is worth waiting for. */
    int64_t (*defer)(void *self, deferred_work *work);
};

#endif
