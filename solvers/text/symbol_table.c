/* Builds the table of symbols, and tests lines against it. */
#include "text/symbol_table.h"

#include "core/budget_internal.h"

static void add_to_set(alphabet_set *set, size_t alphabet_index) {
    *set |= (alphabet_set)(1U << alphabet_index);
}

static void learn_symbol(symbol_table *t, const board_alphabet *alphabet, size_t index, char symbol,
                         char spelling) {
    unsigned char c = (unsigned char)spelling;
    add_to_set(&t->symbol_in[c], index);
    if (symbol == alphabet->wall) {
        add_to_set(&t->wall_in[c], index);
    }
    for (size_t kind = 0; kind < PIECE_KINDS && alphabet->pieces[kind]; kind++) {
        if (is_one_of(symbol, alphabet->pieces[kind])) {
            add_to_set(&t->piece_in[c].of_kind[kind], index);
            add_to_set(&t->with_pieces, index);
        }
    }
}

static void learn_alphabet(symbol_table *t, const board_alphabet *alphabet, size_t index) {
    for (const char *symbol = alphabet->symbols; *symbol; symbol++) {
        learn_symbol(t, alphabet, index, *symbol, *symbol);
        if (alphabet->any_case) {
            learn_symbol(t, alphabet, index, *symbol, to_lower(*symbol));
        }
    }
    if (alphabet->run_lengths) {
        add_to_set(&t->with_run_lengths, index);
    }
}

void pz_symbol_table_init(symbol_table *t, pz_budget *budget, const board_alphabet *alphabets,
                          size_t count) {
    *t = (symbol_table){.budget = budget};
    for (size_t i = 0; i < count; i++) {
        learn_alphabet(t, &alphabets[i], i);
    }
}

alphabet_set pz_alphabets_of(const symbol_table *t, pz_text line) {
    alphabet_set possible = UINT8_MAX;
    alphabet_set with_wall = 0;
    bool has_run_lengths = false;
    for (size_t i = 0; i < line.size && possible && pz_spend_in_loop(t->budget, i); i++) {
        char c = line.bytes[i];
        with_wall |= t->wall_in[(unsigned char)c];
        if (is_digit(c) || c == '|' || c == '(' || c == ')') {
            has_run_lengths = true;
        } else if (!is_blank(c)) {
            possible &= t->symbol_in[(unsigned char)c];
        }
    }
    if (!has_run_lengths) {
        return possible;
    }
    return is_digit(line.bytes[line.size - 1]) ? 0 : possible & with_wall & t->with_run_lengths;
}

bool pz_may_be_mistyped_row(const symbol_table *t, pz_text line, alphabet_set alphabets) {
    if (line.bytes[0] == line.bytes[line.size - 1] &&
        t->wall_in[(unsigned char)line.bytes[0]] & alphabets) {
        return true;
    }
    size_t symbols = 0;
    size_t characters = 0;
    for (size_t i = 0; i < line.size && pz_spend_in_loop(t->budget, i); i++) {
        char c = line.bytes[i];
        if (!is_blank(c) && starts_character(c)) {
            characters++;
            symbols += (t->symbol_in[(unsigned char)c] & alphabets) != 0;
        }
    }
    return 2 * symbols > characters;
}

char pz_outer_wall_of(const symbol_table *t, pz_text line) {
    char wall = '\0';
    for (size_t i = 0; i < line.size && pz_spend_in_loop(t->budget, i); i++) {
        if (t->wall_in[(unsigned char)line.bytes[i]]) {
            wall = line.bytes[i];
        } else if (!is_one_of(line.bytes[i], " -_")) {
            return '\0';
        }
    }
    return wall;
}

void pz_add_pieces(const symbol_table *t, pz_text rows, piece_sets *pieces) {
    for (size_t i = 0; t->with_pieces && i < rows.size && pz_spend_in_loop(t->budget, i); i++) {
        for (size_t kind = 0; kind < PIECE_KINDS; kind++) {
            pieces->of_kind[kind] |= t->piece_in[(unsigned char)rows.bytes[i]].of_kind[kind];
        }
    }
}

bool pz_is_whole_board(const piece_sets *pieces) {
    alphabet_set whole = UINT8_MAX;
    for (size_t kind = 0; kind < PIECE_KINDS; kind++) {
        whole &= pieces->of_kind[kind];
    }
    return whole != 0;
}
