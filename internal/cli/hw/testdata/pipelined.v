// A 12-12-3 SAMACT core with four lanes and a three-stage pipeline: issue, read, execute.
// Neuron j of the hidden layer lives in lane j%4, slot j/4. The outputs are slot 3 of lanes 0 to 2.
`timescale 1ns / 1ps
module pipe_lane #(parameter ID = 0) (
    input clk, input rst, input clear,
    input [2:0] op, input [1:0] slot, input [3:0] col,  // the read stage
    input spike, input signed [9:0] trace, input goal, input [7:0] eta, input [7:0] iota,
    output fired, output signed [7:0] blame);
  localparam NOP = 0, SUM = 1, FIRE = 2, BLAME = 3, WEIGHT = 4, THRESH = 5;
  reg signed [5:0] wbank [0:47];
  reg signed [6:0] thr [0:3];
  reg signed [9:0] pot [0:3];
  reg signed [9:0] res [0:3];
  reg [3:0] spk, tgt, near;
  reg signed [10:0] acc;
  reg [2:0] x_op; reg [1:0] x_slot; reg [3:0] x_col; reg x_spike; reg signed [9:0] x_trace; reg signed [5:0] x_w;

  function signed [15:0] clip(input signed [15:0] v, input integer bits);
    reg signed [15:0] top;
    begin top = (16'sd1 <<< (bits - 1)) - 16'sd1; clip = v > top ? top : v < -top - 16'sd1 ? -top - 16'sd1 : v; end
  endfunction

  wire last = x_slot == 3;
  wire signed [15:0] leak = res[x_slot] - (res[x_slot] >>> 3);
  wire signed [15:0] total = clip(acc + leak, last ? 9 : 10);
  wire signed [15:0] margin = total - thr[x_slot];
  assign fired = margin >= 0;
  wire [7:0] extra = near[x_slot] ? 0 : 2;
  wire wrong = spk[x_slot] != goal;
  wire signed [15:0] dw = x_trace >>> (eta + extra);
  wire signed [15:0] dth = 16'sd64 >>> (iota + extra);
  wire signed [7:0] share = x_w >>> extra;
  assign blame = !wrong || ID == 3 ? 8'sd0 : spk[3] ? share : -share;

  integer k;
  always @(posedge clk) begin
    {x_op, x_slot, x_col, x_spike, x_trace} <= {op, slot, col, spike, trace};
    x_w <= wbank[slot * 12 + col];
    if (rst) begin x_op <= NOP; acc <= 0; spk <= 0; tgt <= 0; end
    if (rst || clear) for (k = 0; k < 4; k = k + 1) res[k] <= 0;
    else case (x_op)
      SUM: if (x_spike) acc <= acc + x_w;
      FIRE: begin
        pot[x_slot] <= total;
        spk[x_slot] <= fired;
        near[x_slot] <= margin >= -64 && margin <= 64;
        res[x_slot] <= clip(fired ? total - 48 : total, last ? 9 : 10);
        acc <= 0;
      end
      WEIGHT: if (wrong) wbank[x_slot * 12 + x_col] <= clip(spk[x_slot] ? x_w - dw : x_w + dw, last ? 6 : 5);
      THRESH: begin
        tgt[x_slot] <= goal;
        if (wrong) thr[x_slot] <= clip(spk[x_slot] ? thr[x_slot] + dth : thr[x_slot] - dth, 7);
      end
      default: ;
    endcase
  end
endmodule

module pipe_core (input clk, input rst, input go, input fresh, input [11:0] sensors, input [2:0] wanted,
                  input [7:0] eta, input [7:0] iota, output [2:0] answer, output reg out_valid);
  localparam NOP = 0, SUM = 1, FIRE = 2, BLAME = 3, WEIGHT = 4, THRESH = 5, DRAIN = 6;
  reg [2:0] op, x_op; reg [1:0] slot, x_slot; reg [3:0] col, x_col;
  reg signed [9:0] trace_mem [0:23];
  reg [11:0] mid, mid_goal;
  reg [2:0] outs;
  assign answer = outs;
  wire [4:0] taddr = (slot == 3 ? 12 : 0) + col;
  wire spike = slot == 3 ? mid[col] : sensors[col];
  wire signed [11:0] grown = trace_mem[taddr] - (trace_mem[taddr] >>> 3) + (spike ? 12'sd64 : 12'sd0);
  wire [3:0] fired;
  wire signed [7:0] blame [0:3];
  wire signed [9:0] delta = blame[0] + blame[1] + blame[2] + blame[3];
  wire [3:0] goals = x_slot == 3 ? {1'b0, wanted} : mid_goal[x_slot * 4 +: 4];
  genvar n;
  for (n = 0; n < 4; n = n + 1) begin : lane
    pipe_lane #(n) pe (clk, rst, go && fresh, op, slot, col, spike, trace_mem[taddr], goals[n], eta, iota, fired[n], blame[n]);
  end
  integer k;
  always @(posedge clk) begin
    {x_op, x_slot, x_col} <= {op, slot, col};
    out_valid <= x_op == DRAIN;
    col <= col == 11 ? 0 : col + 1;
    case (op)
      NOP: begin col <= 0; slot <= 0; if (go) op <= SUM; end
      SUM: begin
        if (slot == 0 || slot == 3) trace_mem[taddr] <= grown > 511 ? 511 : grown;
        if (col == 11) op <= FIRE;
      end
      FIRE: begin col <= 0; if (slot == 3) op <= BLAME; else begin op <= SUM; slot <= slot + 1; end end
      BLAME: if (col == 11) op <= WEIGHT;
      WEIGHT: if (col == 11) op <= THRESH;
      THRESH: begin col <= 0; slot <= slot - 1; op <= slot == 0 ? DRAIN : WEIGHT; end
      default: op <= NOP;
    endcase
    if (x_op == FIRE) begin if (x_slot == 3) outs <= fired[2:0]; else mid[x_slot * 4 +: 4] <= fired; end
    if (x_op == BLAME) mid_goal[x_col] <= (mid[x_col] ? 10'sd64 : 10'sd0) - delta >= 32;
    if (rst || go && fresh) for (k = 0; k < 24; k = k + 1) trace_mem[k] <= 0;
    if (rst) begin op <= NOP; x_op <= NOP; out_valid <= 0; end
  end
endmodule

module top;
  localparam STEPS = 64;
  reg [11:0] inputs [0:STEPS-1]; reg [2:0] teachers [0:STEPS-1]; reg [15:0] rates [0:STEPS-1];
  reg signed [4:0] w1 [0:143]; reg signed [5:0] w2 [0:35]; reg signed [6:0] t1 [0:11]; reg signed [6:0] t2 [0:2];
  reg clk = 0, rst = 1, go = 0;
  integer step = 0, cycle = 0;
  wire [2:0] answer; wire out_valid;
  wire [11:0] sensors = inputs[step]; wire [2:0] wanted = teachers[step];
  pipe_core dut (clk, rst, go, step % 32 == 0, sensors, wanted, rates[step][7:0], rates[step][15:8], answer, out_valid);
  always #2.5 clk = !clk;
  integer a;
  initial begin
    $readmemh("input.hex", inputs); $readmemh("teacher.hex", teachers); $readmemh("rates.hex", rates);
    $readmemh("l1_w.hex", w1); $readmemh("l2_w.hex", w2); $readmemh("l1_theta.hex", t1); $readmemh("l2_theta.hex", t2);
    $dumpfile("dump.vcd"); $dumpvars(0, top);
    for (a = 0; a < 24; a = a + 1) $dumpvars(0, dut.trace_mem[a]);
  end
  genvar n;
  for (n = 0; n < 4; n = n + 1) begin : load
    integer s, c;
    initial begin
      #1;
      for (s = 0; s < 4; s = s + 1) begin
        dut.lane[n].pe.thr[s] = s < 3 ? t1[s * 4 + n] : n < 3 ? t2[n] : 0;
        for (c = 0; c < 12; c = c + 1) dut.lane[n].pe.wbank[s * 12 + c] = s < 3 ? w1[(s * 4 + n) * 12 + c] : n < 3 ? w2[n * 12 + c] : 0;
      end
    end
    integer d;
    initial begin
      for (d = 0; d < 48; d = d + 1) $dumpvars(0, dut.lane[n].pe.wbank[d]);
      for (d = 0; d < 4; d = d + 1) $dumpvars(0, dut.lane[n].pe.thr[d], dut.lane[n].pe.pot[d], dut.lane[n].pe.res[d]);
    end
  end
  always @(posedge clk) begin
    cycle <= cycle + 1;
    rst <= cycle < 3;
    go <= cycle == 5 || out_valid && step < STEPS - 1;
    if (out_valid) begin if (step == STEPS - 1) $finish; step <= step + 1; end
  end
endmodule
