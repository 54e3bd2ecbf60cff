/* Turns the bytes of a file into UTF-8, and says how they were read, so that a caller can refuse
 * bytes that are no text or write the file back as it was. */
#ifndef PZ_TEXT_ENCODING_H
#define PZ_TEXT_ENCODING_H

#include "puzzled/text.h"

#define UTF8_CHARSET "utf-8"
#define UTF8_MARK "\xEF\xBB\xBF"

typedef struct {
    const char *charset; /* the one that was used, as iconv and HTTP name it */
    pz_text mark;        /* the file's byte order mark, in its own bytes; may be empty */
    pz_text text;        /* all after the mark, in UTF-8. Valid UTF-8 is not copied */
    const char *invalid; /* in `text`, the first U+FFFD that stands for invalid bytes; or NULL */
} decoded_file;

/* Decodes from the `declared` charset. If that is NULL it takes the one that a byte order mark
 * names, or else UTF-8, or windows-1252 for bytes that are not UTF-8. Returns false if the budget
 * stops it, or if the charset is not one that it reads. */
bool pz_decode_file(pz_budget *budget, pz_text bytes, const char *declared, decoded_file *file);

/* Whether a charset is UTF-16 or UTF-32. In every other that is read, line ends, blanks and the
 * symbols of boards are single ASCII bytes. */
bool pz_is_wide_charset(const char *charset);

#endif
