// The moves of Flip and No Mercy, with what each shows to the other seats. Nobody calls, jumps in or leaves.
#pragma once
#include "game.h"

#define EACH_OBSERVER for (int observer = 0; LIMIT && observer < game->rules.seats; observer++)
#define SWAP(a, b) do { __typeof__(a) kept_ = a; a = b; b = kept_; } while (0)

static void rule_out(Game *game, int seat, Set cards) {
    EACH_OBSERVER {
        Tracked *hand = &game->tracked[observer][seat];
        for (int i = 0; i < hand->size; i++) if (any(hand->could_be[i] & ~cards)) hand->could_be[i] &= ~cards;
    }
}

static void saw_go(Game *game, int seat, int card) {
    EACH_OBSERVER {
        Tracked *hand = &game->tracked[observer][seat];
        int place = NONE;
        for (int i = 0; i < hand->size; i++)
            if (has(hand->could_be[i], card) && (place == NONE || count(hand->could_be[i]) < count(hand->could_be[place]))) place = i;
        if (place == NONE) for (int i = place = 0; i < hand->size; i++) hand->could_be[i] = EVERY;
        memmove(hand->could_be + place, hand->could_be + place + 1, (--hand->size - place) * sizeof(Set));
    }
}

static void shuffle(Pile *pile) {
    for (int i = pile->size - 1; i > 0; i--) {
        int other = below(i + 1);
        SWAP(pile->card[i], pile->card[other]);
    }
}

static bool refill(Game *game) {
    int top = top_of(game);
    for (int i = 0; i < game->discard.size - 1; i++) push(&game->draw, game->discard.card[i]);
    while (game->aside.size) push(&game->draw, game->aside.card[--game->aside.size]);
    game->discard.size = 0, game->last_flip = NONE;
    push(&game->discard, top);
    shuffle(&game->draw);
    return game->draw.size;
}

typedef enum { OWED, CHOSEN, SHOWN } Gain;

// Draw until one of `until` comes, and then `cards` more. The last card drawn, or NONE.
static int give(Game *game, int seat, Set until, int cards, Gain gain) {
    Pile *held = &game->held[seat];
    int card = NONE;
    game->missing[seat] = EMPTY;
    for (bool seeking = any(until); (seeking || cards--) && (game->draw.size || refill(game));) {
        push(held, card = game->draw.card[--game->draw.size]);
        seeking = seeking && !has(until, card);
        EACH_OBSERVER {
            Tracked *hand = &game->tracked[observer][seat];
            Set hidden = gain == OWED ? EVERY : seeking ? EVERY & ~until : until;
            hand->could_be[hand->size++] = observer == seat || gain == SHOWN ? up(game)->copies[card] : hidden;
        }
        if (held->size == LIMIT) {
            while (held->size) push(&game->aside, held->card[--held->size]);
            game->out[seat] = true;
            if (--game->left == 1) game->winner = after(game, seat);
            return NONE;
        }
    }
    return card;
}

static void end_turn(Game *game) {
    game->turn = after(game, game->turn);
    game->owed = game->until_colour = game->flipped = 0;
    game->drawn = game->challengeable = NONE;
}

static void give_owed(Game *game, int seat, int more, Gain gain) {
    give(game, seat, game->until_colour ? up(game)->colour[game->colour] : EMPTY, game->owed + more, gain);
}

static void take_owed(Game *game) {
    rule_out(game, game->turn, answers(game, top_of(game), game->colour));
    give_owed(game, game->turn, 0, OWED);
    end_turn(game);
}

static bool would_bluff(const Game *game) {
    return !game->rules.free_wilds && !game->owed && any(set_of(&game->held[game->turn]) & up(game)->colour[game->colour]);
}

static int legal_moves(const Game *game, Move *moves) {
    const Side *side = up(game);
    const Pile *held = &game->held[game->turn];
    int n = 0;
    if (game->colour == NONE) {
        for (; n < COLOURS; n++) moves[n] = (Move){COLOUR, NONE, n, NONE};
        return n;
    }
    bool owes = game->owed || game->until_colour, must_play = false;
    Set allowed = owes ? answers(game, top_of(game), game->colour)
        : game->drawn != NONE ? side->copies[game->drawn] : fitting(side, top_of(game), game->colour);
    for (int i = 0; i < held->size; i++) {
        if (!has(allowed, held->card[i])) continue;
        Face face = side->face[held->card[i]];
        allowed &= ~side->copies[face.first];
        must_play |= game->rules.forced_play && !owes && face.colour != NONE;
        if (face.colour == NONE && face.effect != ROULETTE)
            for (int colour = 0; colour < COLOURS; colour++) moves[n++] = (Move){PLAY, face.first, colour, NONE};
        else if (game->rules.moves_hands && face.symbol == 7 && held->size > 1)
            for (int seat = after(game, game->turn); seat != game->turn; seat = after(game, seat)) moves[n++] = (Move){PLAY, face.first, NONE, seat};
        else moves[n++] = (Move){PLAY, face.first, NONE, NONE};
    }
    if (game->drawn == NONE ? !must_play : !LIMIT) moves[n++] = (Move){game->drawn == NONE ? DRAW : PASS, NONE, NONE, NONE};
    if (game->challengeable != NONE) moves[n++] = (Move){CHALLENGE, NONE, NONE, NONE};
    return n;
}

