/* Surveys the values that an image holds, gives each a meaning, and then reads the pixels. */
#include "grid/formats/image.h"

#include "core/budget_internal.h"
#include "grid/formats/cell_meaning.h"

/* The greys in which ROS saves a map. Its third, 0, is for occupied cells. */
enum { ROS_UNMAPPED = 205, ROS_FREE = 254, WHITE = UINT8_MAX };

typedef struct {
    grid_reader *file;
    const pz_grid_image *image;
    size_t *count_of;   /* by value: the opaque pixels that have it */
    double *meaning_of; /* by value */
    bool has_grey[WHITE + 1];
    bool has_transparent;
    size_t open_of_grey[WHITE + 1]; /* how many pixels are open, transparent ones included */
} image_reader;

void pz_refuse_pixel(pz_reader *reader, pz_pos cell, size_t value, size_t largest) {
    pz_error(reader, "bad_pixel", cell,
             "The pixel [%d, %d] is %zu, but the image's header says that white is %zu.", cell.row,
             cell.col, value, largest);
}

static bool survey(image_reader *m) {
    const pz_grid_image *image = m->image;
    for (size_t i = 0; i < image->rows * image->cols; i++) {
        size_t value = value_at(image, i);
        if (value > image->largest) {
            pz_refuse_pixel(&m->file->reader, cell_at(image, i), value, image->largest);
            return false;
        }
        if (!image->transparent || !image->transparent[i]) {
            m->count_of[value]++;
        } else {
            m->has_transparent = true;
            m->open_of_grey[grey_of(image, value)]++;
        }
        if (!pz_spend_in_loop(m->file->reader.budget, i)) {
            return false;
        }
    }
    for (size_t value = 0; value <= image->largest; value++) {
        m->has_grey[grey_of(image, value)] |= m->count_of[value] > 0;
    }
    return true;
}

/* Whether the image has the unmapped grey of ROS, and none but that, black, ROS_FREE and white. */
static bool has_ros_greys(const image_reader *m) {
    for (int grey = 1; grey < ROS_FREE; grey++) {
        if (m->has_grey[grey] != (grey == ROS_UNMAPPED)) {
            return false;
        }
    }
    return true;
}

/* A palette's greys are no values of the file, so a legend that names one can only mean the grey.
 * Returns NO_MEANING if the legend has nothing for the value. */
static double legend_meaning(const image_reader *m, size_t value) {
    const pz_grid_legend *legend = m->file->legend;
    int grey = grey_of(m->image, value);
    double by_grey = NO_MEANING;
    if (m->image->palette && (size_t)grey > m->image->largest) {
        pz_legend_cost_of_number(legend, grey, &by_grey);
    }
    double meaning = by_grey != NO_MEANING ? by_grey : pz_legend_default_or(legend, NO_MEANING);
    pz_legend_cost_of_number(legend, (double)value, &meaning);
    if (by_grey != NO_MEANING && by_grey != meaning && m->count_of[value] > 0) {
        pz_error(&m->file->reader, "bad_legend", PZ_NO_CELL,
                 "The legend gives different meanings to the image's value %zu and to its grey, "
                 "%d. In legend, name only the image's own values, which go from 0 to %zu.",
                 value, grey, m->image->largest);
    }
    return meaning;
}

static double given_cost(const image_reader *m, int grey) {
    const pz_grey_costs *costs = m->file->grey_costs;
    if (costs->of_grey[grey] < 0) {
        pz_error(&m->file->reader, "undecided_grey", PZ_NO_CELL,
                 "The image has the grey %d, which may be floor or wall. %s", grey, costs->advice);
    }
    return costs->of_grey[grey];
}

static double usual_meaning(const image_reader *m, int grey) {
    if (m->file->grey_costs) {
        return given_cost(m, grey);
    }
    if (m->file->threshold != 0) {
        return grey >= m->file->threshold;
    }
    if (grey != ROS_UNMAPPED || !has_ros_greys(m)) {
        return grey >= PZ_GRID_DEFAULT_THRESHOLD;
    }
    if (m->has_grey[WHITE] && m->has_grey[ROS_FREE]) {
        pz_error(&m->file->reader, "unmapped_space", PZ_NO_CELL,
                 "The image has the greys of a ROS map, 205 and 254, and also 255. So 205 may be "
                 "unmapped space, or floor. Say which: threshold=206 makes it wall, and "
                 "threshold=128 floor.");
    }
    return m->has_grey[WHITE];
}

