// One Haar level of the wavelet network with its default settings, tuned for a 256x256 picture.
// It reads the grey levels as bytes, and prints its stepping time and the checksum that Synaptick gives.
//
// Even and odd columns lie apart, so nothing is shuffled. A tile of 2x128 pixels fits the first-level cache, and
// takes a window of 20 ticks there. Build with -O3 -march=native -ffp-contract=off.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#if defined(__AVX512F__)
#define LANES 16
#elif defined(__AVX2__)
#define LANES 8
#else
#define LANES 4
#endif
#if LANES > 4
#include <immintrin.h>
#endif

typedef float vec __attribute__((vector_size(4 * LANES)));
typedef float loose __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef int32_t ints __attribute__((vector_size(4 * LANES)));

enum { SIDE = 256, HALF = SIDE / 2, TILE = 64, VECTORS = TILE / LANES, WINDOW = 20 };
enum { L, EON, EOFF, ROW_ARRAYS };
enum { A, HON, HOFF, VON, VOFF, DON, DOFF, BANDS };

typedef struct { vec v, x; ints count; } neurons;

// A tile is indexed by row, then by parity of the column.
typedef struct {
	struct { vec margin, x[VECTORS], v[VECTORS], current[VECTORS], drive[VECTORS]; ints count[VECTORS]; } in[2][2];
	neurons rows[VECTORS][2][2][ROW_ARRAYS];
	neurons bands[VECTORS][BANDS];
} tile;

static struct { tile tiles[HALF / TILE]; neurons last[2][ROW_ARRAYS]; } strips[HALF], before[HALF];

static const double rest = -60, theta = 0.5, lam = 0.5 / 100, vmid = rest + theta / 2, e_ex = 0, e_ih = -80;
static float decay, q_half, q_one, q_minus_half, q_minus_one;

#define SPLAT(x) ((float)(x) - (vec){})
#define INLINE static inline __attribute__((always_inline))

INLINE void fire(vec u, vec *v, vec *x, ints *count, float decay) {
	const vec vth = SPLAT(rest + theta), floor = SPLAT(1e-20f), drop = SPLAT(theta), one = SPLAT(1);
#if LANES == 16
	__mmask16 fired = _mm512_cmp_ps_mask(u, vth, _CMP_GE_OQ);
	vec left = _mm512_max_ps(*x * decay, floor);
	*v = _mm512_min_ps(_mm512_mask_sub_ps(u, fired, u, drop), vth);
	*x = _mm512_mask_add_ps(left, fired, left, one);
	*count = (ints)_mm512_mask_add_epi32((__m512i)*count, fired, (__m512i)*count, _mm512_set1_epi32(1));
#else
	ints fired = u >= vth;
	vec reset = u - (vec)(fired & (ints)drop), left = *x * decay;
#if LANES == 8
	reset = _mm256_min_ps(reset, vth);
	left = _mm256_max_ps(left, floor);
#else
	for (int i = 0; i < LANES; i++) {
		reset[i] = reset[i] < vth[i] ? reset[i] : vth[i];
		left[i] = left[i] > floor[i] ? left[i] : floor[i];
	}
#endif
	*v = reset;
	*x = left + (vec)(fired & (ints)one);
	*count -= fired;
#endif
}

INLINE vec excited(vec v, vec ge) { return ((float)(lam * vmid) - (float)lam * v) + ge * ((float)e_ex - v); }

INLINE void excite(neurons *n, vec ge, float decay) { fire(n->v + excited(n->v, ge), &n->v, &n->x, &n->count, decay); }

INLINE void balance(neurons *n, vec ge, vec gi, float decay) {
	fire(n->v + (excited(n->v, ge) + gi * ((float)e_ih - n->v)), &n->v, &n->x, &n->count, decay);
}

INLINE void step_rows(neurons *n, vec own, vec left) {
	excite(&n[L], q_half * own + q_half * left, decay);
	balance(&n[EON], q_one * left, q_minus_one * own, decay);
	balance(&n[EOFF], q_one * own, q_minus_one * left, decay);
}

