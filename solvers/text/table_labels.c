/* Tells names and counts from other cells. */
#include "text/table_labels.h"

/* Whether the text starts with a letter of any script. Punctuation, shapes, emoji and full-width
 * digits are told by their first bytes in UTF-8. */
static bool starts_with_letter(pz_text text) {
    unsigned char first = (unsigned char)text.bytes[0];
    if (first < 0x80) {
        return is_letter(text.bytes[0]);
    }
    bool is_symbol = first == 0xC2 || first == 0xE2 || first == 0xF0;
    bool is_wide_digit =
        skip_prefix(&text, "\xEF\xBC") && text.size > 0 && (unsigned char)text.bytes[0] <= 0xA0;
    return starts_character((char)first) && !is_symbol && !is_wide_digit;
}

bool pz_may_be_name(pz_text cell, pz_text previous) {
    static const char *const not_names[] = {"true", "false", "null", "none",
                                            "nil",  "n/a",   "wall", NULL};
    bool has_letter = false;
    for (size_t i = 0; i < cell.size && i < 64; i++) {
        has_letter = has_letter || starts_with_letter(text_after(cell, i));
    }
    return has_letter && !texts_equal(cell, previous) && !is_any_word(cell, not_names);
}

/* As programs write a count: with no sign, point or leading zero. */
static bool is_written_number(pz_text text, size_t number) {
    return text.size > 0 && (text.bytes[0] != '0' || text.size == 1) &&
           pz_take_digits(&text, SIZE_MAX / 10) == number && text.size == 0;
}

void pz_add_label(label_run *run, pz_text cell, bool is_value) {
    if (run->size == 0) {
        run->first_number = is_written_number(cell, 1);
    }
    run->counts = run->counts && is_written_number(cell, run->first_number + run->size);
    run->are_names = run->are_names && !is_value && pz_may_be_name(cell, run->previous);
    run->previous = cell;
    run->size++;
}
