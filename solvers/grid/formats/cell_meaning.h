/* What the value of one cell means: a cost, a wall, or a fault. Every grid reader in this folder
 * passes its cells through here, so that a legend works alike in all formats. The public half of
 * this module is declared in puzzled/grid_formats.h. */
#ifndef PZ_GRID_FORMATS_CELL_MEANING_H
#define PZ_GRID_FORMATS_CELL_MEANING_H

#include "puzzled/grid_formats.h"
#include "text/reader.h"

/* A meaning is a cost, or one of these. That of a one-way cell is the last, less its pz_heading. */
enum { NO_MEANING = -1, MEANS_START = -2, MEANS_GOAL = -3, MEANS_ONE_WAY = -10 };

/* Each sets `cost` to a meaning and returns true if the legend names the value; its default does
 * not count. `legend` may be NULL, here and below. */
bool pz_legend_cost_of_number(const pz_grid_legend *legend, double number, double *cost);
bool pz_legend_cost_of_text(const pz_grid_legend *legend, pz_text text, double *cost);

/* The meaning of a value that the legend does not name: its default, or else `usual`. */
double pz_legend_default_or(const pz_grid_legend *legend, double usual);

/* Whether some symbol of the legend is a word of several characters. */
bool pz_legend_has_words(const pz_grid_legend *legend);

/* Whether some symbol of the legend, other than the space, has a cost above 0. */
bool pz_legend_names_floor(const pz_grid_legend *legend);

/* A copy of a legend whose numbers are rounded to so many binary digits, as those of a file of
 * narrow floats have been. NULL if the budget stops it. */
const pz_grid_legend *pz_legend_rounded(pz_budget *budget, const pz_grid_legend *legend, int bits);

/* Where the cells that are read through the legend are noted; NULL without a legend. A reader
 * notes all its marks there, or all in its own file. */
pz_grid_file *pz_legend_marks(const pz_grid_legend *legend);

/* Adds a cell with this meaning. A start, goal or one-way cell costs 1, and is noted in `marks`. */
void pz_grid_add_meaning(pz_grid_builder *builder, pz_grid_file *marks, double meaning);

/* Whether the text is meant as a cell's value, rightly or not: it is a number, a word for a wall, a
 * symbol of the legend, or a spreadsheet's error code such as "#DIV/0!". */
bool pz_is_cell_value(const pz_grid_legend *legend, pz_text text);

/* Whether most of the first words of a line are such values. */
bool pz_is_mostly_values(const pz_grid_legend *legend, pz_text line);

/* As pz_grid_add_value for each, but faster. They must fit in what is left of the row. */
void pz_grid_add_values(pz_grid_builder *builder, const pz_grid_legend *legend,
                        const double *values, size_t count);

/* Adds a cell whose `text` has been read as `number`. It refuses a number that a double can't hold,
 * since infinity and 0 would both be walls. */
void pz_grid_add_number(pz_grid_builder *builder, const pz_grid_legend *legend, double number,
                        pz_text text);

/* Adds a cell that is not a number: a symbol of the legend, a word for a wall, or else a fault.
 * `advice` is a further sentence for the fault's message, with a space before it; or "". */
void pz_grid_add_word(pz_grid_builder *builder, const pz_grid_legend *legend, pz_text text,
                      const char *advice);

/* Takes the place of a cell that is at fault, and returns a reader on which to report it. */
pz_reader pz_grid_skip_faulty_cell(pz_grid_builder *builder, pz_pos *cell);

/* A cell without the blanks and the double quotes round it. */
pz_text pz_without_quotes(pz_text cell);

#endif
