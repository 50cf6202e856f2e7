// A 12-6-3 core whose layers share everything: six processing elements serve them in turn, one memory holds
// both histories, and another has a row of six weights for each input.
module pe(input clk, input rst, input lay, input clr, input zero, input add, input fire, input learn_th,
          input tgt, input [4:0] iota, input signed [6:0] wgt, output spike, output signed [1:0] err, output [1:0] sh);
  reg signed [15:0] acc;
  reg signed [10:0] mem_pot [0:1];
  reg signed [10:0] rest [0:1];
  reg signed [7:0] thr [0:1];
  reg [1:0] fired;
  wire signed [10:0] old = clr ? 0 : rest[lay];
  wire signed [15:0] sum = acc + old - (old >>> 3);
  wire signed [10:0] pot = sum > 1023 ? 1023 : sum < -1024 ? -1024 : sum;
  wire hit = pot >= thr[lay];
  wire signed [11:0] left = pot - (hit ? 96 : 0);
  wire signed [11:0] margin = mem_pot[lay] - thr[lay];
  wire signed [9:0] nth = thr[lay] + err * (128 >> (iota + sh));
  assign spike = fired[lay];
  assign err = spike - tgt;
  assign sh = (margin <= 128 && margin >= -128) ? 0 : 2;
  always @(posedge clk) begin
    if (zero) acc <= 0; else if (add) acc <= acc + wgt;
    if (fire) begin
      mem_pot[lay] <= pot; fired[lay] <= hit;
      rest[lay] <= left < -1024 ? -1024 : left;
    end
    if (learn_th) thr[lay] <= nth > 127 ? 127 : nth < -128 ? -128 : nth;
  end
endmodule

module simd(input clk, input rst, input go, input first, input [11:0] spikes_in, input [2:0] label,
            input [4:0] eta, input [4:0] iota, output reg ready);
  localparam IDLE=0, SUM=1, FIRE=2, LEARN=3, THR=4;
  reg [2:0] state; reg lay; reg [3:0] k;
  reg [41:0] wram [0:17];
  reg [9:0] hist [0:17];
  reg [5:0] hid, hid_goal;
  wire [4:0] addr = lay ? 12 + k : k;
  wire last = k == (lay ? 5 : 11);
  wire bit_in = lay ? hid[k] : spikes_in[k];
  wire [41:0] row = wram[addr];
  wire [9:0] h = hist[addr];
  wire [9:0] h0 = first ? 0 : h;
  wire [10:0] h1 = h0 - (h0 >> 3) + (bit_in ? 128 : 0);
  wire [5:0] spike; wire [41:0] new_row;
  wire signed [9:0] back [0:6];
  assign back[0] = 0;
  genvar g;
  for (g = 0; g < 6; g = g + 1) begin : lane
    wire signed [1:0] err; wire [1:0] sh;
    wire signed [6:0] w = row[7*g +: 7];
    wire live = !lay || g < 3;
    pe p(clk, rst, lay, first, state == IDLE || state == FIRE, state == SUM && bit_in, state == FIRE && live, state == THR && live,
         lay ? label[g % 3] : hid_goal[g], iota, w, spike[g], err, sh);
    wire signed [10:0] dw = h >> (eta + sh);
    wire signed [11:0] nw = w - err * dw;
    wire signed [11:0] top = lay ? 63 : 15;
    assign new_row[7*g +: 7] = !live ? w : nw > top ? top : nw < ~top ? ~top : nw;
    assign back[g+1] = back[g] + (live ? err * (w >>> sh) : 0);
  end
  always @(posedge clk) begin
    ready <= 0;
    if (rst) begin state <= IDLE; lay <= 0; k <= 0; end
    else case (state)
      IDLE: if (go) state <= SUM;
      SUM: begin
        hist[addr] <= h1 > 511 ? 511 : h1;
        k <= last ? 0 : k + 1;
        if (last) state <= FIRE;
      end
      FIRE: begin
        if (!lay) hid <= {lane[5].p.hit, lane[4].p.hit, lane[3].p.hit, lane[2].p.hit, lane[1].p.hit, lane[0].p.hit};
        state <= lay ? LEARN : SUM; lay <= 1;
      end
      LEARN: begin
        wram[addr] <= new_row;
        if (lay) hid_goal[k] <= (hid[k] ? 128 : 0) - back[6] >= 64;
        k <= last ? 0 : k + 1;
        if (last) state <= THR;
      end
      THR: begin state <= lay ? LEARN : IDLE; ready <= !lay; lay <= 0; end
    endcase
  end
endmodule

module bench;
  reg clk = 0, rst = 1, go = 0, first; always #5 clk = !clk;
  reg [11:0] ins [0:63]; reg [2:0] labels [0:63];
  reg [6:0] w1 [0:71]; reg [6:0] w2 [0:17]; reg [7:0] t1 [0:5]; reg [7:0] t2 [0:2];
  reg [11:0] x; reg [2:0] y; wire ready; integer n, i, j;
  simd dut(clk, rst, go, first, x, y, 5'd6, 5'd5, ready);
  genvar g;
  for (g = 0; g < 6; g = g + 1) initial begin
    #1 dut.lane[g].p.thr[0] = t1[g]; dut.lane[g].p.thr[1] = t2[g % 3];
    #1 $dumpvars(0, dut.lane[g].p.thr[0], dut.lane[g].p.thr[1], dut.lane[g].p.rest[0], dut.lane[g].p.rest[1],
                 dut.lane[g].p.mem_pot[0], dut.lane[g].p.mem_pot[1]);
  end
  initial begin
    $readmemh("input.hex", ins); $readmemh("teacher.hex", labels);
    $readmemh("l1_w.hex", w1); $readmemh("l2_w.hex", w2); $readmemh("l1_theta.hex", t1); $readmemh("l2_theta.hex", t2);
    for (i = 0; i < 18; i++) dut.wram[i] = 0;
    for (j = 0; j < 6; j++) for (i = 0; i < 12; i++) dut.wram[i][7*j +: 7] = $signed(w1[j*12+i][4:0]);
    for (j = 0; j < 3; j++) for (i = 0; i < 6; i++) dut.wram[12+i][7*j +: 7] = w2[j*6+i];
    $dumpfile("dump.vcd"); #2 $dumpvars(0, bench);
    for (i = 0; i < 18; i++) $dumpvars(0, dut.wram[i], dut.hist[i]);
    #20 rst = 0;
    for (n = 0; n < 64; n++) begin
      @(negedge clk) x = ins[n]; y = labels[n]; first = n % 32 == 0; go = 1;
      @(negedge clk) go = 0;
      @(posedge ready) @(negedge clk);
    end
    #20 $finish;
  end
endmodule
