// Leabra's send loop, tuned: several senders in each pass over the receivers, the next pass's rows fetched ahead, and huge pages.
// It reads the work that send.go writes, and adds in the same order, so it must be compiled with -ffp-contract=off.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>

#ifdef __AVX512F__
enum { LANES = 16 };
#else
enum { LANES = 8 };
#endif
enum { LINE = 16, TOGETHER = 3, HUGE_PAGE = 2 << 20 };

typedef float wide __attribute__((vector_size(4 * LANES), aligned(4)));
typedef float narrow __attribute__((vector_size(32), aligned(4)));

static struct { int32_t senders, stride, projections, lists, cycles; } shape;
static float *delta, *inflow, *raw;

// A list is a count and then the senders, padded with 0.
static inline __attribute__((always_inline)) void add_rows(const float *weights, const int32_t *who, const int together) {
    const float *row[TOGETHER], *next[TOGETHER];
    float gain[TOGETHER], *restrict sums = inflow;
    const size_t stride = shape.stride;
    for (int i = 0; i < together; i++) {
        row[i] = weights + who[i] * stride;
        next[i] = weights + who[i + together] * stride;
        gain[i] = 0.01f * delta[who[i]];
    }
    size_t j = 0;
    for (; j + LINE <= stride; j += LINE) {
        for (int i = 0; i < together; i++) __builtin_prefetch(next[i] + j);
        for (int part = 0; part < LINE; part += LANES) {
            wide sum = *(wide *)(sums + j + part);
            for (int i = 0; i < together; i++) sum += gain[i] * *(const wide *)(row[i] + j + part);
            *(wide *)(sums + j + part) = sum;
        }
    }
    if (j < stride)
        for (int i = 0; i < together; i++) *(narrow *)(sums + j) += gain[i] * *(const narrow *)(row[i] + j);
}

static void send(const float *weights, const int32_t *list) {
    int n = 0;
    for (; n + TOGETHER <= list[0]; n += TOGETHER) add_rows(weights, list + 1 + n, TOGETHER);
    for (; n < list[0]; n++) add_rows(weights, list + 1 + n, 1);
    for (int j = 0; j < shape.stride; j++) {
        raw[j] += inflow[j];
        inflow[j] = 0;
    }
}

static void *take(size_t words) {
    size_t size = (4 * words / HUGE_PAGE + 1) * HUGE_PAGE;
    void *memory = aligned_alloc(HUGE_PAGE, size);
    madvise(memory, size, MADV_HUGEPAGE);
    if (fread(memory, 4, words, stdin) != words) exit(1);
    return memory;
}

static double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return now.tv_sec + now.tv_nsec * 1e-9;
}

int main(void) {
    if (fread(&shape, sizeof shape, 1, stdin) != 1) return 1;
    size_t table = (size_t)shape.senders * shape.stride, list_length = 2 * shape.senders;
    float *weights = take(shape.projections * table);
    delta = take(shape.senders);
    int32_t *lists = take(shape.lists * shape.projections * list_length);
    raw = take(2 * shape.stride);
    inflow = raw + shape.stride;

    double start = cpu_seconds();
    for (int cycle = 0; cycle < shape.cycles; cycle++)
        for (int turn = 0; turn < shape.projections; turn++) {
            int p = cycle % 2 ? shape.projections - 1 - turn : turn;
            send(weights + p * table, lists + (p * shape.lists + cycle % shape.lists) * list_length);
        }
    double seconds = cpu_seconds() - start;

    uint32_t hash = 2166136261u;
    for (int i = 0; i < 4 * shape.stride; i++) hash = (hash ^ ((uint8_t *)raw)[i]) * 16777619u;
    printf("{\"sim_seconds\": %.9f, \"checksum\": \"%08x\"}\n", seconds, hash);
}
