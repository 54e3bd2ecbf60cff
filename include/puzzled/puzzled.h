/* Includes every header of libpuzzled. To learn the library, read budget.h and result.h, and then
 * the header of your puzzle. */
#ifndef PUZZLED_PUZZLED_H
#define PUZZLED_PUZZLED_H

#include "puzzled/draft.h"
#include "puzzled/frogs.h"
#include "puzzled/generate.h"
#include "puzzled/grid.h"
#include "puzzled/grid_formats.h"
#include "puzzled/legend.h"
#include "puzzled/other_formats.h"
#include "puzzled/pacman.h"
#include "puzzled/play.h"
#include "puzzled/puzzlescript.h"
#include "puzzled/puzzlescript_design.h"
#include "puzzled/sokoban.h"
#include "puzzled/sokoban_analysis.h"
#include "puzzled/sokoban_level_set.h"
#include "puzzled/sokoban_pack.h"
#include "puzzled/tiles.h"

#endif
