// SAMACT's learning in C, tuned for samact/digits alone: the sizes and the default profile are fixed, nothing is clipped,
// and no register can be read on the way. It takes what peer.go writes, and prints its time and its checksum.
#include <immintrin.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { INPUTS = 64, HIDDEN = 32, OUTPUTS = 10, PADDED = 16, TICKS = 32, ONE = 1 << 20, P = 3 * ONE / 4, LEAK = 3, FLOOR = 2 };

#ifdef __AVX512F__
enum { LANES = 16 };
#else
enum { LANES = 8 };
#endif
enum { HV = HIDDEN / LANES, OV = PADDED / LANES };
typedef int32_t vec __attribute__((vector_size(4 * LANES), may_alias));

#ifdef __AVX512F__
static inline uint32_t at_least(vec a, vec b) { return _mm512_cmpge_epi32_mask((__m512i)a, (__m512i)b); }
#else
static inline uint32_t at_least(vec a, vec b) { return _mm256_movemask_ps((__m256)(b > a)) ^ 0xff; }
#endif

#define EACH(k, n) _Pragma("GCC unroll 4") for (int k = 0; k < (n); k++)
#define EACH_BIT(bit, word) \
    for (uint32_t left = (word), bit; left && (bit = __builtin_ctz(left), 1); left &= left - 1)
#define LANE(row, j) (((int32_t *)(row))[j])

struct lesson { uint8_t eta, iota, class, counts[INPUTS]; };

// A sample's lines, sorted by their count. Those with count k+1 lie from start[k] up to start[k+1].
struct groups { uint32_t live; uint8_t start[TICKS + 1], lines[INPUTS]; };

static vec w1[INPUTS][HV], theta1[HV], w2[HIDDEN][OV], theta2[OV];
static vec w2_by_output[OUTPUTS][HV]; // a second copy, so that D needs no sums across lanes
static vec folded[TICKS][HV], pending[TICKS][HV];
static uint32_t firing[TICKS];        // bit k is set if a count of k+1 spikes in the tick
static int32_t history[TICKS][TICKS]; // H by tick and count

static inline vec shifts(vec margin) { return ((margin > ONE) | (margin < -ONE)) & FLOOR; }

static inline void learn(const struct lesson *lesson, const struct groups *g) {
    EACH_BIT(k, g->live) {
        vec sum[HV] = {0};
        for (int at = g->start[k]; at < g->start[k + 1]; at++) EACH(v, HV) sum[v] += w1[g->lines[at]][v];
        EACH(v, HV) folded[k][v] = sum[v];
    }
    vec v1[HV] = {0}, h2[HV] = {0}, v2[OV] = {0}, lane;
    for (int j = 0; j < LANES; j++) lane[j] = j;
    const uint32_t teacher = 1u << lesson->class;
    int dirty = 0;
    for (int t = 0; t < TICKS; t++) {
        vec u1[HV], u2[OV];
        uint32_t x1 = 0, x2 = 0;
        EACH(v, HV) u1[v] = v1[v] - (v1[v] >> LEAK);
        EACH_BIT(k, firing[t] & g->live) EACH(v, HV) u1[v] += folded[k][v];
        EACH(v, HV) {
            x1 |= at_least(u1[v], theta1[v]) << v * LANES;
            v1[v] = u1[v] - ((u1[v] >= theta1[v]) & P);
            h2[v] += ((u1[v] >= theta1[v]) & ONE) - (h2[v] >> LEAK);
        }
        EACH(v, OV) u2[v] = v2[v] - (v2[v] >> LEAK);
        EACH_BIT(i, x1) EACH(v, OV) u2[v] += w2[i][v];
        EACH(v, OV) {
            x2 |= at_least(u2[v], theta2[v]) << v * LANES;
            v2[v] = u2[v] - ((u2[v] >= theta2[v]) & P);
        }
        if (__builtin_expect(x2 == teacher, 1)) continue;

        vec demand[HV] = {0}, shift2[OV], h[HV];
        EACH(v, OV) shift2[v] = shifts(u2[v] - theta2[v]);
        EACH(v, HV) h[v] = h2[v];
        EACH_BIT(j, x2 ^ teacher) {
            int e = x2 >> j & 1 ? 1 : -1, shift = LANE(shift2, j);
            EACH(v, HV) {
                demand[v] += e * (w2_by_output[j][v] >> shift);
                w2_by_output[j][v] -= e * (h[v] >> (lesson->eta + shift));
            }
            vec own = (lane == (int)(j % LANES)) & e;
            theta2[j / LANES] += own * (ONE >> (lesson->iota + shift));
            for (int i = 0; i < HIDDEN; i++) w2[i][j / LANES] -= own * (LANE(h, i) >> (lesson->eta + shift));
        }
        EACH(v, HV) {
            vec fired = u1[v] >= theta1[v], e = ((fired & ONE) - demand[v] >= ONE / 2) - fired;
            if (!at_least(e * e, (vec){0} + 1)) continue;
            vec shift = shifts(u1[v] - theta1[v]);
            theta1[v] += e * (((vec){0} + ONE) >> (shift + lesson->iota));
            shift += lesson->eta;
            EACH_BIT(k, g->live) {
                vec change = e * (((vec){0} + history[t][k]) >> shift);
                pending[k][v] -= change;
                folded[k][v] -= change * (g->start[k + 1] - g->start[k]);
            }
            dirty = 1;
        }
    }
    if (!dirty) return;
    EACH_BIT(k, g->live) {
        vec owed[HV];
        EACH(v, HV) { owed[v] = pending[k][v]; pending[k][v] = (vec){0}; }
        for (int at = g->start[k]; at < g->start[k + 1]; at++) EACH(v, HV) w1[g->lines[at]][v] += owed[v];
    }
}

