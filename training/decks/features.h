// The numbers of bot/players/holdings.py and bot/players/deck_features.py, in the same order.
#pragma once
#include "rules.h"

enum { SHARED = 16, OWN = 96, FEATURES = SHARED + OWN };
#define PUT(value) (*out++ = fminf(value, 3))

typedef struct { int size, pools; Set pool[MOST_CARDS]; uint8_t pool_size[MOST_CARDS], held[MOST_CARDS]; } Holding;
typedef struct { Holding of[SEATS]; Set unseen; bool bluff; } Knowledge;

static void hold(Holding *hand, Set pool) {
    int i = 0;
    while (i < hand->pools && any(hand->pool[i] ^ pool)) i++;
    if (i == hand->pools) hand->pool[i] = pool, hand->pool_size[i] = count(pool), hand->held[i] = 0, hand->pools++;
    hand->held[i]++, hand->size++;
}

static float expected(const Holding *hand, Set cards) {
    float total = 0;
    for (int i = 0; i < hand->pools; i++)
        if (any(hand->pool[i] & cards)) total += (float)hand->held[i] * count(hand->pool[i] & cards) / hand->pool_size[i];
    return total;
}

static float lacks(const Holding *hand, Set cards) {
    float odds = 1;
    for (int i = 0; i < hand->pools; i++) {
        if (!any(hand->pool[i] & cards)) continue;
        int others = count(hand->pool[i] & ~cards);
        if (others < hand->held[i]) return 0;
        for (int n = 0; n < hand->held[i]; n++) odds *= (float)(others - n) / (hand->pool_size[i] - n);
    }
    return odds;
}

static inline Set narrowed(Set cards, Set to) { return any(cards & to) ? cards & to : cards; }
static inline float share(Set of, Set cards) { return any(of) ? (float)count(of & cards) / count(of) : 0; }
static inline float nearness(const Holding *hand) { return hand->size ? 2.f / hand->size : 3; }

// With `peeks`, what the critic knows: every card.
static void recall(const Game *game, Knowledge *known, bool peeks) {
    const Side *side = up(game), *down = &SIDES[!game->side];
    known->unseen = EVERY;
    if (LIMIT) {
        // Like the bot, this takes out the first copies of each face, whichever were really seen.
        const Pile *piles[] = {&game->discard, &game->held[game->turn]};
        uint8_t seen[MOST_CARDS] = {0};
        uint64_t bits[3] = {0};
        for (int p = 0; p < 2; p++)
            for (int i = 0; i < piles[p]->size; i++) {
                int first = side->face[piles[p]->card[i]].first, card = first + seen[first]++;
                bits[card / 64] |= 1ULL << card % 64;
            }
        known->unseen &= ~(Set){bits[0], bits[1], bits[2]};
    }
    for (int seat = 0; seat < game->rules.seats; seat++) {
        Holding *hand = &known->of[seat];
        hand->size = hand->pools = 0;
        for (int i = 0; i < game->held[seat].size; i++) {
            int card = game->held[seat].card[i];
            hold(hand, peeks ? only(card) : seat == game->turn ? side->copies[card]
                : LIMIT ? narrowed(game->tracked[game->turn][seat].could_be[i], known->unseen)
                : narrowed(down->copies[card], ~game->missing[seat]));
        }
    }
    known->bluff = game->colour != NONE && would_bluff(game);
}

static Set next_drawn(const Game *game) {
    return LIMIT || !game->draw.size ? EMPTY : SIDES[!game->side].copies[game->draw.card[game->draw.size - 1]];
}

static float suspicion(const Game *game, const Knowledge *known) {
    if (game->challengeable == NONE) return 0;
    return 1 - lacks(&known->of[game->challengeable], up(game)->colour[game->challenged_colour]);
}

