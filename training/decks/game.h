// Flip and No Mercy in a form that is quick to play. `python -m training.check_decks` holds it to bot/engine.
#pragma once
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { MOST_CARDS = 168, SEATS = 10, MAX_MOVES = 96, COLOURS = 4, NONE = -1 };
enum { PLAY, DRAW, PASS, CHALLENGE, COLOUR };
// As bot.engine.decks.Effect.
enum { NUMBER, WILD, SKIP, REVERSE, DRAWS, SKIP_EVERYONE, FLIP, DRAW_COLOUR, REVERSE_DRAW, DISCARD_ALL, ROULETTE, EFFECTS };
enum { STACK_OFF, STACK_SAME, STACK_ANY };

// A card is its place in `Deck.cards`, and a set has a bit for each. A move names the first card with its face.
typedef uint64_t Set __attribute__((vector_size(32)));
static const Set EMPTY;
static inline Set only(int card) { Set set = EMPTY; set[card / 64] = 1ULL << card % 64; return set; }
static inline bool has(Set set, int card) { return set[card / 64] >> card % 64 & 1; }
static inline bool any(Set set) { return set[0] | set[1] | set[2]; }
static inline int count(Set set) { return __builtin_popcountll(set[0]) + __builtin_popcountll(set[1]) + __builtin_popcountll(set[2]); }

typedef struct { int first, colour, symbol, effect, draws, bluffable; } Face;  // a digit's symbol is its value
typedef struct { int kind, card, colour, target; } Move;
typedef struct { int seats, pairs, free_wilds, stacking, moves_hands, draw_to_match, forced_play; } Rules;

// As DeckSets in bot/players/decksets.py.
typedef struct {
    Face face[MOST_CARDS];
    Set copies[MOST_CARDS], symbol[MOST_CARDS], colour[COLOURS], effect[EFFECTS], drawing[11], wilds, movers;
} Side;

static Side SIDES[2];
static Set EVERY;
static int CARDS, LIMIT;  // only No Mercy has a limit, and it stands for all of that deck's own rules

void load_deck(int cards, int limit, const Face *faces) {
    CARDS = cards, LIMIT = limit, EVERY = EMPTY;
    memset(SIDES, 0, sizeof SIDES);
    for (Side *side = SIDES; side < SIDES + 2; side++, faces += cards)
        for (int card = 0; card < cards; card++) {
            Face face = side->face[card] = faces[card];
            Set bit = only(card);
            EVERY |= bit, side->effect[face.effect] |= bit;
            if (face.colour == NONE) side->wilds |= bit; else side->colour[face.colour] |= bit;
            if (face.symbol == 0 || face.symbol == 7) side->movers |= bit;
            for (int least = 1; least <= face.draws; least++) side->drawing[least] |= bit;
            for (int other = 0; other < cards; other++) {
                if (faces[other].first == face.first) side->copies[other] |= bit;
                if (faces[other].symbol == face.symbol && face.symbol != NONE) side->symbol[other] |= bit;
            }
        }
}

typedef struct { int size; uint8_t card[MOST_CARDS]; } Pile;  // the top or newest card is last
typedef struct { int size; Set could_be[25]; } Tracked;

typedef struct {
    Rules rules;
    Pile held[SEATS], draw, discard, aside;
    bool out[SEATS], until_colour, flipped, bluffed;
    int left, side, colour, turn, direction, owed, drawn, challengeable, challenged_colour, winner, moves;
    // What bot/players/holdings.py reads from the history.
    Tracked tracked[6][6];  // No Mercy: by each seat, of each seat
    Set missing[SEATS];     // Flip
    int last_flip;
} Game;

static uint64_t randomness;
static inline uint32_t below(uint32_t limit) {
    randomness = randomness * 6364136223846793005ULL + 1442695040888963407ULL;
    return (randomness >> 32) * limit >> 32;
}
static inline float uniform(void) { return below(1 << 24) / (float)(1 << 24); }
static inline bool chance(float p) { return uniform() < p; }

static inline void push(Pile *pile, int card) { pile->card[pile->size++] = card; }
static inline int take_at(Pile *pile, int place) {
    int card = pile->card[place];
    memmove(pile->card + place, pile->card + place + 1, --pile->size - place);
    return card;
}
static inline Set set_of(const Pile *pile) {
    uint64_t bits[4] = {0};
    for (int i = 0; i < pile->size; i++) bits[pile->card[i] / 64] |= 1ULL << pile->card[i] % 64;
    return (Set){bits[0], bits[1], bits[2]};
}

static inline const Side *up(const Game *game) { return &SIDES[game->side]; }
static inline int top_of(const Game *game) { return game->discard.card[game->discard.size - 1]; }
static inline int partner_of(const Game *game, int seat) {
    return game->rules.pairs ? (seat + game->rules.seats / 2) % game->rules.seats : NONE;
}
static inline int beside(const Game *game, int seat, int direction) {
    do seat = (seat + direction + game->rules.seats) % game->rules.seats; while (game->out[seat]);
    return seat;
}
static inline int after(const Game *game, int seat) { return beside(game, seat, game->direction); }

static inline Set fitting(const Side *side, int top, int colour) {
    return colour == NONE ? side->wilds : side->wilds | side->colour[colour] | side->symbol[top];
}
static inline Set answers(const Game *game, int top, int colour) {
    const Side *side = up(game);
    Face face = side->face[top];
    if (!face.draws) return EMPTY;
    if (LIMIT) return side->drawing[face.draws];
    Set alike = face.colour == NONE ? side->wilds : ~side->wilds;
    if (game->rules.stacking == STACK_ANY) alike |= side->wilds | side->colour[colour];
    return game->rules.stacking == STACK_OFF ? EMPTY : side->drawing[1] & alike;
}
