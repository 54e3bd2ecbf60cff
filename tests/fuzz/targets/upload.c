/* Fuzzes the layers of an upload: gzip and multipart forms. The input is tried as each of them, and
 * is also wrapped in each, from which it must come back unchanged. */
#include "base/gzip.h"
#include "base/multipart.h"
#include "fuzz/fuzz.h"

enum { LIMIT = 1 << 16 };

static void check_as_gzip(pz_budget *budget, pz_text input) {
    buffer contents = {.budget = budget};
    gunzip_result result = gunzip(budget, input, LIMIT, NULL, &contents);
    EXPECT(result == GUNZIP_DONE ? is_gzip(input) && contents.size <= LIMIT : contents.size == 0);
}

static void check_inside_gzip(pz_budget *budget, pz_text input) {
    buffer compressed = {.budget = budget};
    if (!gzip_text(input, INT64_MAX, &compressed)) {
        return;
    }
    pz_text whole = buffer_text(&compressed);
    pz_text cut_short = {whole.bytes, whole.size - 1};
    buffer contents = {.budget = budget};
    EXPECT(gunzip(budget, whole, input.size - 1, NULL, &contents) == GUNZIP_TOO_LARGE);
    EXPECT(gunzip(budget, cut_short, input.size, NULL, &contents) == GUNZIP_TRUNCATED);
    EXPECT(gunzip(budget, whole, input.size, NULL, &contents) == GUNZIP_DONE);
    EXPECT(same_text(buffer_text(&contents), input));
}

static bool is_inside(pz_text part, pz_text whole) {
    return part.bytes >= whole.bytes && part.bytes + part.size <= whole.bytes + whole.size;
}

static void check_as_form(pz_text input) {
    pz_text parameter = header_parameter(input, "boundary");
    EXPECT(!parameter.bytes || is_inside(parameter, input));
    form found;
    if (split_form(input, pz_text_of("cut"), &found)) {
        return;
    }
    for (const form_part *part = found.parts; part < found.parts + found.count; part++) {
        EXPECT(is_inside(part->name, input) && is_inside(part->contents, input));
        EXPECT(
            !memmem(part->contents.bytes, part->contents.size, "\r\n--cut", strlen("\r\n--cut")));
    }
}

static void check_inside_form(pz_budget *budget, pz_text input) {
    if (memmem(input.bytes, input.size, "--cut", strlen("--cut"))) {
        return;
    }
    buffer body = {.budget = budget};
    put(&body,
        "--cut\r\nContent-Disposition: form-data; filename=\"a;name=b\"; name=\"file\"\r\n\r\n");
    put_bytes(&body, input.bytes, input.size);
    put(&body, "\r\n--cut--\r\n");
    form found;
    EXPECT(!split_form(buffer_text(&body), pz_text_of("cut"), &found) && found.count == 1);
    EXPECT(found.parts[0].is_file && same_text(found.parts[0].name, pz_text_of("file")));
    EXPECT(same_text(found.parts[0].contents, input));
}

void check_upload(pz_budget *budget, pz_text input) {
    check_as_gzip(budget, input);
    check_inside_gzip(budget, input);
    check_as_form(input);
    check_inside_form(budget, input);
}
