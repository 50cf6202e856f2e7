// One fully connected SAMACT layer, with learning. It only adds, compares and shifts: every product in this
// file is a constant once the loops are unrolled. The numbers in brackets are those of the published equations.
//
// A clock with `forward` high works out H, U, X and V. A later one with `backward` high teaches the layer
// below and updates W and theta. Only this one process reads the arrays, so it assigns them in order, with =.

`timescale 1ns / 1ns
/* verilator lint_off WIDTH */
module samact_layer (clk, rst_n, forward, backward, first, learn, eta, iota, in, x_below, T, X, t_below,
                     write, write_theta, write_address, write_data);
  `include "params.vh"
  parameter INPUTS = 2, NEURONS = 2;
  parameter W_BITS = BITS, THETA_BITS = BITS, U_BITS = BITS, V_BITS = BITS, S_BITS = BITS, H_BITS = HBITS;
  parameter CLIPS_SUM = 0;          // the sum of weights is fitted to S_BITS
  parameter A = 3;                  // V and H lose 2^-A of their value in each step
  parameter signed [32:0] P = 0;    // what a spike takes from the potential
  // g'(u) is 2^-ALPHA where |u| <= 2^-GAMMA, and 2^-BETA elsewhere: GRAD in (8) and (11), TEACH in (13).
  parameter GRAD_ALPHA = 0, GRAD_BETA = 2, GRAD_GAMMA = 0;
  parameter TEACH_ALPHA = 0, TEACH_BETA = 2, TEACH_GAMMA = 0;
  parameter TEACHES = 1;            // there is a layer below
  parameter FROZEN = 0;
  parameter WEIGHT_FILE = "", THETA_FILE = "";

  input clk, rst_n, forward, backward;
  input first;                      // this step starts a sample
  input learn;                      // 0 leaves W and theta as they are
  input [7:0] eta, iota;            // the learning rates are 2^-eta and 2^-iota
  input [INPUTS-1:0] in;            // the spikes that the layer integrates
  input [INPUTS-1:0] x_below;       // this step's spikes of the layer below
  input [NEURONS-1:0] T;            // the teacher
  output reg [NEURONS-1:0] X;
  output reg [INPUTS-1:0] t_below;  // the teacher of the layer below
  input write, write_theta;         // between steps, writes one weight or one threshold
  input [31:0] write_address;
  input [DATA_BITS-1:0] write_data;

  function automatic integer wider(input integer a, b);
    wider = a > b ? a : b;
  endfunction

  // WIDE holds any sum without clipping.
  localparam WIDE = wider(wider(wider(W_BITS, THETA_BITS), wider(U_BITS, V_BITS)) + 22, wider(H_BITS + 6, S_BITS + 1));
  localparam signed [WIDE-1:0] UNIT = 1, ONE = UNIT <<< FRAC;

  reg signed [W_BITS-1:0] weight [0:NEURONS*INPUTS-1];  // from input i to neuron j at j*INPUTS + i
  reg signed [THETA_BITS-1:0] threshold [0:NEURONS-1];
  reg signed [U_BITS-1:0] potential [0:NEURONS-1];
  reg signed [V_BITS-1:0] residue [0:NEURONS-1];
  reg signed [H_BITS-1:0] history [0:INPUTS-1];
  reg signed [WIDE-1:0] demand [0:INPUTS-1];

  initial begin  // synthesis tools also read the module with its defaults
    if (WEIGHT_FILE != "") $readmemh(WEIGHT_FILE, weight);
    if (THETA_FILE != "") $readmemh(THETA_FILE, threshold);
  end

  // v * 2^-n, rounded as the profile says.
  function automatic signed [WIDE-1:0] shr(input signed [WIDE-1:0] v, input integer n);
    if (n <= 0) shr = v <<< -n;
    else if (ROUNDING == HALF_UP) shr = ((v >>> (n - 1)) + UNIT) >>> 1;
    else if (ROUNDING == TOWARD_ZERO && v < 0) shr = -(-v >>> n);
    else shr = v >>> n;
  endfunction

  // What a register of so many bits holds after v is written to it.
  function automatic signed [WIDE-1:0] fit(input signed [WIDE-1:0] v, input integer bits);
    reg signed [WIDE-1:0] highest, lowest;
    begin
      highest = (UNIT <<< (bits - 1)) - UNIT;
      lowest = ~highest;
      if (WRAP) fit = (v <<< (WIDE - bits)) >>> (WIDE - bits);
      else if (v > highest) fit = highest;
      else if (v < lowest) fit = lowest;
      else fit = v;
    end
  endfunction

  function automatic signed [WIDE-1:0] decay(input signed [WIDE-1:0] v);
    decay = v - shr(v, A);
  endfunction

  // e * v * 2^-n, for an error e of +1 or -1.
  function automatic signed [WIDE-1:0] term(input positive, input signed [WIDE-1:0] v, input integer n);
    if (positive) term = shr(v, n);
    else if (SIGN_FIRST) term = shr(-v, n);
    else term = -shr(v, n);
  endfunction

  // The s of g'(u) = 2^-s.
  function automatic integer slope(input signed [WIDE-1:0] u, input integer alpha, beta, gamma);
    slope = (u < 0 ? -u : u) <= (ONE >>> gamma) ? alpha : beta;
  endfunction

  wire clear = first && !KEEP_BETWEEN;
  wire learns = learn && !FROZEN;
  integer i, j, s, r;
  reg signed [WIDE-1:0] sum, u, old;
  reg fires;

  always @(posedge clk)
    if (!rst_n) begin
      X <= 0;
      for (j = 0; j < NEURONS; j = j + 1) residue[j] = 0;
      for (i = 0; i < INPUTS; i = i + 1) history[i] = 0;
    end else if (write) begin
      if (write_theta) threshold[write_address] = write_data;
      else weight[write_address] = write_data;
    end else if (forward) begin
      for (i = 0; i < INPUTS; i = i + 1) begin
        if (clear) history[i] = 0;
        history[i] = fit(decay(history[i]) + (in[i] ? ONE : 0), H_BITS);         // (9)
      end
      for (j = 0; j < NEURONS; j = j + 1) begin
        if (clear) residue[j] = 0;
        sum = 0;
        for (i = 0; i < INPUTS; i = i + 1)
          if (in[i]) begin
            sum = sum + weight[j*INPUTS + i];
            if (PER_ADD) sum = fit(sum, S_BITS);
          end
        if (CLIPS_SUM) sum = fit(sum, S_BITS);
        potential[j] = fit(sum + decay(residue[j]), U_BITS);                     // (1)
        fires = potential[j] >= threshold[j];                                    // (2-4)
        residue[j] = fit(fires ? potential[j] - P : potential[j], V_BITS);       // (5)
        X[j] <= fires;
      end
    end else if (backward) begin
      for (i = 0; i < INPUTS; i = i + 1) demand[i] = 0;
      for (j = 0; j < NEURONS; j = j + 1)
        if (X[j] != T[j]) begin  // the error X - T is +1 if the neuron fired, and -1 if not
          u = potential[j] - threshold[j];
          s = slope(u, GRAD_ALPHA, GRAD_BETA, GRAD_GAMMA);
          r = slope(u, TEACH_ALPHA, TEACH_BETA, TEACH_GAMMA);
          for (i = 0; i < INPUTS; i = i + 1) begin
            old = weight[j*INPUTS + i];
            if (learns) weight[j*INPUTS + i] = fit(old - term(X[j], history[i], eta + s), W_BITS);  // (7, 8)
            if (TEACH_AFTER) old = weight[j*INPUTS + i];
            if (TEACHES) demand[i] = demand[i] + term(X[j], old, r);             // (13)
          end
          if (learns) threshold[j] = fit(threshold[j] + term(X[j], ONE, iota + s), THETA_BITS);  // (10, 11)
        end
      for (i = 0; i < INPUTS; i = i + 1)
        t_below[i] <= (x_below[i] ? ONE : 0) - demand[i] >= ONE >>> 1;           // (12)
    end

  // Simulators leave arrays out of a dump, so each word gets a wire. Nothing reads them.
  genvar gj, gi;
  for (gi = 0; gi < INPUTS; gi = gi + 1) begin : line
    wire [H_BITS-1:0] H = history[gi];
  end
  for (gj = 0; gj < NEURONS; gj = gj + 1) begin : neuron
    wire [U_BITS-1:0] U = potential[gj];
    wire [V_BITS-1:0] V = residue[gj];
    wire [THETA_BITS-1:0] theta = threshold[gj];
    for (gi = 0; gi < (DUMP_WEIGHTS ? INPUTS : 0); gi = gi + 1) begin : from
      wire [W_BITS-1:0] W = weight[gj*INPUTS + gi];
    end
  end
endmodule
