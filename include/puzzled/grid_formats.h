/* Reads grids from the files that people have: tables of numbers, drawn mazes, Moving AI maps, ESRI
 * ASCII rasters, PGM images and NumPy arrays. Programs use it in place of pz_grid_read when they
 * need its options, or the start and goal that a file marks. The second half is for programs that
 * read a format of their own into a pz_grid_builder. docs/formats.md describes each format. */
#ifndef PUZZLED_GRID_FORMATS_H
#define PUZZLED_GRID_FORMATS_H

#include "puzzled/grid.h"
#include "puzzled/legend.h"

PZ_BEGIN_DECLS

/* Which of a table's first row and first column hold names, and not cells. */
typedef enum {
    PZ_HEADER_AUTO,
    PZ_HEADER_NONE,
    PZ_HEADER_ROW,
    PZ_HEADER_COLUMN,
    PZ_HEADER_BOTH
} pz_header;

/* The decimal mark of a table. The other of the two marks may then group thousands. */
typedef enum { PZ_DECIMAL_AUTO, PZ_DECIMAL_POINT, PZ_DECIMAL_COMMA } pz_decimal;

#define PZ_GRID_DEFAULT_THRESHOLD 128

/* What an image's pixels cost, where the file that describes the image says so. */
typedef struct {
    double of_grey[256]; /* from black to white. A pixel whose cost is negative is refused */
    double of_transparent;
    const char *advice; /* the sentence that ends that refusal */
} pz_grey_costs;

/* Every member may be left 0. */
typedef struct {
    const pz_read_options *reading;
    pz_legend legend;
    pz_header header;
    pz_decimal decimal;
    /* A pixel darker than this, from 0 for black to 255 for white, is a wall, and any other costs
     * 1. 0 means the default, under which the grey 205 of a ROS map is a wall too. With a
     * negative threshold no pixel is a wall. */
    int64_t threshold;
    const pz_grey_costs *grey_costs; /* in place of `threshold`; the legend still comes first */
} pz_grid_file_options;

typedef struct {
    const pz_grid *grid; /* NULL on failure */
    /* How many starts and goals a drawn maze or the legend marks, and the first of each. */
    size_t start_count, goal_count;
    pz_pos start, goal;
    pz_diagonal diagonal; /* the rule that the format implies; PZ_DIAGONAL_NEVER for most */
    /* NULL unless a Moving AI map has water that the legend does not name; then a byte for each
     * cell, which is 1 in water. `grid` has walls there, as a mover on land finds it, and so can't
     * answer a query that starts in water. */
    const uint8_t *water;
    pz_hex hex;                     /* the layout that the format implies; PZ_HEX_NONE for most */
    const pz_grid_one_way *one_way; /* the cells that the legend marks as such */
    size_t one_way_count;
} pz_grid_file;

/* Tells the format of a file from its content, and reads it. `options` may be NULL. */
pz_grid_file pz_grid_read_file(pz_budget *budget, pz_text file, const pz_grid_file_options *options,
                               pz_report *report);

/* An image that the caller has decoded. */
typedef struct {
    size_t rows, cols;
    size_t largest; /* value that a pixel can have, from 1 to 65535: white, or the last index */
    const uint8_t *pixels; /* row after row; two bytes each, high first, if `largest` is over 255 */
    const uint8_t *palette;     /* optional: for each value, its grey from 0 to 255 */
    const uint8_t *transparent; /* optional: for each pixel, whether it is transparent */
} pz_grid_image;

/* Reads an image as pz_grid_read_file reads PGM. The legend names the values in `pixels`, and may
 * name "transparent". */
pz_grid_file pz_grid_read_image(pz_budget *budget, const pz_grid_image *image,
                                const pz_grid_file_options *options, pz_report *report);

/* Reading in two steps, for a text of several tables or mazes: the first function finds them, and
 * the second reads one. The first finds none in a file of another format, and returns false on
 * failure. */
bool pz_grid_find(pz_budget *budget, pz_text text, const pz_grid_file_options *options,
                  pz_collection *collection, pz_report *report);
pz_grid_file pz_grid_read_board(pz_budget *budget, const pz_board_text *board,
                                const pz_grid_file_options *options, pz_report *report);

/* Whether a file starts like a known format that is not text, and so must not be decoded as text.
 * That includes formats, such as JPEG, which pz_grid_read_file refuses by name. */
bool pz_grid_is_binary(pz_text file);

/* A legend whose meanings have been checked for use on grids. */
typedef struct pz_grid_legend pz_grid_legend;

/* Returns NULL on failure. The legend may be empty. Its strings must outlive the result. */
const pz_grid_legend *pz_grid_legend_new(pz_budget *budget, pz_legend entries, pz_report *report);

/* Each adds cells to a builder, with the meaning that the legend gives them, or else the usual one.
 * `legend` may be NULL. */

/* Infinity and NaN are walls. */
void pz_grid_add_value(pz_grid_builder *builder, const pz_grid_legend *legend, double value);
void pz_grid_add_byte_values(pz_grid_builder *builder, const pz_grid_legend *legend,
                             const uint8_t *values, size_t count);

/* The fast path for text: adds a run of values of one or two digits, each followed by `separator`
 * and, with `allows_space`, perhaps by a space. Returns how many bytes of the text it has used. */
size_t pz_grid_add_short_values(pz_grid_builder *builder, const pz_grid_legend *legend,
                                pz_text text, char separator, bool allows_space);

/* The same for values such as 12.5 between commas, with at most 7 characters each. It adds none
 * until some cost has needed a double. */
size_t pz_grid_add_decimals(pz_grid_builder *builder, const pz_grid_legend *legend, pz_text text);

/* The text of one cell: a number with a decimal point, a word for a wall such as "inf" or "NA", or
 * a symbol of the legend. Anything else is a fault, which quotes the text. */
void pz_grid_add_text(pz_grid_builder *builder, const pz_grid_legend *legend, pz_text cell);

/* Adds to `file` the starts and goals that have been read through the legend since the last call. A
 * legend with those meanings must therefore serve one builder at a time. */
void pz_grid_take_marks(const pz_grid_legend *legend, pz_grid_file *file);

PZ_END_DECLS

#endif