static void describe_table(const Game *game, const Knowledge *known, float *out) {
    const Side *side = up(game);
    int partner = partner_of(game, game->turn);
    PUT(game->left == 2), PUT(2.f / game->left), PUT(game->owed / 6.f), PUT(game->until_colour), PUT(game->drawn != NONE);
    PUT(game->side), PUT(known->of[game->turn].size / 10.f), PUT(nearness(&known->of[after(game, game->turn)]));
    PUT(partner == NONE ? 0 : nearness(&known->of[partner]));
    PUT(game->rules.stacking != STACK_OFF), PUT(game->rules.moves_hands), PUT(game->rules.draw_to_match), PUT(game->rules.free_wilds);
    PUT(suspicion(game, known)), PUT(share(next_drawn(game), side->wilds)), PUT(share(next_drawn(game), side->drawing[1]));
}

static float *describe_hand(const Game *game, const Holding *hand, const Side *side, Set fits, Set colour, float *out) {
    Set movers = game->rules.moves_hands ? side->movers : EMPTY, own_kind = side->effect[FLIP] | side->effect[DISCARD_ALL];
    Set attacks = side->drawing[1] | side->effect[DRAW_COLOUR] | side->effect[ROULETTE];
    PUT(hand->size / 10.f), PUT(nearness(hand)), PUT(hand->size == 1), PUT(hand->size == 2), PUT(fmaxf(hand->size - 13, 0) / 6);
    Set counted[] = {
        side->wilds, side->effect[SKIP] | side->effect[REVERSE], side->effect[SKIP_EVERYONE], attacks & ~side->wilds,
        side->wilds & side->effect[DRAWS], side->effect[REVERSE_DRAW], movers, own_kind, colour,
    };
    for (int i = 0; i < 9; i++) PUT(expected(hand, counted[i]) / 2);
    PUT(expected(hand, side->effect[NUMBER]) / 4);
    Set lacked[] = {
        side->wilds, fits, fits & ~side->wilds, colour, fits & attacks, fits & movers, movers, fits & own_kind,
        side->effect[DRAWS], side->drawing[6],
    };
    for (int i = 0; i < 10; i++) PUT(lacks(hand, lacked[i]));
    return out;
}

static bool runs_out(const Side *side, Set keepers, Set fits, Set rest) {
    for (int word = 0; word < 3; word++)
        for (uint64_t bits = (rest & fits)[word]; bits; bits &= bits - 1) {
            int card = word * 64 + __builtin_ctzll(bits);
            Face face = side->face[card];
            Set left = rest & ~(face.effect == DISCARD_ALL ? side->colour[face.colour] : only(card));
            if (!any(left)) return true;
            if (has(keepers, card) && runs_out(side, keepers, face.colour == NONE ? EVERY : fitting(side, card, face.colour), left)) return true;
        }
    return false;
}

static Set left_after(const Game *game, Move move) {
    const Side *side = up(game);
    const Pile *held = &game->held[game->turn];
    Set cards = set_of(held);
    if (move.card == NONE) return cards;
    if (side->face[move.card].effect == DISCARD_ALL) return cards & ~side->colour[side->face[move.card].colour];
    int place = 0;
    while (side->face[held->card[place]].first != move.card) place++;
    return cards & ~only(held->card[place]);
}

