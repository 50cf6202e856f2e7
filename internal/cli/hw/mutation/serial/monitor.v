// Prints what map.toml maps as each step ends, and stops a simulation that hangs.
module monitor;
  `include "params.vh"
  reg [6*BITS-1:0] u1, theta1;
  reg [3*BITS-1:0] u2, theta2;
  reg [72*BITS-1:0] w1;
  reg [18*BITS-1:0] w2;
  genvar g;
  for (g = 0; g < 6; g = g+1) always @* theta1[g*BITS +: BITS] = tb.dut.u_hid.g_nrn[g].thr_q;
  for (g = 0; g < 3; g = g+1) always @* theta2[g*BITS +: BITS] = tb.dut.u_out.g_nrn[g].thr_q;

  always @(posedge tb.clk) begin
    if (tb.dut.u_hid.mem_vld && tb.rst_n) u1[tb.dut.u_hid.j3*BITS +: BITS] = tb.dut.u_hid.mem_q;
    if (tb.dut.u_out.mem_vld && tb.rst_n) u2[tb.dut.u_out.j3*BITS +: BITS] = tb.dut.u_out.mem_q;
    if (tb.dut.u_hid.u_ram.we) w1[tb.dut.u_hid.u_ram.wa*BITS +: BITS] = tb.dut.u_hid.u_ram.wd;
    if (tb.dut.u_out.u_ram.we) w2[tb.dut.u_out.u_ram.wa*BITS +: BITS] = tb.dut.u_out.u_ram.wd;
    if (tb.out_valid && tb.rst_n)
      $display("= %h", {u1, w1, theta1, tb.dut.u_hid.hist_q, tb.dut.u_hid.spk, tb.dut.u_hid.vres_q, tb.dut.hid_tgt,
                        u2, w2, theta2, tb.dut.u_out.hist_q, tb.dut.u_out.spk, tb.dut.u_out.vres_q});
  end
  initial #(2500 * STEPS) $finish;
endmodule
