/* The plain engine: plays key presses on positions, exactly as program.h describes a turn. */
#ifndef PZ_PUZZLESCRIPT_ENGINE_TURN_H
#define PZ_PUZZLESCRIPT_ENGINE_TURN_H

#include "puzzlescript/program.h"

/* In place of a key: the opening turn of `run_rules_on_level_start`. */
enum { PS_OPENING = PS_MOVEMENTS };

typedef enum { PS_PLAYED, PS_ENDLESS, PS_STOPPED } ps_outcome;

/* Plays a key's turn and the `again` turns after it. The position changes only if that is
 * PS_PLAYED. `fired_lines` is NULL, or has a flag to set for each of the game's `rule_lines`. */
ps_outcome pz_ps_press(pz_budget *budget, const pz_puzzlescript_level *level, void *position,
                       int key, bool *fired_lines);

#endif
