// The loss and gradient of a 1-4-4-1 network of dynamic synapses, tuned for that one shape.
// Unlike ours it may fuse and reorder as it likes, and its tanh need only be good to about 1e-15.
//
//   network REPEATS < T, the 81 parameters, the samples' count, their inputs and their targets, as raw doubles
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#ifdef __AVX512F__
#define WIDE 64
#else
#define WIDE 32
#endif

typedef double quad __attribute__((vector_size(32)));
typedef long order __attribute__((vector_size(32)));
typedef double wide __attribute__((vector_size(WIDE)));
typedef long bits __attribute__((vector_size(WIDE)));

enum { PARAMS = 81, MOST = 4096, SECOND = 16, THIRD = 68 };

typedef struct { quad alpha, beta, gamma, rho; } synapses;
typedef struct { quad lambda, alpha, decay, gamma; } blame;

static double period, x[MOST], target[MOST], error[MOST];
static int samples, scored;
static _Alignas(64) quad h1[MOST + 16], h2[MOST + 16], s1[MOST], s2[MOST][4], s3[MOST], delta2[MOST], back1[MOST];

// tanh z = e/(e + 2) with e = exp(2z) - 1, for six vectors abreast.
static void squash(quad *band) {
  enum { ABREAST = 6 };
  const double rounder = 0x1.8p52;
  for (wide *z = (wide *)band; (quad *)z < band + samples; z += ABREAST) {
    wide r[ABREAST], sum[ABREAST], k[ABREAST];
    for (int i = 0; i < ABREAST; i++) {
      wide size = (wide)((bits)z[i] & 0x7fffffffffffffff);
      bits over = size > 20;
      size = (wide)(((bits)size & ~over) | ((bits)((wide){0} + 20) & over));
      k[i] = size * (2 * M_LOG2E) + rounder;
      r[i] = 2 * size - (k[i] - rounder) * M_LN2;
      sum[i] = r[i] * (1. / 479001600) + 1. / 39916800;
    }
    static const double inverse[] = {1. / 3628800, 1. / 362880, 1. / 40320, 1. / 5040, 1. / 720, 1. / 120, 1. / 24, 1. / 6, .5, 1};
    for (int term = 0; term < 10; term++)
      for (int i = 0; i < ABREAST; i++) sum[i] = sum[i] * r[i] + inverse[term];
    for (int i = 0; i < ABREAST; i++) {
      wide scale = (wide)(((bits)k[i] + 1023) << 52);
      wide e = sum[i] * r[i] * scale + (scale - 1);
      z[i] = (wide)((bits)(e / (e + 2)) | ((bits)z[i] & (1L << 63)));
    }
  }
}

// Traces are kept as s/T, so alpha takes the T.
static synapses gather(const double *p, int stride) {
  synapses k;
  for (int lane = 0; lane < 4; lane++, p += stride) {
    k.alpha[lane] = p[0] * period;
    k.beta[lane] = exp(p[1]);
    k.gamma[lane] = p[2];
    k.rho[lane] = exp(-k.beta[lane] * period);
  }
  return k;
}

static void scatter(double *grad, int stride, const synapses *k, const blame *b) {
  for (int lane = 0; lane < 4; lane++, grad += stride) {
    grad[0] = b->alpha[lane] * period;
    grad[1] = -k->beta[lane] * period * b->decay[lane];
    grad[2] = b->gamma[lane];
  }
}

static inline quad backward(blame *b, const synapses *k, quad delta, quad input, quad s) {
  quad pull = delta * input;
  b->decay += b->lambda * (k->rho * s);
  b->lambda = k->rho * b->lambda + k->alpha * pull;
  b->alpha += pull * s;
  b->gamma += pull;
  return delta * (k->gamma + k->alpha * s) + b->lambda;
}

static inline quad splat(double v) { return (quad){v, v, v, v}; }
static inline quad load(const double *p) { return (quad){p[0], p[1], p[2], p[3]}; }

// The sums of four quads' lanes.
static inline quad across(const quad *v) {
  quad ab = __builtin_shuffle(v[0], v[1], (order){0, 4, 2, 6}) + __builtin_shuffle(v[0], v[1], (order){1, 5, 3, 7});
  quad cd = __builtin_shuffle(v[2], v[3], (order){0, 4, 2, 6}) + __builtin_shuffle(v[2], v[3], (order){1, 5, 3, 7});
  return __builtin_shuffle(ab, cd, (order){0, 1, 6, 7}) + __builtin_shuffle(ab, cd, (order){2, 3, 4, 5});
}