INLINE void step_bands(neurons *n, const neurons *up, const neurons *down) {
	vec l0 = down[L].x, l1 = up[L].x, on0 = down[EON].x, on1 = up[EON].x, off0 = down[EOFF].x, off1 = up[EOFF].x;
	excite(&n[A], q_half * l0 + q_half * l1, decay);
	balance(&n[HON], q_one * l1, q_minus_one * l0, decay);
	balance(&n[HOFF], q_one * l0, q_minus_one * l1, decay);
	balance(&n[VON], q_half * on0 + q_half * on1, q_minus_half * off0 + q_minus_half * off1, decay);
	balance(&n[VOFF], q_half * off0 + q_half * off1, q_minus_half * on0 + q_minus_half * on1, decay);
	balance(&n[DON], q_one * off0 + q_one * on1, q_minus_one * on0 + q_minus_one * off1, decay);
	balance(&n[DOFF], q_one * on0 + q_one * off1, q_minus_one * off0 + q_minus_one * on1, decay);
}

// step_tile takes one tick, receivers first. edge brings each row's trace from the left, and takes its last one on.
static void step_tile(tile *restrict t, float *restrict edge, int first) {
	for (int y = 0; y < 2; y++) {
		t->in[y][1].margin[LANES - 1] = first ? t->in[y][0].x[0][0] : edge[y];
		edge[y] = t->in[y][1].x[VECTORS - 1][LANES - 1];
	}
	for (int i = 0; i < VECTORS; i++) step_bands(t->bands[i], t->rows[i][0][1], t->rows[i][1][1]);
	for (int y = 0; y < 2; y++)
		for (int i = 0; i < VECTORS; i++) {
			vec even = t->in[y][0].x[i], odd = t->in[y][1].x[i];
			step_rows(t->rows[i][y][0], even, *(loose *)((char *)&t->in[y][1] + sizeof(vec) * (i + 1) - sizeof(float)));
			step_rows(t->rows[i][y][1], odd, even);
		}
	for (int n = 0; n < 4; n++)
		for (int i = 0; i < VECTORS; i++) {
			__auto_type r = &t->in[n / 2][n % 2];
			vec v = r->v[i], current = r->current[i];
			r->current[i] = current * decay + r->drive[i];
			vec leak = (float)(lam * vmid + 0.5 * theta * (50.0 / 1000)) - (float)lam * v;
			fire(v + (leak + current), &r->v[i], &r->x[i], &r->count[i], decay);
		}
}

static void run(int ticks) {
	for (; ticks > 0; ticks -= WINDOW) {
		int round = ticks < WINDOW ? ticks : WINDOW;
		for (int s = 0; s < HALF; s++) {
			float edges[WINDOW][2];
			for (int n = 0; n < HALF / TILE; n++)
				for (int t = 0; t < round; t++) step_tile(&strips[s].tiles[n], edges[t], n == 0);
			for (int t = 0; t < round; t++)
				for (int y = 0; y < 2; y++) step_rows(strips[s].last[y], SPLAT(edges[t][y]), SPLAT(edges[t][y]));
		}
	}
}

// What follows is not timed.

enum { ARRAYS = 1 + ROW_ARRAYS + BANDS };
static const char *names[ARRAYS] = {"in", "l1.L", "l1.Eon", "l1.Eoff", "l1.A", "l1.Hon", "l1.Hoff", "l1.Von", "l1.Voff", "l1.Don", "l1.Doff"};

static int height(int a) { return a <= ROW_ARRAYS ? SIDE : HALF; }
static int width(int a) { return height(a) + (a > 0 && a <= ROW_ARRAYS); }

typedef struct { float *v, *x, *current, *drive; int32_t *count; } place;

static place find(int a, int y, int x) {
	int band = a > ROW_ARRAYS, strip = band ? y : y / 2, block = band ? x : x / 2, i = block % TILE / LANES, lane = block % LANES;
	tile *t = &strips[strip].tiles[block / TILE % (HALF / TILE)];
	if (a == 0) {
		__auto_type r = &t->in[y % 2][x % 2];
		return (place){&r->v[i][lane], &r->x[i][lane], &r->current[i][lane], &r->drive[i][lane], &r->count[i][lane]};
	}
	neurons *n = band ? &t->bands[i][a - 1 - ROW_ARRAYS] : x == SIDE ? &strips[strip].last[y % 2][a - 1] : &t->rows[i][y % 2][x % 2][a - 1];
	return (place){.v = &n->v[lane], .x = &n->x[lane], .count = &n->count[lane]};
}

#define EACH_NEURON(a) for (int y = 0; y < height(a); y++) for (int x = 0; x < width(a); x++)

