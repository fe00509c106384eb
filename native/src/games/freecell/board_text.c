/// fc-solve's board text: a line for each column, after optional ones for the homes and the cells.
///
///     Foundations: H-2 C-0 D-A S-0
///     Freecells: 6C - 4H
///     : JD KD 2S 4C
///     :
#include <stdio.h>

#include "base/text.h"
#include "games/freecell/board.h"

static const char *const suit_names[SUITS] = {"C", "D", "H", "S"};
static const char *const rank_names[RANKS + 1] = {"0", "A", "2", "3", "4", "5", "6",
                                                  "7", "8", "9", "T", "J", "Q", "K"};

typedef struct Reading {
    WitsFreecell board;
    int32_t line;
    int32_t card_lines[CARDS]; ///< Where each card was met, or 0.
    int32_t columns, cells;
    bool has_home[SUITS];
} Reading;

const char *wits_freecell_name_card(int32_t card, char *name) {
    name[0] = *rank_names[rank_of(card)];
    name[1] = *suit_names[suit_of(card)];
    name[2] = 0;
    return name;
}

/// From 0, or -1.
static int32_t read_rank(Text text) {
    return wits_text_is(text, "10") ? 10 : wits_text_find(text, rank_names, RANKS + 1);
}

static WitsStatus place_card(Reading *reading, int32_t card, int32_t place, WitsError *error) {
    char name[3];
    if (reading->card_lines[card])
        return wits_invalid(error, "%s is on the board twice; line %d has it already",
                            wits_freecell_name_card(card, name), reading->card_lines[card]);
    reading->card_lines[card] = reading->line;
    put_card(&reading->board, card, place);
    return WITS_OK;
}

static WitsStatus read_card(Reading *reading, Text word, int32_t place, WitsError *error) {
    int32_t rank = read_rank((Text){word.start, word.length - 1});
    int32_t suit = wits_text_find((Text){word.start + word.length - 1, 1}, suit_names, SUITS);
    if (rank < 1 || suit < 0)
        return wits_invalid(error, "'%.*s' is not a card, such as AS, 7D or TH", TEXT_QUOTE(word));
    return place_card(reading, card_of(rank, suit), place, error);
}

static WitsStatus read_homes(Reading *reading, Text line, WitsError *error) {
    for (Text word; (word = wits_take_word(&line)).length;) {
        Text rest = word;
        int32_t suit = wits_text_find(wits_take_until(&rest, '-'), suit_names, SUITS);
        int32_t top = read_rank(rest);
        if (suit < 0 || top < 0)
            return wits_invalid(error, "'%.*s' is not a foundation, such as H-0 or S-Q",
                                TEXT_QUOTE(word));
        if (reading->has_home[suit])
            return wits_invalid(error, "the foundation %s is given twice", suit_names[suit]);
        reading->has_home[suit] = true;
        for (int32_t rank = 1; rank <= top; rank++)
            WITS_TRY(place_card(reading, card_of(rank, suit), FIRST_HOME + suit, error));
    }
    return WITS_OK;
}

static WitsStatus read_cells(Reading *reading, Text line, WitsError *error) {
    for (Text word; (word = wits_take_word(&line)).length; reading->cells++) {
        if (reading->cells == CELLS)
            return wits_invalid(error, "there are more than %d free cells", CELLS);
        if (!wits_text_is(word, "-") && !wits_text_is(word, "*"))
            WITS_TRY(read_card(reading, word, FIRST_CELL + reading->cells, error));
    }
    return WITS_OK;
}

static WitsStatus read_column(Reading *reading, Text line, WitsError *error) {
    if (reading->columns == COLUMNS)
        return wits_invalid(error, "there are more than %d columns", COLUMNS);
    for (Text word; (word = wits_take_word(&line)).length;)
        WITS_TRY(read_card(reading, word, reading->columns, error));
    reading->columns++;
    return WITS_OK;
}

static WitsStatus read_line(Reading *reading, Text line, WitsError *error) {
    if (!memchr(line.start, ':', line.length))
        return read_column(reading, line, error);
    Text label = wits_text_trim(wits_take_until(&line, ':'));
    line = wits_text_trim(line);
    if (wits_text_is(label, "Foundations") || wits_text_is(label, "Founds"))
        return read_homes(reading, line, error);
    if (wits_text_is(label, "Freecells") || wits_text_is(label, "FC"))
        return read_cells(reading, line, error);
    if (label.length)
        return wits_invalid(error, "expected Foundations, Freecells or a column, not '%.*s'",
                            TEXT_QUOTE(label));
    return read_column(reading, line, error);
}

static WitsStatus check_counts(const Reading *reading, WitsError *error) {
    if (reading->columns < COLUMNS)
        return wits_invalid(
            error, "the board has %d of %d columns; give each a line, and an empty one ':'",
            reading->columns, COLUMNS);
    char missing[3 * CARDS + 1], name[3];
    int32_t count = 0;
    for (int32_t card = 0; card < CARDS; card++)
        if (!reading->card_lines[card])
            snprintf(missing + 3 * count++, 4, " %s", wits_freecell_name_card(card, name));
    if (count)
        return wits_invalid(error, "the board has %d of %d cards; it lacks%s", CARDS - count, CARDS,
                            missing);
    return WITS_OK;
}

WitsStatus wits_freecell_parse(const char *text, size_t length, WitsFreecell *board,
                               WitsError *error) {
    Reading reading = {.board = wits_freecell_empty()};
    Lines lines;
    WITS_TRY(wits_lines_open(&lines, text, length, error));
    for (Text line; wits_lines_next_filled(&lines, &line);) {
        reading.line = lines.number;
        WITS_TRY(wits_locate(read_line(&reading, line, error), error, "line %d", lines.number));
    }
    WITS_TRY(check_counts(&reading, error));
    *board = reading.board;
    return WITS_OK;
}

static void append(char **end, const char *text) {
    size_t length = strlen(text);
    memcpy(*end, text, length + 1);
    *end += length;
}

void wits_freecell_format(const WitsFreecell *board, char *text) {
    char name[3];
    append(&text, "Foundations:");
    for (int32_t suit = 0; suit < SUITS; suit++)
        append(&text, (char[]){' ', *suit_names[suit], '-', *rank_names[board->home[suit]], 0});
    append(&text, "\nFreecells:");
    for (int32_t place = FIRST_CELL; place < FIRST_HOME; place++) {
        int32_t card = board->tops[place];
        append(&text, " ");
        append(&text, card == NO_CARD ? "-" : wits_freecell_name_card(card, name));
    }
    for (int32_t column = 0; column < COLUMNS; column++) {
        uint8_t cards[CARDS];
        append(&text, "\n:");
        for (int32_t i = 0, count = wits_freecell_pile(board, column, cards); i < count; i++) {
            append(&text, " ");
            append(&text, wits_freecell_name_card(cards[i], name));
        }
    }
    append(&text, "\n");
}