/* Returns whether some opaque pixel is open. */
static bool learn_meanings(image_reader *m) {
    bool has_floor = false;
    for (size_t value = 0; value <= m->image->largest && !m->file->reader.failed; value++) {
        double meaning = m->file->legend ? legend_meaning(m, value) : NO_MEANING;
        if (meaning == NO_MEANING && m->count_of[value] > 0) {
            meaning = usual_meaning(m, grey_of(m->image, value));
        }
        m->meaning_of[value] = meaning;
        has_floor |= m->count_of[value] > 0 && meaning != 0;
        m->open_of_grey[grey_of(m->image, value)] += meaning != 0 ? m->count_of[value] : 0;
    }
    return has_floor;
}

static void refuse_dark_image(const image_reader *m) {
    size_t last = m->image->largest;
    while (m->count_of[last] == 0) {
        last--;
    }
    pz_error(&m->file->reader, "dark_image", PZ_NO_CELL,
             "Every pixel would be a wall: the image's values go up to %zu, of %zu. They may be "
             "dark greys, or classes such as 0 and 1. Set threshold, or give the values their "
             "meanings in legend.",
             last, m->image->largest);
}

/* Where only the walls are drawn, the transparent background is the floor. Beside an opaque floor
 * it may as well be what lies outside the map. */
static double transparent_meaning(const image_reader *m, size_t i, bool has_floor) {
    double meaning = NO_MEANING;
    const pz_grid_legend *legend = m->file->legend;
    if (pz_legend_cost_of_text(legend, pz_text_of("transparent"), &meaning)) {
        return meaning;
    }
    meaning = legend ? legend_meaning(m, value_at(m->image, i)) : NO_MEANING;
    if (meaning == NO_MEANING && m->file->grey_costs) {
        return m->file->grey_costs->of_transparent;
    }
    if (meaning == NO_MEANING && has_floor) {
        pz_pos cell = cell_at(m->image, i);
        pz_error(&m->file->reader, "transparent", cell,
                 "The pixel [%d, %d] is transparent, and may be floor or lie outside the map. Say "
                 "which: legend=transparent:1 or legend=transparent:wall. If all other pixels are "
                 "walls, give threshold=256.",
                 cell.row, cell.col);
    }
    return meaning == NO_MEANING ? 1 : meaning;
}

static bool add_pixels(const image_reader *m, bool has_floor, pz_grid_builder *builder) {
    const pz_grid_image *image = m->image;
    for (size_t i = 0; i < image->rows * image->cols; i++) {
        bool is_transparent = image->transparent && image->transparent[i];
        double meaning = is_transparent ? transparent_meaning(m, i, has_floor)
                                        : m->meaning_of[value_at(image, i)];
        pz_grid_add_meaning(builder, &m->file->file, meaning);
        if (m->file->reader.failed || !pz_spend(builder->budget, is_transparent ? 8 : 2) ||
            (builder->col == image->cols && !pz_grid_end_row(builder))) {
            return false;
        }
    }
    return true;
}

const pz_grid *pz_read_pixels(grid_reader *r, const pz_grid_image *image,
                              pz_grid_builder *builder) {
    pz_arena scratch = pz_arena_open(r->reader.budget);
    image_reader m = {.file = r,
                      .image = image,
                      .count_of = PZ_NEW_ZEROED(&scratch, size_t, image->largest + 1),
                      .meaning_of = PZ_NEW(&scratch, double, image->largest + 1)};
    bool is_read = m.count_of && m.meaning_of && survey(&m);
    if (is_read) {
        bool has_floor = learn_meanings(&m);
        bool is_by_default = !r->legend && r->threshold == 0 && !r->grey_costs;
        if (is_by_default && !has_floor && !m.has_transparent) {
            refuse_dark_image(&m);
        } else if (is_by_default && !r->reader.failed && !(has_floor && m.has_transparent)) {
            pz_check_pale_walls(&r->reader,
                                &(thresholded_image){image, m.meaning_of, m.open_of_grey});
        }
        is_read = !r->reader.failed && add_pixels(&m, has_floor, builder);
    }
    pz_arena_close(&scratch);
    return is_read ? pz_grid_finish(builder) : NULL;
}
