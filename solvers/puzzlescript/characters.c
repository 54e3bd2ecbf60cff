/* The C library folds letters beyond ASCII only in a locale, which a library can't count on. */
#include "puzzlescript/characters.h"

#include "text/lines.h"

/* Every `stride`th code point from `first` to `last` is a capital, `shift` before its small one. */
static const struct {
    uint32_t first, last, stride;
    int shift;
} CAPITALS[] = {{0xC0, 0xD6, 1, 32},     {0xD8, 0xDE, 1, 32},     {0x100, 0x12E, 2, 1},
                {0x132, 0x136, 2, 1},    {0x139, 0x147, 2, 1},    {0x14A, 0x176, 2, 1},
                {0x178, 0x178, 1, -121}, {0x179, 0x17D, 2, 1},    {0x1CD, 0x1DB, 2, 1},
                {0x1DE, 0x1EE, 2, 1},    {0x1F8, 0x21E, 2, 1},    {0x386, 0x386, 1, 38},
                {0x388, 0x38A, 1, 37},   {0x38C, 0x38C, 1, 64},   {0x38E, 0x38F, 1, 63},
                {0x391, 0x3AB, 1, 32},   {0x3D8, 0x3EE, 2, 1},    {0x400, 0x40F, 1, 80},
                {0x410, 0x42F, 1, 32},   {0x460, 0x480, 2, 1},    {0x48A, 0x4BE, 2, 1},
                {0x4D0, 0x52E, 2, 1},    {0x531, 0x556, 1, 48},   {0x1E00, 0x1E94, 2, 1},
                {0x1EA0, 0x1EFE, 2, 1},  {0x2160, 0x216F, 1, 16}, {0x24B6, 0x24CF, 1, 26},
                {0xFF21, 0xFF3A, 1, 32}};

/* The blocks of punctuation and symbols that games are likely to use. Any other character beyond
 * ASCII counts as a letter. */
static const struct {
    uint32_t first, last;
} SYMBOLS[] = {{0x80, 0xA9},     {0xAB, 0xB1},     {0xB4, 0xB4},      {0xB6, 0xB8},
               {0xBB, 0xBB},     {0xBF, 0xBF},     {0xD7, 0xD7},      {0xF7, 0xF7},
               {0x2000, 0x206F}, {0x20A0, 0x20FF}, {0x2190, 0x245F},  {0x2500, 0x2775},
               {0x2794, 0x2BFF}, {0x3000, 0x3004}, {0x1F300, 0x1FAFF}};

static bool is_wide_blank(uint32_t code) {
    return code == 0xA0 || (code >= 0x2000 && code <= 0x200A) || code == 0x2028 || code == 0x2029 ||
           code == 0x202F || code == 0x205F || code == 0x3000 || code == 0xFEFF;
}

static char fold_ascii(char c) {
    return (char)(c == '\v' || c == '\f' ? ' ' : to_lower(c));
}

uint32_t pz_ps_fold_character(pz_text character) {
    if (character.size == 1) {
        return (uint8_t)fold_ascii(character.bytes[0]);
    }
    uint32_t code = (uint8_t)character.bytes[0] & (0x7FU >> character.size);
    for (size_t i = 1; i < character.size; i++) {
        code = code << 6 | ((uint8_t)character.bytes[i] & 0x3FU);
    }
    for (size_t i = 0; i < sizeof CAPITALS / sizeof *CAPITALS && CAPITALS[i].first <= code; i++) {
        if (code <= CAPITALS[i].last && (code - CAPITALS[i].first) % CAPITALS[i].stride == 0) {
            return (uint32_t)((int)code + CAPITALS[i].shift);
        }
    }
    return is_wide_blank(code) ? ' ' : code;
}

/* Writes a code point over a character of the same size in UTF-8, or fills that with spaces. */
static void overwrite(char *bytes, size_t size, uint32_t code) {
    if (code == ' ') {
        memset(bytes, ' ', size);
        return;
    }
    for (size_t i = size - 1; i > 0; i--, code >>= 6) {
        bytes[i] = (char)(0x80 | (code & 0x3F));
    }
    bytes[0] = (char)(0xFF00U >> size | code);
}

void pz_ps_fold_text(pz_text text, char *folded) {
    for (size_t at = 0; at < text.size;) {
        pz_text character = first_character(text_after(text, at));
        if (character.size == 1) {
            folded[at] = fold_ascii(character.bytes[0]);
        } else {
            overwrite(folded + at, character.size, pz_ps_fold_character(character));
        }
        at += character.size;
    }
}

static bool is_name_character(pz_text character) {
    if (character.size == 1) {
        char c = character.bytes[0];
        return is_letter(c) || is_digit(c) || c == '_';
    }
    uint32_t code = pz_ps_fold_character(character);
    for (size_t i = 0; i < sizeof SYMBOLS / sizeof *SYMBOLS; i++) {
        if (code >= SYMBOLS[i].first && code <= SYMBOLS[i].last) {
            return false;
        }
    }
    return true;
}

size_t pz_ps_name_size(pz_text text) {
    pz_text rest = text;
    while (rest.size > 0 && is_name_character(first_character(rest))) {
        rest = text_after(rest, first_character(rest).size);
    }
    return text.size - rest.size;
}

const ps_glyph *pz_ps_find_glyph(const pz_puzzlescript *game, pz_text character) {
    uint32_t code = pz_ps_fold_character(character);
    size_t low = 0;
    for (size_t high = game->glyph_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (game->glyphs[middle].character < code) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < game->glyph_count && game->glyphs[low].character == code ? &game->glyphs[low]
                                                                          : NULL;
}
