#include <puzzled/puzzled.h>
#include <stdio.h>

int main(void) {
    pz_budget *budget = pz_budget_new();
    if (!budget) {
        return 1;
    }
    pz_report report = {0};
    const pz_sokoban_level *level =
        pz_sokoban_read(budget, pz_text_of("#@$ .#"), PZ_NOTATION_DETECT, NULL, &report);
    if (level) {
        puts(pz_sokoban_solve(budget, level, NULL).solution);
    }
    pz_budget_free(budget);
    return 0;
}
