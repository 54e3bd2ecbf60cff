/* Reads the numbers of a table, which may have a decimal point or a decimal comma, and may group
 * their thousands. table.c calls it for every cell that is not a plain whole number. */
#ifndef PZ_GRID_FORMATS_TABLE_NUMBERS_H
#define PZ_GRID_FORMATS_TABLE_NUMBERS_H

#include "grid/formats/table_rows.h"

/* Start with `file` and `block` set, and the rest 0. */
typedef struct {
    grid_reader *file;
    const table_block *block;
    /* Whether some cell is a number only with that decimal mark. The table is searched for these
     * when the first number with two readings is met. */
    bool was_searched, shows_point, shows_comma;
} number_reader;

/* Adds the cell with this text to the builder: as a number, a word, or a fault. */
void pz_add_table_cell(number_reader *numbers, pz_grid_builder *builder, pz_text text);

#endif
