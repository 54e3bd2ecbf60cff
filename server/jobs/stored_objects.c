/* Passes the API's calls on stored objects to the store, and translates the statuses. */
#include "jobs/stored_objects.h"

static store *store_of(void *service) {
    return ((job_service *)service)->store;
}

static object_answer answer_of(store_status status) {
    if (status == STORE_OK) {
        return OBJECT_IS_THERE;
    }
    return status == STORE_MISSING ? OBJECT_IS_NOT_THERE : NO_ANSWER;
}

static object_answer put_object(void *self, digest key, const char *client,
                                const pz_text texts[2]) {
    return answer_of(store_put_object(store_of(self), key.text, client, texts));
}

static object_answer hold_object(void *self, digest key, const char *client) {
    return answer_of(store_hold_object(store_of(self), key.text, client));
}

static object_answer touch_object(void *self, digest key, object_user user) {
    return answer_of(store_touch_object(store_of(self), key.text, user.client, user.is_job));
}

static object_answer get_object(void *self, digest key, buffer *out) {
    return answer_of(store_get_object(store_of(self), key.text, out));
}

static object_answer release_object(void *self, digest key, const char *client) {
    return answer_of(store_release_object(store_of(self), key.text, client));
}

static int64_t defer(void *self, deferred_work *work) {
    job_service *service = self;
    pthread_mutex_lock(&service->lock);
    work->next = service->deferred;
    service->deferred = work;
    pthread_cond_signal(&service->deferred_wake);
    int64_t since_ns = service->deferred_since_ns;
    pthread_mutex_unlock(&service->lock);
    return since_ns ? pz_now_ns() - since_ns : 0;
}

object_store object_store_of(job_service *service) {
    return (object_store){service,    put_object,     hold_object, touch_object,
                          get_object, release_object, defer};
}

void *run_deferred_work(void *argument) {
    job_service *service = argument;
    pthread_mutex_lock(&service->lock);
    while (service->deferred || !service->is_closing) {
        deferred_work *work = service->deferred;
        if (work) {
            service->deferred = work->next;
            service->deferred_since_ns = pz_now_ns();
            pthread_mutex_unlock(&service->lock);
            work->run(work);
            pthread_mutex_lock(&service->lock);
            service->deferred_since_ns = 0;
        } else {
            pthread_cond_wait(&service->deferred_wake, &service->lock);
        }
    }
    pthread_mutex_unlock(&service->lock);
    return NULL;
}
