// Actor-critic self-play for one deck. training/train_decks.py and training/check_decks.py call this file.
#include "features.h"

enum { HIDDEN = 64, INPUTS = FEATURES + 2, BATCH = 24, LONGEST_HAND = 600, MOST_ROWS = 20000 };
enum { HOLDS_BACK_BELOW = 8 };  // as in bot/players/hard.py
static const float LAMBDA = 0.7f, DELAY_COST = 0.004f;

// The last two inputs are a constant 1, and for the critic whether the other seats play loosely.
typedef struct { float in[INPUTS][HIDDEN], out[HIDDEN]; } Weights;
typedef struct { Weights now, slope, mean, square; } Network;
typedef struct { float input[INPUTS], hidden[HIDDEN], score, chance; } Row;
typedef struct { int seat, first, rows, chosen; float reward; Row value; } Choice;

static Network policy, critic;
static Row rows[MOST_ROWS + MAX_MOVES];
static Choice choices[LONGEST_HAND];
static Game table;
static Knowledge known;

static void forward(const Weights *weights, Row *row) {
    float sums[HIDDEN] = {0}, score = 0;
    for (int i = 0; i < INPUTS; i++)
        for (int h = 0; h < HIDDEN; h++) sums[h] += row->input[i] * weights->in[i][h];
    for (int h = 0; h < HIDDEN; h++) score += (row->hidden[h] = fmaxf(sums[h], 0)) * weights->out[h];
    row->score = score;
}

static void backward(Network *network, const Row *row, float push) {
    float pushes[HIDDEN];
    if (fabsf(push) < 1e-4f) return;
    for (int h = 0; h < HIDDEN; h++) {
        network->slope.out[h] += push * row->hidden[h];
        pushes[h] = row->hidden[h] > 0 ? push * network->now.out[h] : 0;
    }
    for (int i = 0; i < INPUTS; i++)
        for (int h = 0; h < HIDDEN; h++) network->slope.in[i][h] += row->input[i] * pushes[h];
}

static void adam_step(Network *network, float rate) {
    float *now = (float *)&network->now, *slope = (float *)&network->slope;
    float *mean = (float *)&network->mean, *square = (float *)&network->square;
    for (unsigned i = 0; i < sizeof(Weights) / sizeof(float); i++) {
        mean[i] += 0.1f * (slope[i] - mean[i]) + 1e-20f, square[i] += 0.002f * (slope[i] * slope[i] - square[i]) + 1e-20f;
        now[i] += rate * mean[i] / (sqrtf(square[i]) + 1e-3f), slope[i] = 0;
    }
}

static void deal_any(bool mixed) {
    Rules rules = {.seats = !mixed || chance(0.65f) ? 2 : chance(0.6f) ? 4 : 3 + below(4), .free_wilds = LIMIT > 0, .moves_hands = LIMIT > 0};
    rules.pairs = !LIMIT && rules.seats > 2 && rules.seats % 2 == 0 && chance(0.25f);
    if (mixed && chance(0.25f)) {
        rules.forced_play = chance(0.25f);
        if (!LIMIT) rules.free_wilds = chance(0.3f), rules.stacking = below(3), rules.moves_hands = chance(0.35f), rules.draw_to_match = chance(0.25f);
    }
    Pile pile = {0};
    for (int card = 0; card < CARDS; card++) push(&pile, card);
    do shuffle(&pile); while (SIDES[0].face[pile.card[CARDS - 1 - 7 * rules.seats]].effect != NUMBER);
    deal(&table, rules, 7, &pile, below(rules.seats));
}

static bool bluffs(Move move) { return move.kind == PLAY && up(&table)->face[move.card].bluffable && would_bluff(&table); }

// Much as `easy` plays.
static Move loose_move(const Move *moves, int n) {
    if (moves[n - 1].kind == CHALLENGE && chance(0.2f)) return moves[n - 1];
    int plays = 0, pick = NONE;
    bool dares = chance(0.3f);
    for (int m = 0; m < n; m++)
        if (moves[m].kind == COLOUR || (moves[m].kind == PLAY && (dares || !bluffs(moves[m])))) pick = below(++plays) ? pick : m;
    return moves[pick != NONE ? pick : n - 1 - (moves[n - 1].kind == CHALLENGE)];
}

