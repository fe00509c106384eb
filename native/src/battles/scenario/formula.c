#include "battles/scenario/formula.h"

#include <math.h>

#include "base/memory.h"
#include "base/numbers.h"
#include "base/text.h"

typedef enum Operation {
    // These push a value.
    PUSH_NUMBER,
    PUSH_USER,
    PUSH_TARGET,
    // These replace one value.
    NEGATE,
    ABSOLUTE,
    FLOOR,
    ROOT,
    // These replace two values with one.
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    LESS,
    LESS_OR_EQUAL,
    GREATER,
    GREATER_OR_EQUAL,
    EQUAL,
    UNEQUAL,
    LEAST,
    GREATEST,
    // This replaces three.
    SELECT,
} Operation;

enum {
    CURRENT_HP = WITS_STAT_COUNT,
    CURRENT_MP,
    /// A level of nesting holds at most a comparison, a sum, a product and two arguments open.
    STACK_SIZE = 5 * (WITS_MAX_FORMULA_DEPTH + 2),
};

typedef struct Symbol {
    const char *text;
    Operation operation;
    int32_t level; ///< An operator's precedence, or a function's number of arguments.
} Symbol;

/// Longer ones come before those that they start with.
static const Symbol OPERATORS[] = {
    {"<=", LESS_OR_EQUAL, 0},
    {">=", GREATER_OR_EQUAL, 0},
    {"==", EQUAL, 0},
    {"!=", UNEQUAL, 0},
    {"<", LESS, 0},
    {">", GREATER, 0},
    {"+", ADD, 1},
    {"-", SUBTRACT, 1},
    {"*", MULTIPLY, 2},
    {"/", DIVIDE, 2},
};

static const Symbol FUNCTIONS[] = {{"min", LEAST, 2},   {"max", GREATEST, 2}, {"abs", ABSOLUTE, 1},
                                   {"floor", FLOOR, 1}, {"sqrt", ROOT, 1},    {"if", SELECT, 3}};

typedef struct Parser {
    Text rest;
    int32_t depth;
    Formula *formula;
    WitsError *error;
} Parser;

static bool accept(Parser *parser, const char *symbol) {
    size_t length = strlen(symbol);
    Text rest = parser->rest = wits_text_trim(parser->rest);
    if (rest.length < length || memcmp(rest.start, symbol, length) != 0)
        return false;
    parser->rest = (Text){rest.start + length, rest.length - length};
    return true;
}

static WitsStatus expect(Parser *parser, const char *symbol) {
    return accept(parser, symbol) ? WITS_OK : wits_invalid(parser->error, "expected '%s'", symbol);
}

static WitsStatus emit(Parser *parser, Operation operation, int32_t stat, double number) {
    Formula *formula = parser->formula;
    if (!WITS_RESERVE(formula->code, formula->capacity, formula->length + 1))
        return wits_no_memory(parser->error);
    formula->code[formula->length++] = (Instruction){(int32_t)operation, stat, number};
    return WITS_OK;
}

static Text take_name(Parser *parser) {
    Text name = {parser->rest.start, 0};
    for (char c; name.length < parser->rest.length; name.length++)
        if ((c = name.start[name.length]) != '_' && ((c | 0x20) < 'a' || (c | 0x20) > 'z'))
            break;
    parser->rest = (Text){name.start + name.length, parser->rest.length - name.length};
    return name;
}

static WitsStatus parse_stat(Parser *parser, Operation push) {
    Text name = take_name(parser);
    int32_t stat = wits_text_is(name, "hp")   ? CURRENT_HP
                   : wits_text_is(name, "mp") ? CURRENT_MP
                                              : -1;
    for (WitsStat i = 0; i < WITS_STAT_COUNT; i++)
        if (wits_text_is(name, wits_stat_name(i)))
            stat = (int32_t)i;
    if (stat < 0) {
        parser->rest.start = name.start;
        return wits_invalid(parser->error, "'%.*s' is not a stat", TEXT_QUOTE(name));
    }
    parser->formula->user_stats |= (uint32_t)(push == PUSH_USER) << stat;
    return emit(parser, push, stat, 0);
}

static WitsStatus parse_operators(Parser *parser, int32_t level);

static WitsStatus parse_nested(Parser *parser, int32_t level) {
    if (++parser->depth > WITS_MAX_FORMULA_DEPTH)
        return wits_invalid(parser->error, "the formula nests past the limit of %d levels",
                            WITS_MAX_FORMULA_DEPTH);
    WITS_TRY(parse_operators(parser, level));
    parser->depth--;
    return WITS_OK;
}