static uint32_t scramble(uint32_t z) {
	z = (z ^ z >> 16) * 0x85ebca6b;
	z = (z ^ z >> 13) * 0xc2b2ae35;
	return z ^ z >> 16;
}

static void start(const uint8_t *grey) {
	double sum = 1, term = 1;
	for (int k = 1; k <= 20; k++) sum += term = term * 0.25 / k;
	double lost = 1 - 1 / sum;
	decay = 1 / sum;
	q_half = 0.5 * theta * lost / (e_ex - vmid);
	q_one = theta * lost / (e_ex - vmid);
	q_minus_half = -0.5 * theta * lost / (e_ih - vmid);
	q_minus_one = -theta * lost / (e_ih - vmid);
	uint32_t key = 0x9e3779b9; // seed 1
	for (int a = 0; a < ARRAYS; a++) EACH_NEURON(a) *find(a, y, x).v = rest + theta * ((scramble(key++) >> 8) / 0x1p24);
	EACH_NEURON(0) *find(0, y, x).drive = grey[y * SIDE + x] * (2.0 / 1000 * theta * 0.5 * lost);
}

static uint32_t hash = 2166136261;

static void add(const void *data, size_t size) {
	for (size_t i = 0; i < size; i++) hash = (hash ^ ((const uint8_t *)data)[i]) * 16777619;
}

static void add_length(size_t n) {
	for (; n >= 128; n >>= 7) add(&(uint8_t){n | 128}, 1);
	add(&(uint8_t){n}, 1);
}

static void add_field(const char *name, const char *suffix, size_t size) {
	add_length(strlen(name) + strlen(suffix));
	add(name, strlen(name));
	add(suffix, strlen(suffix));
	add_length(size);
}

static void add_spikes(int a) {
	add_field(names[a], ".spike", height(a) * ((width(a) + 7) / 8));
	uint8_t bits = 0;
	EACH_NEURON(a) {
		int32_t *count = find(a, y, x).count;
		bits |= (*count - *(int32_t *)((char *)before + ((char *)count - (char *)strips))) << x % 8;
		if (x % 8 == 7 || x == width(a) - 1) {
			add(&bits, 1);
			bits = 0;
		}
	}
}

static void add_state(int64_t ticks) {
	float low[] = {q_half, q_half}, high[] = {q_one, q_minus_one};
	float vertical[] = {q_half, q_half, q_minus_half, q_minus_half}, diagonal[] = {q_one, q_one, q_minus_one, q_minus_one};
	float *weights[ARRAYS] = {NULL, low, high, high, low, high, high, vertical, vertical, diagonal, diagonal};
	add_field("tick", "", 8);
	add(&ticks, 8);
	add_field("age", "", 8);
	add(&ticks, 8);
	for (int a = 0; a < ARRAYS; a++) {
		size_t size = 4 * height(a) * width(a), synapses = a > 1 + ROW_ARRAYS + HOFF ? 4 : 2;
		add_field(names[a], ".v", size);
		EACH_NEURON(a) add(find(a, y, x).v, 4);
		add_field(names[a], ".x", size);
		EACH_NEURON(a) add(find(a, y, x).x, 4);
		add_field(names[a], ".count", size);
		EACH_NEURON(a) add(find(a, y, x).count, 4);
		add_spikes(a);
		if (a == 0) {
			add_field(names[a], ".J", size);
			EACH_NEURON(a) add(find(a, y, x).current, 4);
		} else {
			add_field(names[a], ".q", 4 * synapses);
			add(weights[a], 4 * synapses);
		}
	}
}

static double timed_run(int ticks) {
	clock_t began = clock();
	run(ticks);
	return (double)(clock() - began) / CLOCKS_PER_SEC;
}

int main(int argc, char **argv) {
	static uint8_t grey[SIDE * SIDE];
	int ticks = argc == 2 ? atoi(argv[1]) : 0;
	if (ticks < 1 || fread(grey, 1, sizeof grey, stdin) != sizeof grey) {
		fprintf(stderr, "usage: haar TICKS < GREY_LEVELS\n");
		return 1;
	}
	start(grey);
	double seconds = timed_run(ticks - 1);
	memcpy(before, strips, sizeof strips); // the last tick's spikes are what it adds to the counts
	seconds += timed_run(1);
	add_state(ticks);
	printf("{\"sim_seconds\": %f, \"checksum\": \"%08x\"}\n", seconds, hash);
}