static void swap_hands(Game *game, int one, int other) {
    SWAP(game->held[one], game->held[other]);
    EACH_OBSERVER SWAP(game->tracked[observer][one], game->tracked[observer][other]);
    memset(game->missing, 0, sizeof game->missing);
}

static void turn_over(Pile *pile) {
    for (int i = 0; i < pile->size / 2; i++) SWAP(pile->card[i], pile->card[pile->size - 1 - i]);
}

static void play(Game *game, Move move) {
    const Side *side = up(game);
    int seat = game->turn, place = 0;
    Pile *held = &game->held[seat];
    Face face = side->face[move.card];
    if (game->drawn != NONE) place = held->size - 1;
    while (side->face[held->card[place]].first != move.card) place++;
    int card = take_at(held, place);
    saw_go(game, seat, card);
    if (face.effect == DISCARD_ALL) {
        int had = held->size;
        for (int each = 0; each < CARDS; each++)
            for (int i = held->size - 1; side->face[each].colour == face.colour && i >= 0; i--)
                if (held->card[i] == each) push(&game->discard, take_at(held, i)), saw_go(game, seat, each);
        if (held->size < had) rule_out(game, seat, side->colour[face.colour]);
    }
    if (!held->size) { game->winner = seat; return; }

    bool open = face.bluffable && !game->owed && !game->rules.free_wilds;
    game->challengeable = open ? seat : NONE, game->bluffed = would_bluff(game), game->challenged_colour = game->colour;
    push(&game->discard, card);
    game->colour = move.colour != NONE ? move.colour : face.colour;
    game->drawn = NONE, game->owed += face.draws;
    game->until_colour = face.effect == DRAW_COLOUR || face.effect == ROULETTE;
    bool reverses = face.effect == REVERSE || face.effect == REVERSE_DRAW;
    if (reverses) game->direction *= -1;
    if (face.effect != SKIP_EVERYONE && !(reverses && game->left == 2)) game->turn = after(game, seat);
    if (face.effect == SKIP) game->turn = after(game, game->turn);
    if (move.target != NONE) swap_hands(game, seat, move.target);
    if (game->rules.moves_hands && face.symbol == 0)
        for (int other = after(game, seat); other != seat; other = after(game, other)) swap_hands(game, seat, other);
    if (face.effect == FLIP) {
        turn_over(&game->draw), turn_over(&game->discard);
        memset(game->missing, 0, sizeof game->missing);
        game->side ^= 1, game->last_flip = card, game->colour = up(game)->face[top_of(game)].colour;
        if (game->colour == NONE) game->turn = seat, game->flipped = true;
    }
    bool owes = game->owed || face.effect == DRAW_COLOUR;
    if (owes && !open && !any(set_of(&game->held[game->turn]) & answers(game, card, game->colour))) take_owed(game);
}

static void draw(Game *game) {
    int seat = game->turn;
    Set fits = fitting(up(game), top_of(game), game->colour);
    bool goes_on = LIMIT || game->rules.draw_to_match;
    rule_out(game, seat, fits);
    int card = give(game, seat, goes_on ? fits : EMPTY, !goes_on, CHOSEN);
    game->missing[seat] = fits;
    if (card != NONE && has(fits, card)) game->drawn = card; else end_turn(game);
}

static void apply(Game *game, Move move) {
    game->moves++;
    if (move.kind == PLAY) play(game, move);
    else if (move.kind == DRAW && (game->owed || game->until_colour)) take_owed(game);
    else if (move.kind == DRAW) draw(game);
    else if (move.kind == PASS) game->missing[game->turn] = EMPTY, end_turn(game);
    else if (move.kind == COLOUR) {
        game->colour = move.colour;
        if (game->until_colour) give_owed(game, game->turn, 0, SHOWN);
        end_turn(game);
    } else if (game->bluffed) {
        give_owed(game, game->challengeable, 0, OWED);
        game->owed = game->until_colour = 0, game->challengeable = NONE;
    } else give_owed(game, game->turn, 2, OWED), end_turn(game);
}

// From the top of `pile`, in which the card after the hands must be a number.
static void deal(Game *game, Rules rules, int hand_size, const Pile *pile, int first) {
    memset(game, 0, sizeof *game);
    game->rules = rules, game->draw = *pile, game->left = rules.seats, game->turn = first, game->direction = 1;
    game->drawn = game->challengeable = game->winner = game->last_flip = NONE;
    for (int seat = 0; seat < rules.seats; seat++)
        for (int i = 0; i < hand_size; i++) {
            push(&game->held[seat], game->draw.card[--game->draw.size]);
            EACH_OBSERVER game->tracked[observer][seat].could_be[i] = EVERY, game->tracked[observer][seat].size++;
        }
    push(&game->discard, game->draw.card[--game->draw.size]);
    game->colour = up(game)->face[top_of(game)].colour;
}