static void group(const struct lesson *lesson, struct groups *g) {
    int at = 0;
    for (int k = 0; k < TICKS; k++) {
        for (int i = 0; i < INPUTS; i++) if (lesson->counts[i] == k + 1) g->lines[at++] = i;
        g->start[k + 1] = at;
        g->live |= (uint32_t)(at > g->start[k]) << k;
    }
}

// each_learned visits W and theta in the order of the file, which is that of the checksum.
static void each_learned(void (*visit)(int32_t *)) {
    for (int j = 0; j < HIDDEN; j++) for (int i = 0; i < INPUTS; i++) visit(&LANE(w1[i], j));
    for (int j = 0; j < HIDDEN; j++) visit(&LANE(theta1, j));
    for (int j = 0; j < OUTPUTS; j++) for (int i = 0; i < HIDDEN; i++) visit(&LANE(w2[i], j));
    for (int j = 0; j < OUTPUTS; j++) visit(&LANE(theta2, j));
}

static void take(void *to, size_t bytes) { if (fread(to, bytes, 1, stdin) != 1) exit(1); }
static void take_word(int32_t *to) { take(to, 4); }

static uint32_t checksum = 2166136261u;
static void hash(int32_t *word) { for (int byte = 0; byte < 4; byte++) checksum = (checksum ^ (uint8_t)(*word >> 8 * byte)) * 16777619u; }

static double seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec + now.tv_nsec / 1e9;
}

int main(void) {
    int32_t samples;
    each_learned(take_word);
    take_word(&samples);
    struct lesson *lessons = malloc(samples * sizeof *lessons);
    struct groups *groups = calloc(samples, sizeof *groups);
    take(lessons, samples * sizeof *lessons);
    for (int s = 0; s < samples; s++) group(&lessons[s], &groups[s]);
    for (int j = 0; j < OUTPUTS; j++) for (int i = 0; i < HIDDEN; i++) LANE(w2_by_output[j], i) = LANE(w2[i], j);
    for (int j = OUTPUTS; j < PADDED; j++) LANE(theta2, j) = 1;
    for (int k = 0; k < TICKS; k++) {
        for (int t = 0, h = 0; t < TICKS; t++) {
            uint32_t fires = t * (k + 1) % TICKS < k + 1;
            firing[t] |= fires << k;
            history[t][k] = h += fires * ONE - (h >> LEAK);
        }
    }

    double start = seconds();
    for (int s = 0; s < samples; s++) learn(&lessons[s], &groups[s]);
    double stepping = seconds() - start;
    each_learned(hash);
    printf("{\"sim_seconds\": %.6f, \"checksum\": \"%08x\"}\n", stepping, checksum);
}