static WitsStatus parse_call(Parser *parser) {
    Text name = take_name(parser);
    for (const Symbol *function = FUNCTIONS; function < FUNCTIONS + WITS_COUNT(FUNCTIONS);
         function++) {
        if (!wits_text_is(name, function->text))
            continue;
        for (int32_t argument = 0; argument < function->level; argument++) {
            WITS_TRY(expect(parser, argument ? "," : "("));
            WITS_TRY(parse_nested(parser, 0));
        }
        WITS_TRY(expect(parser, ")"));
        return emit(parser, function->operation, 0, 0);
    }
    parser->rest.start = name.start;
    return wits_invalid(parser->error,
                        "expected a number, a stat such as a.attack or b.hp, or one of "
                        "min, max, abs, floor, sqrt and if");
}

enum {
    OPERAND_LEVEL = 3
};

static WitsStatus parse_operand(Parser *parser) {
    double number;
    if (accept(parser, "(")) {
        WITS_TRY(parse_nested(parser, 0));
        return expect(parser, ")");
    }
    if (accept(parser, "-")) {
        WITS_TRY(parse_nested(parser, OPERAND_LEVEL));
        return emit(parser, NEGATE, 0, 0);
    }
    if (accept(parser, "a."))
        return parse_stat(parser, PUSH_USER);
    if (accept(parser, "b."))
        return parse_stat(parser, PUSH_TARGET);
    if (wits_take_number(&parser->rest, &number))
        return emit(parser, PUSH_NUMBER, 0, number);
    return parse_call(parser);
}

static const Symbol *accept_operator(Parser *parser, int32_t level) {
    for (int32_t i = 0; i < WITS_COUNT(OPERATORS); i++)
        if (OPERATORS[i].level == level && accept(parser, OPERATORS[i].text))
            return &OPERATORS[i];
    return NULL;
}

static WitsStatus parse_operators(Parser *parser, int32_t level) {
    if (level == OPERAND_LEVEL)
        return parse_operand(parser);
    WITS_TRY(parse_operators(parser, level + 1));
    for (const Symbol *symbol; (symbol = accept_operator(parser, level));) {
        WITS_TRY(parse_operators(parser, level + 1));
        WITS_TRY(emit(parser, symbol->operation, 0, 0));
    }
    return WITS_OK;
}

WitsStatus wits_formula_compile(const char *text, Formula *formula, WitsError *error) {
    Parser parser = {wits_text(text), 0, formula, error};
    WitsStatus status = parse_operators(&parser, 0);
    if (status == WITS_OK && parser.rest.length)
        status = wits_invalid(error, "expected an operator, not '%.*s'", TEXT_QUOTE(parser.rest));
    return wits_locate(status, error, "character %d", (int)(parser.rest.start - text) + 1);
}

WitsStatus wits_formula_constant(double number, Formula *formula, WitsError *error) {
    return emit(&(Parser){.formula = formula, .error = error}, PUSH_NUMBER, 0, number);
}

static double stat_of(const WitsUnit *unit, int32_t stat) {
    return stat < CURRENT_HP ? unit->stats[stat] : stat == CURRENT_HP ? unit->hp : unit->mp;
}

double wits_formula_value(const Formula *formula, const WitsUnit *a, const WitsUnit *b) {
    // The top of the stack is kept apart, in `y`.
    double stack[STACK_SIZE], *x = stack, y = 0;
    for (int32_t i = 0; i < formula->length; i++) {
        const Instruction *at = &formula->code[i];
        switch ((Operation)at->operation) {
        case PUSH_NUMBER: *++x = y, y = at->number; break;
        case PUSH_USER: *++x = y, y = stat_of(a, at->stat); break;
        case PUSH_TARGET: *++x = y, y = stat_of(b, at->stat); break;
        case NEGATE: y = -y; break;
        case ABSOLUTE: y = y < 0 ? -y : y; break;
        case FLOOR: y = floor(y); break;
        case ROOT: y = y > 0 ? sqrt(y) : 0; break;
        case ADD: y = *x-- + y; break;
        case SUBTRACT: y = *x-- - y; break;
        case MULTIPLY: y = *x-- * y; break;
        case DIVIDE: y = y != 0 ? *x / y : 0, x--; break;
        case LESS: y = *x-- < y; break;
        case LESS_OR_EQUAL: y = *x-- <= y; break;
        case GREATER: y = *x-- > y; break;
        case GREATER_OR_EQUAL: y = *x-- >= y; break;
        case EQUAL: y = *x-- == y; break;
        case UNEQUAL: y = *x-- != y; break;
        case LEAST: y = WITS_MIN(*x, y), x--; break;
        case GREATEST: y = WITS_MAX(*x, y), x--; break;
        case SELECT: y = x[-1] != 0 ? *x : y, x -= 2; break;
        }
    }
    return wits_clamp(y, 0, 1e9);
}
