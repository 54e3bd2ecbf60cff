/* Reads CSV, and base64 that is plain or compressed with zlib or gzip. */
#include "puzzles/grid/files/tiled_data.h"

#include <endian.h>
#include <nettle/base64.h>

#include "base/gzip.h"
#include "text/lines.h"

enum { ID_SIZE = 4, SLICE = 64 << 10 };

static bool refuse_count(const tile_ids *ids, const char *comparison) {
    return refuse(ids->call, INVALID_PUZZLE, "grid",
                  "The Tiled layer has %s tiles than the %zu that its width and height call for.",
                  comparison, ids->count);
}

static bool decode_base64(tile_ids *ids) {
    call *c = ids->call;
    uint8_t *bytes = pz_budget_resize(c->budget, NULL, BASE64_DECODE_LENGTH(ids->rest.size) + 2);
    struct base64_decode_ctx decoder;
    base64_decode_init(&decoder);
    size_t size = 0;
    bool is_valid = true;
    for (pz_text rest = ids->rest; is_valid && rest.size > 0;) {
        pz_text slice = first_bytes(rest, SLICE);
        size_t more = 0;
        if (!bytes || !pz_budget_spend(c->budget, slice.size)) {
            return false;
        }
        is_valid = base64_decode_update(&decoder, &more, bytes + size, slice.size, slice.bytes);
        size += more;
        rest = text_after(rest, slice.size);
    }
    ids->rest = (pz_text){(const char *)bytes, size};
    return bytes && (is_valid || refuse(c, INVALID_PUZZLE, "grid",
                                        "The base64 of the Tiled layer is damaged."));
}

static bool decompress(tile_ids *ids) {
    call *c = ids->call;
    size_t size = ids->count * ID_SIZE;
    size_t limit = c->request->service->max_body_bytes;
    if (limit > 0 && size > limit) {
        return refuse(c, BODY_TOO_LARGE, "grid",
                      "The Tiled layer holds %zu bytes after decompression; the limit is %zu.",
                      size, limit);
    }
    buffer contents = {.budget = c->budget};
    gunzip_result result = gunzip(c->budget, ids->rest, size, NULL, &contents);
    ids->rest = buffer_text(&contents);
    if (result == GUNZIP_TOO_LARGE) {
        return refuse_count(ids, "more");
    }
    return result == GUNZIP_DONE ||
           (result != GUNZIP_STOPPED &&
            refuse(c, INVALID_PUZZLE, "grid",
                   "The compressed data of the Tiled layer is damaged, or cut short."));
}

bool open_tile_ids(call *c, const tiled_layer *layer, size_t count, tile_ids *ids) {
    *ids = (tile_ids){.call = c,
                      .is_binary = strcmp(layer->encoding, "base64") == 0,
                      .rest = layer->data,
                      .count = count};
    const char *compression = ids->is_binary ? layer->compression : "";
    bool is_csv = !*layer->encoding || strcmp(layer->encoding, "csv") == 0;
    bool is_deflated = strcmp(compression, "zlib") == 0 || strcmp(compression, "gzip") == 0;
    if (!is_csv && (!ids->is_binary || (*compression && !is_deflated))) {
        return refuse(c, INVALID_PUZZLE, "grid",
                      "The Tiled layer is in %.*s, which is not read. In Map Properties, set Tile "
                      "Layer Format to CSV, or to Base64 with zlib, gzip or no compression.",
                      MAX_QUOTED, ids->is_binary ? compression : layer->encoding);
    }
    if (is_csv) {
        return true;
    }
    return decode_base64(ids) && (!is_deflated || decompress(ids)) &&
           (ids->rest.size == count * ID_SIZE ||
            refuse_count(ids, ids->rest.size < count * ID_SIZE ? "fewer" : "more"));
}

static bool take_decimal_ids(tile_ids *ids, uint32_t *into, size_t count) {
    const char *at = ids->rest.bytes;
    const char *end = text_end(ids->rest);
    for (size_t i = 0; i < count; i++) {
        const char *first = at = skip_json_space(at, end);
        uint64_t id = 0;
        for (; at < end && is_digit(*at) && id <= UINT32_MAX; at++) {
            id = id * 10 + (uint64_t)(*at - '0');
        }
        at = skip_json_space(at, end);
        if (first == end) {
            return refuse_count(ids, "fewer");
        }
        if (at == first || id > UINT32_MAX || (at < end && *at++ != ',')) {
            return refuse(ids->call, INVALID_PUZZLE, "grid",
                          "Entry %zu of the Tiled layer is not the id of a tile: a whole number "
                          "of 32 bits, with a comma after it.",
                          ids->taken + i + 1);
        }
        into[i] = (uint32_t)id & TILE_ID_BITS;
    }
    ids->rest = text_between(at, end);
    ids->taken += count;
    return ids->taken < ids->count || skip_json_space(at, end) == end || refuse_count(ids, "more");
}

bool take_tile_ids(tile_ids *ids, uint32_t *into, size_t count) {
    if (!ids->is_binary) {
        return take_decimal_ids(ids, into, count);
    }
    memcpy(into, ids->rest.bytes, count * ID_SIZE);
    for (size_t i = 0; i < count; i++) {
        into[i] = le32toh(into[i]) & TILE_ID_BITS;
    }
    ids->rest = text_after(ids->rest, count * ID_SIZE);
    return true;
}