static void describe_move(const Game *game, const Knowledge *known, Move move, float *out) {
    const Side *side = up(game), *then = side;
    int seat = game->turn, partner = partner_of(game, seat), top = move.card == NONE ? top_of(game) : move.card;
    Face face = move.card == NONE ? (Face){NONE, NONE, NONE, NONE} : side->face[top];
    int colour = move.colour != NONE ? move.colour : move.card == NONE ? game->colour : face.colour, effect = face.effect;
    Set rest = left_after(game, move);
    Holding kept;
    kept.size = kept.pools = 0;
    for (int i = 0; i < game->held[seat].size; i++)
        if (has(rest, game->held[seat].card[i])) hold(&kept, side->copies[game->held[seat].card[i]]);
    for (int i = 0; move.kind == DRAW && i < game->owed && kept.size < 30; i++) hold(&kept, known->unseen);

    const Holding *hands[SEATS];
    for (int each = 0; each < game->rules.seats; each++) hands[each] = each == seat ? &kept : &known->of[each];
    if (move.target != NONE) SWAP(hands[seat], hands[move.target]);
    bool rotates = game->rules.moves_hands && face.symbol == 0 && kept.size;
    for (int other = after(game, seat); rotates && other != seat; other = after(game, other)) SWAP(hands[seat], hands[other]);
    if (effect == FLIP) then = &SIDES[!game->side], top = game->last_flip, colour = top == NONE ? NONE : then->face[top].colour;
    Set fits = fitting(then, top, colour), in_colour = colour == NONE ? EMPTY : then->colour[colour];
    int direction = effect == REVERSE || effect == REVERSE_DRAW ? -game->direction : game->direction;
    int next = beside(game, seat, direction), second = beside(game, next, direction);
    const Holding *own = hands[seat], *rival = hands[next];
    bool duel = game->left == 2, moves = rotates || move.target != NONE, backfires = duel && effect == REVERSE_DRAW;

    for (int each = 0; each < EFFECTS; each++) PUT(effect == each);
    PUT(move.card != NONE && face.colour == NONE), PUT(face.draws / 5.f);
    PUT(move.kind == DRAW), PUT(move.kind == PASS), PUT(move.kind == CHALLENGE);
    PUT(move.kind == CHALLENGE ? suspicion(game, known) * 2 - 1 : 0), PUT(face.bluffable && known->bluff);
    PUT(moves), PUT(moves ? fmaxf((kept.size - own->size) / 5.f, -3) : 0), PUT(effect == FLIP || colour != game->colour), PUT(colour == NONE);
    PUT(share(known->unseen, in_colour) * 8), PUT(share(known->unseen, fits) * 2), PUT(effect == FLIP ? 0 : share(next_drawn(game), fits));

    int debt = face.draws ? game->owed + face.draws : 0;
    const Holding *victim = backfires ? own : rival;
    float lands = debt ? lacks(victim, answers(game, top, colour)) : 0, fells = LIMIT && victim->size + debt >= LIMIT;
    PUT(debt / 6.f), PUT(lands), PUT(backfires), PUT(backfires * lands), PUT(!backfires * lands * fells), PUT(backfires * lands * fells);
    PUT(debt ? lacks(own, answers(game, top, colour)) : 0), PUT(LIMIT && own->size + debt + face.draws >= LIMIT);

    Set keepers = side->effect[SKIP_EVERYONE];
    if (duel) keepers |= side->effect[SKIP] | side->effect[REVERSE] | side->effect[DRAWS] | side->effect[DRAW_COLOUR];
    bool again = move.card != NONE && has(keepers, move.card);
    bool finishes = move.card != NONE && !moves && effect != FLIP && kept.size <= 5 && runs_out(side, keepers, fits, rest);
    PUT(again), PUT(finishes), PUT(again && finishes);

    float colours = 0, longest = 0, sheds = 0, exposed = 0, blocks = 0;
    for (int each = 0; each < COLOURS; each++) {
        Set cards = then->colour[each];
        float held = expected(own, cards), lacking = lacks(own, cards);
        colours += 1 - lacking, longest = fmaxf(longest, held);
        sheds += held * (1 - lacks(own, cards & then->effect[DISCARD_ALL]));
        exposed += lacking * expected(rival, cards), blocks += held * lacks(rival, cards);
    }
    PUT(colours / 2), PUT(longest / 3), PUT(sheds / 4), PUT(exposed / fmaxf(rival->size, 1)), PUT(blocks / fmaxf(own->size, 1));

    float threat = 0;
    for (int other = after(game, seat); other != seat; other = after(game, other))
        if (other != partner) threat = fmaxf(threat, nearness(hands[other]));
    PUT(threat), PUT(duel ? 0 : nearness(hands[second])), PUT(duel ? 0 : lacks(hands[second], fits));
    PUT(partner == NONE ? 0 : nearness(hands[partner])), PUT(partner == NONE ? 0 : lacks(hands[partner], fits));
    out = describe_hand(game, own, then, fits, in_colour, out);
    describe_hand(game, rival, then, fits, in_colour, out);
}
