/* Copies a text line by line, so that titles and line numbers stay the same. */
#include "text/legends/legend_lines.h"

#include "text/boards/titles.h"

bool pz_translate_lines(pz_reader *reader, pz_text *text, pz_legend legend,
                        const legend_vocabulary *vocabulary, size_t growth,
                        row_translator *translate) {
    legend_table table;
    if (!pz_legend_table_open(reader, legend, vocabulary, &table) ||
        !pz_text_tidy(reader->budget, text)) {
        return false;
    }
    char *copy = PZ_NEW(&reader->budget->kept, char, growth * text->size + 1);
    if (!copy) {
        return false;
    }
    char *out = copy;
    for (text_line at = {.rest = *text}; pz_advance(reader->budget, &at);) {
        char *end = translate(reader->budget, &table, at.text, out);
        out = end ? end : mempcpy(out, at.text.bytes, at.text.size);
        *out++ = '\n';
    }
    *text = text_between(copy, out);
    return pz_spend(reader->budget, 1);
}