static int choose(Row *first, const Move *moves, int n, float sharpness) {
    float most = -1e9f, total = 0, left = uniform();
    recall(&table, &known, false);
    describe_table(&table, &known, first->input);
    for (int m = 0; m < n; m++) {
        memmove(first[m].input, first->input, SHARED * sizeof(float));
        describe_move(&table, &known, moves[m], first[m].input + SHARED);
        first[m].input[FEATURES] = 1;
        forward(&policy.now, first + m);
        most = fmaxf(most, first[m].score);
    }
    for (int m = 0; m < n; m++) total += first[m].chance = expf(fmaxf((first[m].score - most) * sharpness, -30));
    for (int m = 0; m < n; m++) first[m].chance /= total;
    int m = 0;
    while (m < n - 1 && (left -= first[m].chance) >= 0) m++;
    return m;
}

static void appraise(Row *row, bool loose) {
    recall(&table, &known, true);
    describe_table(&table, &known, row->input);
    describe_move(&table, &known, (Move){PASS, NONE, NONE, NONE}, row->input + SHARED);
    row->input[FEATURES] = 1, row->input[FEATURES + 1] = loose;
    forward(&critic.now, row);
}

// The number of choices that the learner made. With `loose`, it has only seat 0.
static int play_hand(bool loose, bool learns) {
    int made = 0, used = 0;
    while (table.winner == NONE && table.moves < LONGEST_HAND && used < MOST_ROWS) {
        Move moves[MAX_MOVES];
        int n = legal_moves(&table, moves), m = 0;
        bool can_play = false;
        for (int k = 0; k < n && moves[k].kind == PLAY; k++) {
            can_play |= !table.owed && !bluffs(moves[k]);
            if (!any(left_after(&table, moves[k]))) moves[0] = moves[k], n = 1;
        }
        if (loose && table.turn) { apply(&table, loose_move(moves, n)); continue; }
        if (!LIMIT && can_play && table.held[table.turn].size >= HOLDS_BACK_BELOW) n -= moves[n - 1].kind != PLAY;
        if (n > 1) {
            m = choose(rows + used, moves, n, learns ? 1 : 100);
            choices[made] = (Choice){table.turn, used, n, m, can_play && moves[m].kind != PLAY ? -DELAY_COST : 0};
            if (learns) appraise(&choices[made].value, loose);
            made++, used += n;
        }
        apply(&table, moves[m]);
    }
    return made;
}

static void learn(int made, float curiosity) {
    float later[SEATS];
    for (int seat = 0; seat < table.rules.seats; seat++) later[seat] = table.winner != NONE && (seat == table.winner || partner_of(&table, seat) == table.winner);
    for (Choice *choice = choices + made - 1; made--; choice--) {
        float advantage = choice->reward + later[choice->seat] - choice->value.score, entropy = 0;
        later[choice->seat] = choice->value.score + LAMBDA * advantage;
        backward(&critic, &choice->value, advantage);
        Row *row = rows + choice->first;
        for (int m = 0; m < choice->rows; m++) entropy -= row[m].chance * logf(row[m].chance);
        for (int m = 0; m < choice->rows; m++)
            backward(&policy, row + m, advantage * ((m == choice->chosen) - row[m].chance) - curiosity * row[m].chance * (logf(row[m].chance) + entropy));
    }
}

void start(int seed) {
    randomness = seed * 0x9E3779B97F4A7C15ULL;
    Network *both[] = {&policy, &critic};
    for (int n = 0; n < 2; n++) {
        memset(both[n], 0, sizeof(Network));
        for (int h = 0; h < HIDDEN; h++) {
            for (int i = 0; i < INPUTS; i++) both[n]->now.in[i][h] = (uniform() - 0.5f) * 0.3f;
            both[n]->now.out[h] = (uniform() - 0.5f) * (n ? 0.05f : 0.3f);
        }
    }
}

void train(int hands, float rate, float curiosity) {
    for (int hand = 1; hand <= hands; hand++) {
        deal_any(true);
        learn(play_hand(chance(0.2f), true), curiosity);
        if (hand % BATCH == 0) adam_step(&policy, rate), adam_step(&critic, rate / 3);
    }
}

int wins_against_loose(int hands) {
    int wins = 0;
    while (hands--) deal_any(false), play_hand(true, false), wins += table.winner == 0;
    return wins;
}

const Weights *policy_weights(void) { return &policy.now; }

// One hand played from outside, for training/check_decks.py.
void check_deal(const Rules *rules, const uint8_t *cards, int first) {
    Pile pile = {CARDS};
    memcpy(pile.card, cards, CARDS);
    deal(&table, *rules, 7, &pile, first);
}

int check_observe(Move *moves, float *out) {
    int n = legal_moves(&table, moves);
    recall(&table, &known, false);
    for (int m = 0; m < n; m++, out += FEATURES) describe_table(&table, &known, out), describe_move(&table, &known, moves[m], out + SHARED);
    return n;
}

void check_apply(const Move *move) { apply(&table, *move); }
