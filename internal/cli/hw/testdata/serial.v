// A second 5-4-3 core, built unlike the reference: packed buses, one neuron a clock, weights that are loaded
// after reset, and stimulus from its own random generator. Q3.8, A = 2, p = 0.75, eta = 4, iota = 5, 8 steps a sample.
module stage #(parameter NI = 1, NO = 1) (
  input ck, fill, up, down, fresh, input [2:0] who, input [31:0] noise,
  input [NI-1:0] spk_i, input [0:NO-1] want, output reg [0:NO-1] spk_o, output reg [NI*16-1:0] blame);

  reg [NO*NI*12-1:0] syn;   // column by column: input i of neuron j is lane i*NO + j
  reg [NO*12-1:0] leftover; // neuron 0 in the top bits
  reg [NO*16-1:0] bar;      // the threshold, with four more fractional bits
  reg [NI*12-1:0] trail;
  reg signed [11:0] mem_bus;
  reg [2:0] mem_addr;
  reg mem_we = 0;

  function automatic signed [11:0] sat(input integer v);
    sat = v > 2047 ? 2047 : v < -2048 ? -2048 : v;
  endfunction
  integer k, acc, v, level [0:NO-1], gap, sh, w;

  always @(posedge ck) begin
    mem_we <= up && who < NO;
    if (fill) begin
      syn <= {syn, {{3{noise[8]}}, noise[8:0]}};
      bar <= {NO{16'h0800}};
    end
    if (up && who == 0)
      for (k = 0; k < NI; k++) begin
        v = fresh ? 0 : $signed(trail[k*12 +: 12]);
        trail[k*12 +: 12] <= sat(v - (v >>> 2) + 256 * spk_i[k]);
      end
    if (up && who < NO) begin
      v = fresh ? 0 : $signed(leftover[(NO-1-who)*12 +: 12]);
      acc = v - (v >>> 2);
      for (k = 0; k < NI; k++) if (spk_i[k]) acc += $signed(syn[(k*NO + who)*12 +: 12]);
      acc = sat(acc);
      gap = acc - $signed(bar[who*16+4 +: 12]);
      level[who] = gap;
      {mem_bus, mem_addr, spk_o[who]} <= {acc[11:0], who, gap >= 0};
      leftover[(NO-1-who)*12 +: 12] <= sat(gap >= 0 ? acc - 192 : acc);
      blame <= 0;
    end
    if (down && who < NO && spk_o[who] != want[who]) begin
      sh = level[who] >= -256 && level[who] <= 256 ? 0 : 2;
      v = spk_o[who] ? 1 : -1;
      for (k = 0; k < NI; k++) begin
        w = $signed(syn[(k*NO + who)*12 +: 12]);
        blame[k*16 +: 16] <= $signed(blame[k*16 +: 16]) + v * (w >>> sh);
        acc = $signed(trail[k*12 +: 12]);
        syn[(k*NO + who)*12 +: 12] <= sat(w - v * (acc >>> (4 + sh)));
      end
      bar[who*16+4 +: 12] <= sat($signed(bar[who*16+4 +: 12]) + v * (256 >> (5 + sh)));
    end
  end
endmodule

module bench;
  reg ck = 0, por = 1;
  always #3 ck = !ck;
  initial begin
    $dumpfile("dump.vcd");
    $dumpvars;
    #10 por = 0;
  end

  reg [31:0] noise = 32'h1badf00d;
  integer cycle = -24, count = 0;  // the weights are shifted in while it is negative
  reg [4:0] pixels = 0;
  reg [0:2] goal = 0;
  reg hid_ready = 0, tock = 0;
  wire [2:0] who = cycle % 4;
  wire fresh = count % 8 == 0, fill = !por && cycle < -1;
  wire [0:3] hid;
  wire [0:2] answer;
  wire [63:0] blame;

  reg [0:3] hid_want;
  always @* for (integer n = 0; n < 4; n++) hid_want[n] = (hid[n] ? 256 : 0) - $signed(blame[n*16 +: 16]) >= 128;

  stage #(5, 4) front (ck, fill, cycle >= 0 && cycle < 4, cycle >= 12 && cycle < 16, fresh, who, noise, pixels, hid_want, hid, );
  stage #(4, 3) back (ck, fill, cycle >= 4 && cycle < 8, cycle >= 8 && cycle < 12, fresh, who, ~noise >> 9, {hid[3], hid[2], hid[1], hid[0]}, goal, answer, blame);

  always @(posedge ck) if (!por) begin
    noise <= noise * 1664525 + 1013904223;
    cycle <= cycle == 17 ? 0 : cycle + 1;
    {hid_ready, tock} <= {cycle == 3, cycle == 15};
    if (cycle == -1 || cycle == 17) {pixels, goal} <= noise[31:24];
    if (cycle == 17) count <= count + 1;
    if (count == 400) $finish;
  end
endmodule