static __attribute__((noipa)) double evaluate(const double *p, double *grad) {
  synapses first = gather(p, 3), third = gather(p + THIRD, 3), second[4];
  for (int unit = 0; unit < 4; unit++) second[unit] = gather(p + SECOND + 12 * unit, 3);

  quad s = {0}, traces[4] = {0}, bias = load(p + 12);
  for (int n = 0; n < samples; n++) {
    s1[n] = s = first.rho * s + x[n];
    h1[n] = bias + (first.gamma + first.alpha * s) * x[n];
  }
  squash(h1);
  bias = load(p + THIRD - 4);
  for (int n = 0; n < samples; n++) {
    quad y[4];
    for (int unit = 0; unit < 4; unit++) {
      s2[n][unit] = traces[unit] = second[unit].rho * traces[unit] + h1[n];
      y[unit] = (second[unit].gamma + second[unit].alpha * traces[unit]) * h1[n];
    }
    h2[n] = bias + across(y);
  }
  squash(h2);
  double sse = 0, share = 1. / scored, total = 0;
  s = splat(0);
  for (int n = 0; n < samples; n++) {
    s3[n] = s = third.rho * s + h2[n];
    quad y = (third.gamma + third.alpha * s) * h2[n];
    y += __builtin_shuffle(y, (order){2, 3, 0, 1});
    double e = isnan(target[n]) ? 0 : y[0] + y[1] + p[PARAMS - 1] - target[n];
    sse += e * e;
    total += error[n] = e * share;
  }
  grad[PARAMS - 1] = total;

  blame a = {0}, b = {0};
  bias = splat(0);
  for (int n = samples - 1; n >= 0; n--)
    bias += delta2[n] = backward(&a, &third, splat(error[n]), h2[n], s3[n]) * (1 - h2[n] * h2[n]);
  scatter(grad + THIRD, 3, &third, &a);
  for (int lane = 0; lane < 4; lane++) grad[THIRD - 4 + lane] = bias[lane];
  for (int unit = 0; unit < 4; unit += 2) {
    a = b = (blame){0};
    for (int n = samples - 1; n >= 0; n--) {
      const double *delta = (double *)&delta2[n] + unit;
      quad sum = backward(&a, &second[unit], splat(delta[0]), h1[n], s2[n][unit]) +
                 backward(&b, &second[unit + 1], splat(delta[1]), h1[n], s2[n][unit + 1]);
      back1[n] = unit ? back1[n] + sum : sum;
    }
    scatter(grad + SECOND + 12 * unit, 3, &second[unit], &a);
    scatter(grad + SECOND + 12 * (unit + 1), 3, &second[unit + 1], &b);
  }
  a = (blame){0};
  bias = splat(0);
  for (int n = samples - 1; n >= 0; n--) {
    quad delta = back1[n] * (1 - h1[n] * h1[n]);
    bias += delta;
    backward(&a, &first, delta, splat(x[n]), s1[n]);
  }
  scatter(grad, 3, &first, &a);
  for (int lane = 0; lane < 4; lane++) grad[12 + lane] = bias[lane];
  return sse * share / 2;
}

static void take(double *to, size_t count) {
  if (count > MOST || fread(to, sizeof(double), count, stdin) != count) exit(1);
}

int main(int argc, char **argv) {
  if (argc != 2) return 1;
  double p[PARAMS], grad[PARAMS] = {0}, count, loss = 0;
  take(&period, 1);
  take(p, PARAMS);
  take(&count, 1);
  samples = count;
  take(x, samples);
  take(target, samples);
  for (int n = 0; n < samples; n++) scored += !isnan(target[n]);
  clock_t start = clock();
  for (int repeats = atoi(argv[1]); repeats > 0; repeats--) loss = evaluate(p, grad);
  printf("{\"sim_seconds\": %g, \"metrics\": {\"loss\": %.17g", (double)(clock() - start) / CLOCKS_PER_SEC, loss);
  for (int i = 0; i < PARAMS; i++) printf(", \"g%d\": %.17g", i, grad[i]);
  puts("}}");
}
