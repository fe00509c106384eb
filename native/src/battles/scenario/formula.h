/// Formulas such as "a.attack * 2 - b.defense", compiled once for a small stack machine.
#ifndef WITS_SRC_BATTLES_SCENARIO_FORMULA_H
#define WITS_SRC_BATTLES_SCENARIO_FORMULA_H

#include "wits/scenario.h"

typedef struct Instruction {
    int32_t operation;
    int32_t stat;
    double number;
} Instruction;

/// All zeros is the formula 0.
typedef struct Formula {
    Instruction *code;
    int32_t length, capacity;
    uint32_t user_stats; ///< A bit for each stat of `a` that it reads.
} Formula;

/// Errors name the character. Free `code` even after a failure.
WitsStatus wits_formula_compile(const char *text, Formula *formula, WitsError *error);

/// Makes the formula that is just this number.
WitsStatus wits_formula_constant(double number, Formula *formula, WitsError *error);

/// Evaluates with `a` as the user and `b` as the target. The result is from 0 to 10^9.
double wits_formula_value(const Formula *formula, const WitsUnit *a, const WitsUnit *b);

#endif
